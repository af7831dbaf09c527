/** What the views know of notebooks. `lab.ts` provides it, where the host has any. */
import type { Attachment } from '../../state/draft';
import { Store } from '../../state/store';
import type { OpenNotebooks } from './OpenNotebooks';

export const APPROVAL_VIEW = 'cell-approval';

/** Material is read when it is attached, so a chip shows exactly what will be sent. */
export type Material = 'cell' | 'outputs' | 'notebook';

export interface Focus {
  /** The path of the notebook that the user last worked in. */
  path: string | null;
  /** The number of its active cell, from 1; 0 if it has none. */
  cell: number;
}

export interface Mention {
  name: string;
  detail: string;
  /** Missing for a folder, which only leads on. */
  read?(): Promise<Attachment[]>;
}

export interface Replacement {
  cell: number;
  source: string;
  apply(code: string): void;
}

export const hostNotebooks = new Store<{ notebooks: OpenNotebooks | null }>({ notebooks: null });
