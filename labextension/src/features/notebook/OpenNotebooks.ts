/** The notebooks that are open in JupyterLab, as the views see them. */
import { Notification } from '@jupyterlab/apputils';
import type { ICellModel } from '@jupyterlab/cells';
import type { INotebookTracker, NotebookPanel } from '@jupyterlab/notebook';
import type { Translator } from '../../host';
import { newId } from '../../ids';
import type { Lab } from '../../lab/lab';
import { Store } from '../../state/store';
import { cellFor, cellsOf, handleOf, hasFailed, outputText, plotsOf } from './cells';
import { bounded } from './cuts';
import { insertCell, replaceSource } from './edits';
import { IMAGE_BYTES, imageAttachment, textAttachment } from './files';
import { Variables } from './kernel';
import { mentions, wholeNotebook } from './mentions';
import type { Focus, Material, Mention, Replacement, Unmasked } from './notebooks';
import { HIDDEN, Secrets } from './secrets';

export class OpenNotebooks {
  /** Names this browser tab to the server. */
  readonly tab = newId();
  readonly focus = new Store<Focus>({ path: null, cell: 0 });
  readonly variables: Variables;
  readonly secrets: Secrets;
  private readonly trans: Translator;

  constructor(
    private readonly lab: Lab,
    readonly tracker: INotebookTracker
  ) {
    this.trans = lab.host.trans;
    let source: string | undefined;
    this.variables = new Variables(async () => (source ??= (await lab.host.api.call('GET notebook/inspector')).source));
    this.secrets = new Secrets(lab.host.api, this.variables);
    const follow = () => {
      const panel = tracker.currentWidget;
      const focus = {
        path: panel?.context.path ?? null,
        cell: panel?.content.activeCell ? panel.content.activeCellIndex + 1 : 0
      };
      if (focus.path !== this.focus.state.path || focus.cell !== this.focus.state.cell) {
        this.focus.set(focus);
      }
    };
    const watch = (panel: NotebookPanel) => {
      panel.context.pathChanged.connect(follow);
      panel.content.stateChanged.connect(follow);
    };
    tracker.currentChanged.connect(follow);
    tracker.activeCellChanged.connect(follow);
    tracker.widgetAdded.connect((_, panel) => watch(panel));
    tracker.forEach(watch);
    follow();
  }

  hasSelection(): boolean {
    return !!this.selectedText() || (this.tracker.currentWidget?.content.selectedCells.length ?? 0) > 1;
  }

  hasOutputs(): boolean {
    return !!this.tracker.currentWidget && this.selectedCells().some(cell => outputText(cell));
  }

  read(material: Material): Unmasked[] {
    const panel = this.current();
    if (material === 'notebook') {
      return [wholeNotebook(panel.title.label, panel)];
    }
    const selected = this.selectedText();
    if (material === 'cell' && selected) {
      const label = this.trans.__('Selection in cell %1', panel.content.activeCellIndex + 1);
      return [textAttachment(label, { text: selected, keep: 'ends' }, `selection ${selected}`)];
    }
    return this.selectedCells().flatMap(cell => (material === 'cell' ? this.source(cell) : this.outputs(cell)));
  }

  source(cell: ICellModel): Unmasked[] {
    const label = this.trans.__('Cell %1', this.numberOf(cell));
    return [textAttachment(label, { text: cell.sharedModel.getSource(), keep: 'ends' }, `source ${cell.id}`)];
  }

  outputs(cell: ICellModel): Unmasked[] {
    const number = this.numberOf(cell);
    const { outputs, omitted } = bounded([outputText(cell)]);
    const label = hasFailed(cell)
      ? this.trans.__('Traceback of cell %1', number)
      : this.trans.__('Output of cell %1', number);
    const plots = plotsOf(cell)
      .filter(({ data }) => data.length * 0.75 <= IMAGE_BYTES)
      .map(({ data }, at) => imageAttachment(this.trans.__('Plot of cell %1', number), data, `plot ${at} ${cell.id}`));
    const output = textAttachment(label, { text: outputs[0], keep: 'ends', omitted }, `output ${cell.id}`);
    return outputs[0] ? [output, ...plots] : [];
  }

