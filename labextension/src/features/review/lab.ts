/** Gives each notebook its marks. */
import { INotebookTracker, type NotebookPanel } from '@jupyterlab/notebook';
import type { Activate } from '../../lab/lab';
import { Marks } from './Marks';

export const activate: Activate = async lab => {
  const tracker = await lab.app.resolveOptionalService(INotebookTracker);
  const mark = (panel: NotebookPanel) => void panel.context.ready.then(() => panel.isDisposed || new Marks(lab, panel));
  tracker?.forEach(mark);
  tracker?.widgetAdded.connect((_, panel) => mark(panel));
};
