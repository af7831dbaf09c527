/** A notebook's cells: their numbers, handles and states. */
import type { ICellModel, ICodeCellModel } from '@jupyterlab/cells';
import type { NotebookPanel } from '@jupyterlab/notebook';

export function cellsOf(panel: NotebookPanel): ICellModel[] {
  return Array.from(panel.model?.cells ?? []);
}

/** From 1. */
export function numberOf(panel: NotebookPanel, cell: ICellModel): number {
  return cellsOf(panel).indexOf(cell) + 1;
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

/** Copies of a notebook share their cells' ids, and an approval must not show the one while the other runs. */
function digestOf(panel: NotebookPanel, cell: ICellModel): string {
  return digest(`${panel.context.path} ${cell.id}`);
}

/** FNV-1a. `crypto.subtle` is missing on a server that is reached by plain HTTP. */
function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  }
  return (hash >>> 0).toString(36);
}
