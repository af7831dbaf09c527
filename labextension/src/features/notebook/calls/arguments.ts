/** The arguments of the notebook tools. The server has checked those of a call that waits or has been carried out. */

export interface NotebookArguments {
  cell?: string;
  after?: string;
  source?: string;
  code?: string;
  type?: 'code' | 'markdown';
  run?: boolean;
  run_all?: boolean;
  create?: boolean;
  kernel?: string;
  name?: string;
}
