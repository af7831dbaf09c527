/** Carries out the model's notebook tools on a notebook that is open in this tab. */
import type { ICellModel } from '@jupyterlab/cells';
import { NotebookActions, type NotebookPanel } from '@jupyterlab/notebook';
import type { Api } from '../../client/api';
import type { NotebookCall, Result } from '../../client/wire.generated';
import { messageOf } from '../../errors';
import { cellFor, cellsOf, handleOf, numberOf } from './cells';
import { ends, wholeStart } from './cuts';
import { insertCell, replaceSource } from './edits';
import { idleKernel, KernelUnavailable } from './kernel';
import { otherLanguageOf } from './language';
import type { OpenNotebooks } from './OpenNotebooks';
import { readOutput } from './outputs';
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

export async function carryOut(
  api: Api,
  panel: NotebookPanel,
  notebooks: OpenNotebooks,
  call: NotebookCall
): Promise<ToolReply> {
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
        return await readCell(api, panel, secrets, find(panel, given.cell));
      case 'insert_cell': {
        const index = given.after ? cellsOf(panel).indexOf(find(panel, given.after)) + 1 : cellsOf(panel).length;
        const cell = insertCell(panel, index, given.source, given.type ?? 'code');
        return await report(api, panel, secrets, cell, 'Inserted', given.run);
      }
      case 'edit_cell': {
        const original = unchanged(panel, given.cell).sharedModel.getSource();
        const source = await secrets.restored(panel, given.source, original);
        const cell = unchanged(panel, given.cell); // the user may have typed meanwhile
        replaceSource(panel, cell, source);
        return await report(api, panel, secrets, cell, 'Edited', given.run);
      }
      case 'run_cell':
        return await report(api, panel, secrets, unchanged(panel, given.cell), 'Ran', true);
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

async function readCell(api: Api, panel: NotebookPanel, secrets: Secrets, cell: ICellModel): Promise<ToolReply> {
  const [what, code] = [heading(panel, cell), cell.sharedModel.getSource()];
  const { text, images } = await storedOutput(api, cell);
  const [source, output] = await secrets.masked(panel, [code, text]);
  return { ...ok(`${what}:\n${source}${output && `\n\nOutput:\n${output}`}`), images };
}

async function report(
  api: Api,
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
  const { output, images } = await storedOutput(api, cell)
    .then(async ({ text, images }) => ({ output: text && (await secrets.masked(panel, [text]))[0], images }))
    .catch(() => ({ output: WITHHELD, images: [] }));
  const ending = ran ? 'It ran' : 'It failed, or was interrupted';
  const text = `${what}. ${ending}${output ? `. Output:\n${output}` : ', with no output.'}`;
  return { outcome: ran ? 'ok' : 'error', text, images };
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
  const language = cell.type === 'code' && otherLanguageOf(panel);
  return `cell ${numberOf(panel, cell)} (${language ? `${language} code` : cell.type}${remark}, handle ${handleOf(panel, cell)})`;
}

async function storedOutput(api: Api, cell: ICellModel) {
  const { text, plots } = await readOutput(api, cell, PLOT_LIMIT, PLOTS);
  return { text: ends(text, OUTPUT_LIMIT), images: plots };
}

function ok(text: string): ToolReply {
  return { outcome: 'ok', text };
}
