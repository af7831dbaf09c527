/** Keeps open notebooks in step with what the server's tools do to them. */
import type { ICellModel } from '@jupyterlab/cells';
import { type INotebookTracker, NotebookActions, type NotebookPanel } from '@jupyterlab/notebook';
import type { Lab } from '../../../lab/lab';
import { type Context, FileSync, type Show } from './FileSync';
import { idsInFile } from './ids';
import { hasIds } from './model';
import { leaveConflictsToRoom } from './sharedSave';
import { SharedView } from './SharedView';
import { expectChange, noteUse } from './view';

const syncs = new WeakMap<Context, FileSync>();
const views = new WeakMap<Context, SharedView>();

export function keepInStep({ app: { serviceManager }, host }: Lab, tracker: INotebookTracker): void {
  const watch = async (panel: NotebookPanel) => {
    const { context } = panel;
    noteUse(panel);
    await context.ready;
    // A notebook may have several views.
    const inView = () => [tracker.currentWidget, ...tracker.filter(() => true)].find(one => one?.context === context)!;
    // Another extension's preview may outlive them all.
    const expect = () => (inView() ? expectChange(inView(), host.trans) : () => undefined);
    if (views.has(context) || syncs.has(context)) {
      return;
    }
    if (context.model.collaborative) {
      leaveConflictsToRoom(context);
      views.set(context, new SharedView(context.model, expect));
    } else if (!serviceManager.contents.driveName(context.path)) {
      const show: Show = take => expect()(take(inView()?.content.activeCellIndex ?? 0));
      syncs.set(context, new FileSync(host, serviceManager, context, show));
    }
  };
  tracker.forEach(panel => void watch(panel));
  tracker.widgetAdded.connect((_, panel) => void watch(panel));
  NotebookActions.executionScheduled.connect((_, { notebook, cell }) => {
    const panel = tracker.find(one => one.content === notebook);
    void (panel && syncs.get(panel.context)?.replica.runByServer.delete(cell.model.id));
  });
}

/** The server's ids of a notebook's cells, in their order. */
export function cellIds({ context }: NotebookPanel): string[] {
  return syncs.get(context)?.replica.ids ?? idsInFile(context.model.sharedModel.cells, hasIds(context.model));
}

/** The cell that the server means by an id, also in a notebook from before cell ids. */
export function cellById(panel: NotebookPanel, id: string): ICellModel | undefined {
  const at = cellIds(panel).indexOf(id);
  return at < 0 ? undefined : panel.context.model.cells.get(at);
}