  /** What is known of the secrets in these texts, by the notebook that they come from, or else the current one. */
  async around(attachments: Unmasked[], texts: string[]) {
    const panel = attachments.find(one => one.from)?.from ?? this.tracker.currentWidget;
    return panel && this.secrets.around(panel, texts);
  }

  mentions(typed: string): Promise<Mention[]> {
    return mentions(this.lab, this, typed);
  }

  insertBelow(code: string, language: string): void {
    const panel = this.current();
    const index = panel.content.activeCell ? panel.content.activeCellIndex + 1 : 0;
    insertCell(panel, index, code.replace(/\n+$/, ''), ['markdown', 'md'].includes(language) ? 'markdown' : 'code');
    panel.content.deselectAll();
    panel.content.activeCellIndex = index;
    this.lab.app.shell.activateById(panel.id);
    if (code.includes(HIDDEN)) {
      // With no diff to confirm it, a guess could hand one service's secret to another.
      const advice = this.trans.__(
        'The new cell has %1 in the place of a secret. Put that in before you run it.',
        HIDDEN
      );
      Notification.warning(advice, { autoClose: 10_000 });
    }
  }

  replacement(): Replacement {
    const [panel, cell] = [this.current(), this.activeCell()];
    const source = cell.sharedModel.getSource();
    const swap = (from: string, to: string) => {
      if (cell.isDisposed || cell.sharedModel.getSource() !== from) {
        throw new Error(this.trans.__('The cell has changed meanwhile, so it was left as it is.'));
      }
      replaceSource(panel, cell, to);
    };
    const apply = (code: string) => {
      swap(source, code);
      const undo = () => {
        try {
          swap(code, source);
        } catch (error) {
          Notification.warning((error as Error).message, { autoClose: 5000 });
        }
      };
      Notification.info(this.trans.__('Cell %1 was replaced.', this.numberOf(cell, panel)), {
        autoClose: 10_000,
        actions: [{ label: this.trans.__('Undo'), callback: undo }]
      });
    };
    return { cell: this.numberOf(cell), source, restored: code => this.secrets.restored(panel, code, source), apply };
  }

  /** The cell that a tool's handle names, in any open notebook; `stale` if it has changed since. */
  cell(handle: string) {
    for (const panel of this.tracker.filter(() => true)) {
      const cell = cellFor(panel, handle);
      if (cell) {
        const [source, stale] = [cell.sharedModel.getSource(), handleOf(panel, cell) !== handle.trim()];
        const restored = (code: string) => this.secrets.restored(panel, code, source);
        return { path: panel.context.path, cell: this.numberOf(cell, panel), source, stale, restored };
      }
    }
  }

  activeCell(): ICellModel {
    const cell = this.current().content.activeCell?.model;
    if (!cell) {
      throw new Error(this.trans.__('Select a cell first.'));
    }
    return cell;
  }

  private current(): NotebookPanel {
    if (!this.tracker.currentWidget) {
      throw new Error(this.trans.__('Open a notebook first.'));
    }
    return this.tracker.currentWidget;
  }

  private numberOf(cell: ICellModel, panel = this.current()): number {
    return cellsOf(panel).indexOf(cell) + 1;
  }

  private selectedCells(): ICellModel[] {
    return this.current().content.selectedCells.map(cell => cell.model);
  }

  private selectedText(): string {
    const editor = this.tracker.currentWidget?.content.activeCell?.editor;
    if (!editor) {
      return '';
    }
    const { start, end } = editor.getSelection();
    return editor.model.sharedModel.getSource().substring(editor.getOffsetAt(start), editor.getOffsetAt(end));
  }
}
