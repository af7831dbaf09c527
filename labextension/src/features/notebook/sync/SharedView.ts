/** With collaboration the server's changes come through the shared document. This does what that leaves undone. */
import type { YNotebook } from '@jupyter/ydoc';
import type { INotebookModel } from '@jupyterlab/notebook';
import { checksum } from './ids';
import type { News } from './Replica';

type Transaction = Parameters<Parameters<YNotebook['ydoc']['transact']>[0]>[0];

/** As `tools/notebook/documents/patch.py` writes them. */
const CHANGED = 'hosted-chat:changed';
const REMOVED = 'hosted-chat:removed';

interface Known {
  cell_type: string;
  source: string;
  /** Checksums of the sources that it has had in this tab. */
  had: Set<string>;
  /** Of this tab, when it was last typed in here. */
  clock: number;
}

export class SharedView {
  private readonly shared: YNotebook;
  private known = new Map<string, Known>();

  /** `expect` is called before each change from elsewhere, and what it returns after one of the server's tools. */
  constructor(
    private readonly model: INotebookModel,
    expect: () => (news: News) => void
  ) {
    const { ydoc } = (this.shared = model.sharedModel as YNotebook);
    const [changed, removed] = [ydoc.getMap<string | null>(CHANGED), ydoc.getMap<Record<string, number>>(REMOVED)];
    let show: (news: News) => void;
    ydoc.on('beforeTransaction', ({ local }) => {
      show = local ? show : expect();
    });
    ydoc.on('afterTransaction', transaction => {
      const keysOf = (map: unknown) => [...((transaction.changed as Map<unknown, Set<string>>).get(map) ?? [])];
      if (keysOf(changed).length) {
        const unheard = (id: string) => (this.known.get(id)?.clock ?? 0) > (removed.get(id)?.[ydoc.clientID] ?? 0);
        const order = [...this.known.keys()];
        const lost = keysOf(removed)
          .filter(unheard)
          .map(id => ({ id, known: structuredClone(this.known.get(id)!), below: order.slice(order.indexOf(id)) }));
        const tell = show;
        // Until Yjs has finished with this transaction, the list of cells does not follow another.
        queueMicrotask(() => {
          const contested = lost.filter(({ id, known, below }) => this.rescue(id, known, below));
          this.trust();
          const at = this.placeOf(changed.get('cell'));
          tell({ changed: at < 0 ? undefined : at, contested: contested.map(({ id }) => this.placeOf(id)) });
        });
      }
      this.note(transaction);
    });
    this.note();
  }

  private placeOf(id: string | null | undefined): number {
    return this.shared.cells.findIndex(cell => cell.id === id);
  }

  private note(transaction?: Transaction): void {
    const { ydoc, cells } = this.shared;
    const touched: Map<unknown, unknown> | undefined = transaction?.changed;
    const entries = cells.map(({ id, cell_type, ysource }): [string, Known] => {
      const known = this.known.get(id) ?? { cell_type, source: '', had: new Set(), clock: 0 };
      if (!known.had.size || touched?.has(ysource) || touched?.has(ydoc.getArray('cells'))) {
        const source = ysource.toJSON();
        if (!known.had.size || source !== known.source) {
          known.had.add(checksum((known.source = source)));
          known.clock = transaction?.local ? transaction.afterState.get(ydoc.clientID)! : known.clock;
        }
      }
      return [id, known];
    });
    this.known = new Map(entries);
  }

  /** Yjs moves a cell by deleting it, and drops what is typed in a deleted one. Says whether it now has two texts. */
  private rescue(id: string, { cell_type, source, had }: Known, below: string[]): boolean {
    const { shared } = this;
    const at = this.placeOf(id);
    if (at < 0) {
      const next = below.find(other => this.placeOf(other) >= 0);
      shared.insertCell(next ? this.placeOf(next) : shared.cells.length, { id, cell_type, source });
      return false;
    }
    const theirs = shared.cells[at].source;
    shared.cells[at].source = source;
    if (had.has(checksum(theirs))) {
      return false;
    }
    shared.insertCell(at + 1, { cell_type, source: theirs });
    return true;
  }

  /** JupyterLab reads the mark only when it loads a cell, and would not show the widgets of one that has just run. */
  private trust(): void {
    for (const cell of this.model.cells) {
      if (cell.type === 'code' && cell.getMetadata('trusted') === true) {
        cell.trusted = true;
      }
    }
  }
}
