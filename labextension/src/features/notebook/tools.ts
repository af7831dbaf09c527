/** Carries out the model's notebook tools on a notebook that is open in this tab. */
import type { ICellModel } from '@jupyterlab/cells';
import { NotebookActions, type NotebookPanel } from '@jupyterlab/notebook';
import type { NotebookCall, Plot, Result } from '../../client/wire.generated';
import { messageOf } from '../../errors';
import { cellFor, cellsOf, handleOf, outputText, plotsOf } from './cells';
import { ends, wholeStart } from './cuts';
import { insertCell, replaceSource } from './edits';
import { idleKernel, KernelUnavailable } from './kernel';
import type { OpenNotebooks } from './OpenNotebooks';
import type { Secrets } from './secrets';

/** The server has checked these against the tool's definition. */
type ToolArguments = {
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
const FIRST_LINE = 100; // characters
const OUTPUT_LIMIT = 1_000_000; // characters that are stored; the model reads a long result in pieces
const PLOTS = 4;
const PLOT_LIMIT = 2_000_000; // characters of base64
const WITHHELD = '[It could not be checked for secrets, so it is withheld. Read the cell again.]';

export async function carryOut(panel: NotebookPanel, notebooks: OpenNotebooks, call: NotebookCall): Promise<ToolReply> {
  const { variables, secrets } = notebooks;
  const [tool, given] = [call.tool, call.arguments as ToolArguments];
  try {
    await panel.context.ready;
    if (tool === 'run_cell' || given.run) {
      await idleKernel(panel);
    }
    switch (tool) {
      case 'list_cells':
        return ok(await listCells(panel, secrets, given.start ?? 1));
      case 'read_cell':
        return await readCell(panel, secrets, find(panel, given.cell));
      case 'insert_cell': {
        const index = given.after ? cellsOf(panel).indexOf(find(panel, given.after)) + 1 : cellsOf(panel).length;
        const cell = insertCell(panel, index, given.source, given.type ?? 'code');
        return await report(panel, secrets, cell, 'Inserted', given.run);
      }
      case 'edit_cell': {
        const original = unchanged(panel, given.cell).sharedModel.getSource();
        const source = await secrets.restored(panel, given.source, original);
        const cell = unchanged(panel, given.cell); // the user may have typed meanwhile
        replaceSource(panel, cell, source);
        return await report(panel, secrets, cell, 'Edited', given.run);
      }
      case 'run_cell':
        return await report(panel, secrets, unchanged(panel, given.cell), 'Ran', true);
      case 'list_variables': {
        const lines = (await variables.list(panel)).map(({ name, type }) => `${name}: ${type}`);
        return ok(lines.join('\n') || 'The kernel has no variables yet.');
      }
      case 'describe_variable':
        return ok((await variables.describe(panel, given.name.trim(), false)).text);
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

async function listCells(panel: NotebookPanel, secrets: Secrets, start: number): Promise<string> {
  const cells = cellsOf(panel);
  const from = Math.max(start, 1) - 1;
  const page = cells.slice(from, from + PAGE);
  const headings = page.map(cell => heading(panel, cell, cell === panel.content.activeCell?.model ? ', active' : ''));
  const sources = page.map(cell => cell.sharedModel.getSource().trim());
  const lines = (await secrets.masked(panel, sources)).map((source, at) => {
    const [first] = source.split('\n', 1);
    const shown = first.length > FIRST_LINE ? wholeStart(first.slice(0, FIRST_LINE)) : first;
    return `${headings[at]}: ${shown}${shown === source ? '' : ` … (${sources[at].split('\n').length} lines)`}`;
  });
  const more = from + PAGE < cells.length ? [`More follow: call again with start=${from + PAGE + 1}.`] : [];
  return [`${panel.context.path} has ${cells.length} cells.`, ...lines, ...more].join('\n');
}

async function readCell(panel: NotebookPanel, secrets: Secrets, cell: ICellModel): Promise<ToolReply> {
  const [what, images] = [heading(panel, cell), plots(cell)];
  const [source, output] = await secrets.masked(panel, [cell.sharedModel.getSource(), storedOutput(cell)]);
  return { ...ok(`${what}:\n${source}${output && `\n\nOutput:\n${output}`}`), images };
}

async function report(
  panel: NotebookPanel,
  secrets: Secrets,
  cell: ICellModel,
  done: string,
  run?: boolean
): Promise<ToolReply> {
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
  // The cell has run, and the model must hear that whatever else fails.
  const printed = storedOutput(cell);
  const [output] = printed ? await secrets.masked(panel, [printed]).catch(() => [WITHHELD]) : [''];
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

function storedOutput(cell: ICellModel): string {
  return ends(outputText(cell), OUTPUT_LIMIT);
}

function plots(cell: ICellModel): Plot[] {
  return plotsOf(cell)
    .filter(plot => plot.data.length <= PLOT_LIMIT)
    .slice(0, PLOTS);
}

function ok(text: string): ToolReply {
  return { outcome: 'ok', text };
}
