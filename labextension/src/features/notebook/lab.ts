/** Connects the chat to JupyterLab's notebooks: their cells, kernels and outputs, and the widgets in them. */
import { INotebookTracker, type NotebookPanel } from '@jupyterlab/notebook';
import { IRenderMimeRegistry } from '@jupyterlab/rendermime';
import type { Activate } from '../../lab/lab';
import { approvalRenderer } from '../../widget/approval';
import { offerWidgets } from '../../widget/widgets';
import { addCommands, FIX } from './commands';
import { offerFix } from './fixButton';
import { hostNotebooks } from './notebooks';
import { OpenNotebooks } from './OpenNotebooks';
import { serveCalls } from './relay';
import { followMove, withheldIn } from './withheld';
import './notebook7.css';

export const activate: Activate = async lab => {
  const { app, host } = lab;
  offerWidgets(host);
  (await app.resolveOptionalService(IRenderMimeRegistry))?.addFactory(approvalRenderer(host), 0);
  const tracker = await app.resolveOptionalService(INotebookTracker);
  if (!tracker) {
    return;
  }
  const notebooks = new OpenNotebooks(lab, tracker);
  hostNotebooks.set({ notebooks });
  addCommands(lab, notebooks);
  serveCalls(host, notebooks);
  const withheld = withheldIn(host.storage);
  app.serviceManager.contents.fileChanged.connect((_, { type, oldValue, newValue }) => {
    if ((type === 'rename' || type === 'delete') && oldValue?.path) {
      followMove(withheld, oldValue.path, newValue?.path);
    }
  });
  const watch = (panel: NotebookPanel) => {
    offerFix(panel, host.trans, () => void app.commands.execute(FIX));
    // Save As leaves the old file, and gives the same tab another.
    let { path } = panel.context;
    panel.context.pathChanged.connect((_, next) => {
      if (withheld.has(path)) {
        withheld.add(next);
      }
      path = next;
    });
  };
  tracker.forEach(watch);
  tracker.widgetAdded.connect((_, panel) => watch(panel));
};
