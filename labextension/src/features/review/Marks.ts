/** Marks the cells of a notebook whose changes are still to be kept or undone. The notebook's model is never touched. */
import { Notification } from '@jupyterlab/apputils';
import type { Cell } from '@jupyterlab/cells';
import type { NotebookPanel } from '@jupyterlab/notebook';
import { type PanelLayout, Widget } from '@lumino/widgets';
import type { CellChange } from '../../client/wire.generated';
import { messageOf } from '../../errors';
import type { Lab } from '../../lab/lab';
import type { Entry } from '../../state/entry';
import { cellIds } from '../notebook/sync';
import { changesOf, decide, followed, REVIEW_SCREEN } from './deciding';
import { kindOf, labelOf, limitOfUndo, verdictOf } from './words';
import './marks.css';

const NOTICE = { autoClose: 8000 };

type Click = (event: MouseEvent) => unknown;

interface Mark {
  change: CellChange;
  cell: Cell;
  /** A deleted cell's stands under the one that was above it. */
  under: boolean;
  row: Widget;
}

export class Marks {
  private readonly changes: Entry<CellChange[]>;
  private marks: Mark[] = [];
  private bar?: Widget;
  private due = false;

  constructor(
    private readonly lab: Lab,
    private readonly panel: NotebookPanel
  ) {
    const { api, socket } = lab.host;
    this.changes = followed(socket, async () => {
      return (await api.call('GET notebook/changes', { path: panel.context.localPath })).items;
    });
    this.changes.subscribe(this.drawSoon);
    panel.model?.cells.changed.connect(this.drawSoon, panel);
    panel.context.pathChanged.connect(this.changes.refresh, panel);
    panel.disposed.connect(this.changes.follow());
  }

  private get all(): CellChange[] {
    return this.changes.state.data ?? [];
  }

  /** A cell's widget follows its model. */
  private readonly drawSoon = () => {
    if (!this.due) {
      this.due = true;
      requestAnimationFrame(() => {
        this.due = false;
        return this.panel.isDisposed || this.draw();
      });
    }
  };

  /** Of several turns' changes to one cell, the latest shows. A row that is still right stays, with the focus in it. */
  private draw(): void {
    const earlier = new Map(this.marks.map(mark => [mark.change.cell_id, mark]));
    const latest = new Map(this.all.map(change => [change.cell_id, change]));
    const { widgets } = this.panel.content;
    const cells = new Map(latest.size ? cellIds(this.panel).map((id, at) => [id, widgets[at]]) : []);
    this.marks = [...latest.values()].flatMap(change => {
      const deleted = change.after === null;
      const found = (deleted ? change.above : [change.cell_id]).map(id => cells.get(id)).find(Boolean);
      const cell = found ?? (deleted ? widgets[0] : undefined);
      if (!cell) {
        return [];
      }
      const [mark, under] = [earlier.get(change.cell_id), deleted && !!found];
      if (mark?.cell === cell && mark.under === under && JSON.stringify(mark.change) === JSON.stringify(change)) {
        earlier.delete(change.cell_id);
        return [mark];
      }
      return [this.mark(change, cell, under)];
    });
    for (const { row, cell } of earlier.values()) {
      const hadFocus = row.node.contains(document.activeElement);
      row.dispose();
      if (hadFocus) {
        cell.node.focus({ preventScroll: true });
      }
    }
    this.drawBar();
  }

  private mark(change: CellChange, cell: Cell, under: boolean): Mark {
    const { api, trans } = this.lab.host;
    const ofCell = () => this.all.filter(({ cell_id }) => cell_id === change.cell_id);
    const row = rowOf('hc-mark', labelOf(trans, change), [
      [trans.__('Keep'), this.deciding(() => decide(api, 'keep', ofCell()))],
      [trans.__('Undo'), this.deciding(() => this.undo(change)), limitOfUndo(trans)],
      [trans.__('Review'), () => this.review(change), trans.__('Show all that this turn changed')]
    ]);
    row.node.dataset.kind = kindOf(change);
    if (change.after === null) {
      const source = row.node.firstChild!.appendChild(document.createElement('del'));
      source.textContent = change.before!.trim().split('\n', 1)[0].slice(0, 200);
    }
    // A cell has no layout until it has first been scrolled into view.
    void cell.ready.then(() => {
      const layout = cell.layout as PanelLayout | null;
      return row.isDisposed || layout?.insertWidget(under ? layout.widgets.length : 0, row);
    });
    return { change, cell, under, row };
  }

  /** It leads to marks that are out of sight. */
  private drawBar(): void {
    const { api, trans } = this.lab.host;
    const label = trans._n('%1 change by the chat', '%1 changes by the chat', this.marks.length);
    if (!this.marks.length) {
      this.bar?.dispose();
      this.bar = undefined;
    } else if (this.bar) {
      this.bar.node.firstChild!.textContent = this.bar.node.ariaLabel = label;
    } else {
      this.bar = rowOf('hc-marks-bar', label, [
        [trans.__('Next change'), () => this.showNext()],
        [trans.__('Keep all'), this.deciding(() => decide(api, 'keep', this.all))]
      ]);
      this.panel.contentHeader.addWidget(this.bar);
    }
  }

  private async showNext(): Promise<void> {
    const { content } = this.panel;
    const place = ({ cell }: Mark) => content.widgets.indexOf(cell);
    const marks = [...this.marks].sort((one, other) => place(one) - place(other));
    const next = marks.find(mark => place(mark) > content.activeCellIndex) ?? marks[0];
    content.deselectAll();
    content.activeCellIndex = place(next);
    await content.scrollToItem(place(next), 'smart').catch(() => undefined); // the next click may overtake it
    await next.cell.ready;
    next.row.node.scrollIntoView({ block: 'nearest' });
  }

  private async undo(change: CellChange): Promise<void> {
    const { api, trans } = this.lab.host;
    if ((await decide(api, 'undo', [change])).length) {
      const changes = await changesOf(api, change.turn_id);
      const left = changes.find(({ path, cell_id }) => path === change.path && cell_id === change.cell_id);
      Notification.warning(verdictOf(trans, left ?? change) ?? '', NOTICE);
    }
  }

  private async review({ turn_id }: CellChange): Promise<void> {
    (await this.lab.openPanel()).navigation.show(REVIEW_SCREEN, { turn_id });
  }

  /** A button's click, of which one counts at a time. The second of two could land on the next mark. */
  private deciding(act: () => Promise<unknown>): Click {
    return async ({ currentTarget, detail: clicks }) => {
      const row = (currentTarget as HTMLElement).parentElement!;
      if (row.ariaBusy !== 'true' && clicks < 2) {
        row.ariaBusy = 'true';
        await act().catch(error => Notification.error(messageOf(error), NOTICE));
        await this.changes.refresh();
        row.ariaBusy = null;
      }
    };
  }
}

function rowOf(className: string, label: string, buttons: [text: string, click: Click, hint?: string][]): Widget {
  const row = new Widget();
  row.addClass(className);
  Object.assign(row.node, { role: 'group', ariaLabel: label });
  row.node.dataset.lmSuppressShortcuts = 'true'; // or Enter would edit the cell
  row.node.appendChild(document.createElement('span')).textContent = label;
  for (const [textContent, onclick, title = ''] of buttons) {
    row.node.appendChild(Object.assign(document.createElement('button'), { textContent, title, onclick }));
  }
  return row;
}
