/** Reads JupyterLab's model of a notebook. */
import type { INotebookModel } from '@jupyterlab/notebook';
import type { PartialJSONObject } from '@lumino/coreutils';
import type { Cell, Content } from './merge';

export const hasIds = (model: INotebookModel) => model.nbformat > 4 || model.nbformatMinor >= 5;

export function contentOf(model: INotebookModel, ids: string[]): Content {
  const cells = Array.from(model.cells, (cell, at) => ({
    ...withoutTrust(cell.toJSON() as Cell),
    id: ids[at],
    trusted: cell.trusted
  }));
  return { cells, metadata: model.metadata };
}

/** JupyterLab keeps a cell's trust in its metadata, where a merge would part it from the outputs. */
export function withoutTrust(cell: Cell): Cell {
  return { ...cell, metadata: without(cell.metadata, 'trusted') };
}

export function without(values: PartialJSONObject, ...keys: string[]): PartialJSONObject {
  return Object.fromEntries(Object.entries(values).filter(([key]) => !keys.includes(key)));
}
