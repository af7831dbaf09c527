/** Carries out the model's notebook tools on a notebook that is open in this tab. */
import type { ICellModel } from '@jupyterlab/cells';
import { NotebookActions, type NotebookPanel } from '@jupyterlab/notebook';
import type { Plot, Result } from '../../client/wire.generated';
import { messageOf } from '../../errors';
import { cellFor, cellsOf, ends, handleOf, outputText, plotsOf } from './cells';
import { insertCell, replaceSource } from './edits';
import { idleKernel, KernelUnavailable, type Variables } from './kernel';

/** The server has checked these against the tool's definition. */
export type ToolArguments = {
  cell: string;
  source: string;
  name: string;
  after?: string;
  type?: 'code' | 'markdown';
  run?: boolean;
  start?: number;
};

export type ToolReply = Omit<Result, 'tab'>;

const PAGE = 60;
const SOURCE_LIMIT = 40_000;
const PLOTS = 4;
const PLOT_LIMIT = 2_000_000; // characters of base64

export async function carryOut(
  panel: NotebookPanel,
  variables: Variables,
  tool: string,
  given: ToolArguments
): Promise<ToolReply> {
  try {
    await panel.context.ready;
    if (tool === 'run_cell' || given.run) {
      await idleKernel(panel);
    }
    switch (tool) {
      case 'list_cells':
        return ok(listCells(panel, given.start ?? 1));
      case 'read_cell':
        return readCell(panel, find(panel, given.cell));
      case 'insert_cell': {
        const index = given.after ? cellsOf(panel).indexOf(find(panel, given.after)) + 1 : cellsOf(panel).length;
        const cell = insertCell(panel, index, given.source, given.type ?? 'code');
        return await report(panel, cell, 'Inserted', given.run);
      }
      case 'edit_cell': {
        const cell = unchanged(panel, given.cell);
        replaceSource(panel, cell, given.source);
        return await report(panel, cell, 'Edited', given.run);
      }
      case 'run_cell':
        return await report(panel, unchanged(panel, given.cell), 'Ran', true);
      case 'list_variables': {
        const lines = (await variables.list(panel)).map(({ name, type }) => `${name}: ${type}`);
        return ok(lines.join('\n') || 'The kernel has no variables yet.');
      }
      case 'describe_variable':
        return ok(await variables.describe(panel, given.name.trim()));
      default:
        return { outcome: 'not_run', text: 'This browser tab does not know that tool. Ask the user to reload it.' };
    }
  } catch (error) {
    const text = messageOf(error);
    return error instanceof KernelUnavailable
      ? { outcome: 'not_run', text: `Nothing was done. ${text}` }
      : { outcome: 'error', text };
  }
}

function listCells(panel: NotebookPanel, start: number): string {
  const cells = cellsOf(panel);
  const from = Math.max(start, 1) - 1;
  const lines = cells.slice(from, from + PAGE).map(cell => {
    const source = cell.sharedModel.getSource().trim();
    const [first, ...rest] = source.split('\n');
    const active = cell === panel.content.activeCell?.model ? ', active' : '';
    const shown = Array.from(first.slice(0, 200)).slice(0, 100).join('');
    return `${heading(panel, cell, active)}: ${shown}${shown === source ? '' : ` … (${rest.length + 1} lines)`}`;
  });
  const more = from + PAGE < cells.length ? [`More follow: call again with start=${from + PAGE + 1}.`] : [];
  return [`${panel.context.path} has ${cells.length} cells.`, ...lines, ...more].join('\n');
}

function readCell(panel: NotebookPanel, cell: ICellModel): ToolReply {
  const output = outputText(cell);
  const source = ends(cell.sharedModel.getSource(), SOURCE_LIMIT);
  return { ...ok(`${heading(panel, cell)}:\n${source}${output && `\n\nOutput:\n${output}`}`), images: plots(cell) };
}

async function report(panel: NotebookPanel, cell: ICellModel, done: string, run?: boolean): Promise<ToolReply> {
  // Taken before the run, so that a change by the user during it makes the handle stale.
  const what = `${done} ${heading(panel, cell)}`;
  const widget = panel.content.widgets.find(each => each.model === cell);
  if (!run || !widget) {
    return ok(`${what}.`);
  }
  const ran = await NotebookActions.runCells(panel.content, [widget], panel.sessionContext);
  if (cell.isDisposed) {
    return { outcome: 'error', text: `${what}, but it was deleted, moved or closed while it ran.` };
  }
  const output = outputText(cell);
  const ending = ran ? 'It ran' : 'It failed, or was interrupted';
  const text = `${what}. ${ending}${output ? `. Output:\n${output}` : ', with no output.'}`;
  return { outcome: ran ? 'ok' : 'error', text, images: plots(cell) };
}

function find(panel: NotebookPanel, handle: string): ICellModel {
  const cell = cellFor(panel, handle);
  if (!cell) {
    throw new Error('No cell has that handle; it may have been deleted. Call list_cells for the handles.');
  }
  return cell;
}

function unchanged(panel: NotebookPanel, handle: string): ICellModel {
  const cell = find(panel, handle);
  if (handleOf(panel, cell) !== handle.trim()) {
    throw new Error('Refused: the cell has changed since you saw it. Read it again, and keep what the user wrote.');
  }
  return cell;
}

function heading(panel: NotebookPanel, cell: ICellModel, remark = ''): string {
  return `cell ${cellsOf(panel).indexOf(cell) + 1} (${cell.type}${remark}, handle ${handleOf(panel, cell)})`;
}

function plots(cell: ICellModel): Plot[] {
  return plotsOf(cell)
    .filter(plot => plot.data.length <= PLOT_LIMIT)
    .slice(0, PLOTS);
}

function ok(text: string): ToolReply {
  return { outcome: 'ok', text };
}
