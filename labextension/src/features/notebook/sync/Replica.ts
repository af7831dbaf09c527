/** A tab's copy of a notebook, with the file that it last read, saved or merged. */
import type { ICodeCellModel } from '@jupyterlab/cells';
import type { INotebookModel } from '@jupyterlab/notebook';
import type { change as Change } from './change';
import { idsInFile, idsInTab } from './ids';
import { type Cell, type Content, merge } from './merge';
import { contentOf, hasIds, withoutTrust } from './model';

/** The answer of `GET notebook/cells`. A cell that is as in the file that the tab named is only its id. */
export interface Update {
  hash: string | null;
  last_modified: string;
  cells: (Cell | string)[];
  metadata: Content['metadata'];
  running: string[];
}

/** What a merge brought, by the cells' places. */
export interface News {
  /** The last cell that is new or has a new text, or else one that has begun to run or has ended. */
  changed?: number;
  contested: number[];
}

export class Replica {
  hash: string | null | undefined;
  private base: Content = { cells: [], metadata: {} };
  /** The server's ids, by JupyterLab's. */
  private known = new Map<string, string>();
  /** The cells that show `[*]` because the server is running them, by JupyterLab's ids. */
  readonly runByServer = new Set<string>();

  constructor(private readonly model: INotebookModel) {}

  get ids(): string[] {
    return idsInTab(this.model.sharedModel.cells, hasIds(this.model), this.known);
  }

  /** Notes the notebook as it is now. Call the result once the file is known to be just that. */
  snapshot(): (hash: string | null | undefined) => void {
    const { cells } = this.model.sharedModel;
    const ids = idsInFile(cells, hasIds(this.model));
    const [base, known] = [contentOf(this.model, ids), new Map(cells.map((cell, at) => [cell.id, ids[at]]))];
    return hash => Object.assign(this, { base, known, hash });
  }

  /** Not if Jupyter has made up the ids that a damaged file lacks: the server then knows its cells by others. */
  canTake({ cells }: Update): boolean {
    const ids = new Set(this.base.cells.map(cell => cell.id));
    return cells.every(cell => typeof cell !== 'string' || ids.has(cell));
  }

  /** `active` is the place of the cell that has the cursor. */
  take(update: Update, active: number, change: typeof Change): News {
    const { model, base, ids } = this;
    const was = new Map(base.cells.map(cell => [cell.id, cell]));
    const cells = update.cells.map(cell => (typeof cell === 'string' ? was.get(cell)! : withoutTrust(cell)));
    const [mine, theirs] = [contentOf(model, ids), { cells, metadata: update.metadata }];
    const busy = new Set(ids.filter((_, at) => this.isRunByUser(model.cells.get(at) as ICodeCellModel)));
    const merged = merge(base, mine, theirs, busy);

    const { dirty } = model;
    change(model, mine, merged, new Set([...busy, ids[active]]));
    merged.cells.forEach(({ id }, at) => this.known.set(model.cells.get(at).id, id));
    const running = new Set(update.running);
    const turned = merged.cells.map(({ id }, at) => !busy.has(id) && this.showRun(at, running.has(id)));
    model.dirty = dirty;
    [this.base, this.hash] = [theirs, update.hash];

    const own = new Map(mine.cells.map(cell => [cell.id, cell]));
    const written = merged.cells.map(({ id, source }) => own.get(id)?.source !== source);
    const run = merged.cells.map(
      (cell, at) => turned[at] || own.get(cell.id)?.execution_count !== cell.execution_count
    );
    return {
      changed: [written, run].map(flags => flags.lastIndexOf(true)).find(at => at >= 0),
      contested: merged.contested.map(id => merged.cells.findIndex(cell => cell.id === id))
    };
  }

  private isRunByUser(cell: ICodeCellModel): boolean {
    return cell.executionState === 'running' && !this.runByServer.has(cell.id);
  }

  /** Says whether that is a change. */
  private showRun(at: number, isRunning: boolean): boolean {
    const cell = this.model.cells.get(at) as ICodeCellModel;
    const wasRunning = this.runByServer.delete(cell.id);
    if (isRunning) {
      this.runByServer.add(cell.id);
    }
    if (cell.type === 'code' && (isRunning || wasRunning)) {
      cell.executionState = isRunning ? 'running' : 'idle';
    }
    return isRunning !== wasRunning;
  }
}
