/** The notebooks whose tools the user has taken away from the model. The choice follows a notebook that moves. */

import { Notification } from '@jupyterlab/apputils';
import type { INotebookTracker, NotebookPanel } from '@jupyterlab/notebook';
import type { Contents } from '@jupyterlab/services';
import { messageOf } from '../../errors';
import type { Host } from '../../host';
import { type BrowserStorage, type KeptList, WITHHELD } from '../../state/storage';

export const withheldIn = (storage: BrowserStorage) => storage.list(WITHHELD);

/** In the place of a path: the tools that are offered while no notebook is open. */
export const NO_NOTEBOOK = '';

/** A turn takes the list along when it starts. What joins the list later is told to the turns that are running. */
export async function withdrawFromReplies({ api, login, storage, trans }: Host): Promise<void> {
  await login.known();
  const withheld = withheldIn(storage);
  let told = withheld.state.items;
  withheld.subscribe(() => {
    const paths = withheld.state.items.filter(path => !told.includes(path));
    told = withheld.state.items;
    if (paths.length) {
      api.call('POST notebook/withheld', { body: { paths } }).catch(error => {
        const advice = trans.__('A running reply may still have the notebook tools: stop it. %1', messageOf(error));
        Notification.warning(advice, { autoClose: 10_000 });
      });
    }
  });
}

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
