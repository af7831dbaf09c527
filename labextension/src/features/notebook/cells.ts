/** Cells and their outputs, as text and images for a model. */
import type { ICellModel, ICodeCellModel } from '@jupyterlab/cells';
import * as nbformat from '@jupyterlab/nbformat';
import type { NotebookPanel } from '@jupyterlab/notebook';
import type { Plot } from '../../client/wire.generated';
import { IMAGE_TYPES } from './files';

// eslint-disable-next-line no-control-regex
const ANSI = /\x1b\[[0-?]*[ -/]*[@-~]/g;

export function cellsOf(panel: NotebookPanel): ICellModel[] {
  return Array.from(panel.model?.cells ?? []);
}

/** Names a cell and its source, so that a model cannot edit or run what it has not seen. */
export function handleOf(panel: NotebookPanel, cell: ICellModel): string {
  return `${digestOf(panel, cell)}.${digest(cell.type + cell.sharedModel.getSource())}`;
}

/** The cell that a handle names, whether or not it has changed since. */
export function cellFor(panel: NotebookPanel, handle: string): ICellModel | undefined {
  const [name] = handle.trim().split('.');
  return cellsOf(panel).find(cell => digestOf(panel, cell) === name);
}

export function hasFailed(cell: ICellModel): boolean {
  const outputs = cell.type === 'code' && !cell.isDisposed ? (cell as ICodeCellModel).outputs : null;
  // Figures are flushed after the traceback. This runs on every chunk of output, so it copies none but an error.
  const error =
    outputs && Array.from({ length: outputs.length }, (_, at) => outputs.get(at)).find(one => one.type === 'error');
  return !!error && !['ChatFailed', 'KeyboardInterrupt'].includes(error.toJSON().ename as string);
}

export function isRunning(cell: ICellModel): boolean {
  return cell.type === 'code' && (cell as ICodeCellModel).executionState === 'running';
}

export function outputText(cell: ICellModel): string {
  return outputsOf(cell).map(textOf).filter(Boolean).join('\n');
}

export function plotsOf(cell: ICellModel): Plot[] {
  return outputsOf(cell).flatMap(output => {
    const data = bundleOf(output);
    const type = IMAGE_TYPES.find(each => each in data);
    return type ? [{ media_type: type as Plot['media_type'], data: joined(data[type]).replace(/\s/g, '') }] : [];
  });
}

/** The server finds the cells by these headings. */
export function notebookText(cells: { type: string; source: string; output?: string }[]): string {
  const sections = cells.map(
    ({ type, source, output }, at) => `## Cell ${at + 1} (${type})\n${source}${output ? `\n### Output\n${output}` : ''}`
  );
  return sections.join('\n\n');
}

/** Copies of a notebook share their cells' ids, and an approval must not show the one while the other runs. */
function digestOf(panel: NotebookPanel, cell: ICellModel): string {
  return digest(`${panel.context.path} ${cell.id}`);
}

function outputsOf(cell: ICellModel): nbformat.IOutput[] {
  return cell.type === 'code' ? (cell as ICodeCellModel).outputs.toJSON() : [];
}

function textOf(output: nbformat.IOutput): string {
  if (nbformat.isError(output)) {
    return (output.traceback.join('\n') || `${output.ename}: ${output.evalue}`).replace(ANSI, '');
  }
  if (nbformat.isStream(output)) {
    return joined(output.text).replace(ANSI, '').trimEnd();
  }
  const data = bundleOf(output);
  const text = joined(data['text/markdown'] ?? data['text/plain'] ?? '').replace(ANSI, '');
  return Object.keys(data).some(type => type.startsWith('image/')) ? `[an image] ${text}`.trim() : text;
}

function bundleOf(output: nbformat.IOutput): nbformat.IMimeBundle {
  return nbformat.isDisplayData(output) || nbformat.isExecuteResult(output) ? output.data : {};
}

function joined(text: unknown): string {
  return Array.isArray(text) ? text.join('') : String(text);
}

/** FNV-1a. `crypto.subtle` is missing on a server that is reached by plain HTTP. */
function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  }
  return (hash >>> 0).toString(36);
}
