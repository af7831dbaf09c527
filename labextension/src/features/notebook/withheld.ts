/** The notebooks whose tools the user has taken away from the model. The choice follows a notebook that moves. */

import type { INotebookTracker, NotebookPanel } from '@jupyterlab/notebook';
import type { Contents } from '@jupyterlab/services';
import { type BrowserStorage, type KeptList, WITHHELD } from '../../state/storage';

export const withheldIn = (storage: BrowserStorage) => storage.list(WITHHELD);

export function followFiles(withheld: KeptList, contents: Contents.IManager, tracker: INotebookTracker): void {
  const under = (root: string) => withheld.state.items.filter(path => `${path}/`.startsWith(`${root}/`));
  const forget = (root: string) => under(root).forEach(path => withheld.remove(path));
  contents.fileChanged.connect((_, { type, oldValue, newValue }) => {
    const [from, to] = [oldValue?.path, newValue?.path];
    if (type === 'rename' && from && to && from !== to) {
      // The old path stays until another file takes it: a second browser tab may still have the notebook open there.
      forget(to);
      under(from).forEach(path => withheld.add(to + path.slice(from.length)));
    } else if (type === 'new' || type === 'delete') {
      forget((to ?? from)!);
    }
  });

  // Save As shows only in this: while one notebook saves, another that is not open is written.
  const followSaveAs = (panel: NotebookPanel) => {
    let saving = false;
    panel.context.saveState.connect((_, state) => (saving = state === 'started'));
    contents.fileChanged.connect((_, { type, newValue }) => {
      const copy = saving && type === 'save' && newValue?.type === 'notebook' && newValue.path;
      if (copy && withheld.has(panel.context.path) && !tracker.find(({ context }) => context.path === copy)) {
        withheld.add(copy);
      }
    }, panel);
  };
  tracker.forEach(followSaveAs);
  tracker.widgetAdded.connect((_, panel) => followSaveAs(panel));
}
