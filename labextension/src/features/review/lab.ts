/** Gives each notebook its marks. */
import { INotebookTracker, type NotebookPanel } from '@jupyterlab/notebook';
import type { Activate } from '../../lab/lab';

export const activate: Activate = async lab => {
  const tracker = await lab.app.resolveOptionalService(INotebookTracker);
  const mark = async (panel: NotebookPanel) => {
    const [{ Marks }] = await Promise.all([import('./Marks'), panel.context.ready]);
    return panel.isDisposed || new Marks(lab, panel);
  };
  tracker?.forEach(panel => void mark(panel));
  tracker?.widgetAdded.connect((_, panel) => void mark(panel));
};
