/** The notebooks that are open in JupyterLab, as the views see them. */
import type { Cell } from '@jupyterlab/cells';
import type { INotebookTracker, NotebookPanel } from '@jupyterlab/notebook';
import { newId } from '../../ids';
import type { Lab } from '../../lab/lab';
import { Store } from '../../state/store';
import { Aim } from './Aim';
import { cellFor, handleOf, numberOf } from './cells';
import { Variables } from './kernel';
import { otherLanguageOf } from './language';
import { mentions } from './mentions';
import { type Focus, type Mention, NO_FOCUS, type Unmasked } from './notebooks';
import { Secrets } from './secrets';

const CHAT = '.hc-widget, .hc-cell-approval';

export class OpenNotebooks {
  /** Names this browser tab to the server. */
  readonly tab = newId();
  readonly focus = new Store<Focus>(NO_FOCUS);
  readonly variables: Variables;
  readonly secrets: Secrets;
  /** The cells that have been active in each notebook, the latest first. */
  private readonly visited = new WeakMap<NotebookPanel, Cell[]>();

  constructor(
    private readonly lab: Lab,
    readonly tracker: INotebookTracker
  ) {
    let source: string | undefined;
    this.variables = new Variables(async () => (source ??= (await lab.host.api.call('GET notebook/inspector')).source));
    this.secrets = new Secrets(lab.host.api, this.variables);
    const watch = (panel: NotebookPanel) => {
      panel.context.pathChanged.connect(this.follow);
      panel.content.stateChanged.connect(this.follow);
    };
    tracker.currentChanged.connect(this.follow);
    tracker.activeCellChanged.connect(this.follow);
    tracker.widgetAdded.connect((_, panel) => watch(panel));
    tracker.forEach(watch);
    this.follow();
  }

  /** Of the current notebook, unless it is Python. */
  get language(): string | undefined {
    return this.tracker.currentWidget ? otherLanguageOf(this.tracker.currentWidget) : undefined;
  }

  /** Brings `focus` up to date. */
  readonly follow = (): void => {
    const panel = this.tracker.currentWidget;
    const active = panel?.content.activeCell;
    if (panel && active && this.visited.get(panel)?.[0] !== active) {
      const earlier = this.visited.get(panel)?.filter(cell => cell !== active && !cell.isDisposed) ?? [];
      this.visited.set(panel, [active, ...earlier]);
    }
    const number = (inCell: boolean) => {
      const cell = panel && this.target(panel, inCell);
      return cell ? numberOf(panel, cell.model) : 0;
    };
    const focus: Focus = { path: panel?.context.path ?? null, cell: number(false), besideChat: number(true) };
    if (JSON.stringify(focus) !== JSON.stringify(this.focus.state)) {
      this.focus.set(focus);
    }
  };

  /** `inCell` is for a chat that is itself in a cell's output. */
  aim(inCell: boolean): Aim {
    const panel = this.tracker.currentWidget;
    if (!panel) {
      throw new Error(this.lab.host.trans.__('Open a notebook first.'));
    }
    return new Aim(this.lab, this.secrets, panel, this.target(panel, inCell));
  }

  /** What is known of the secrets in these texts, by the notebook that they come from, or else the current one. */
  async around(attachments: Unmasked[], texts: string[]) {
    const panel = attachments.find(one => one.from)?.from ?? this.tracker.currentWidget;
    return panel && this.secrets.around(panel, texts);
  }

  mentions(typed: string): Promise<Mention[]> {
    return mentions(this.lab, this, typed);
  }

  /** The cell that a tool's handle names, in any open notebook; `stale` if it has changed since. */
  cell(handle: string) {
    for (const panel of this.tracker.filter(() => true)) {
      const cell = cellFor(panel, handle);
      if (cell) {
        const [source, stale] = [cell.sharedModel.getSource(), handleOf(panel, cell) !== handle.trim()];
        const restored = (code: string) => this.secrets.restored(panel, code, source);
        return { path: panel.context.path, cell: numberOf(panel, cell), source, stale, restored };
      }
    }
  }

  /** A click on a chat in a cell makes that cell the active one, which is never the one that is meant. */
  private target(panel: NotebookPanel, inCell: boolean): Cell | null {
    const isMeant = (cell: Cell) => !cell.isDisposed && !cell.node.querySelector(CHAT);
    return inCell ? (this.visited.get(panel)?.find(isMeant) ?? null) : panel.content.activeCell;
  }
}
