/** Commands for knowledge, and its item in the file browser's context menu. */

import { IFileBrowserFactory } from '@jupyterlab/filebrowser';
import type { Activate } from '../../lab/lab';
import { chatIcon } from '../../lab/PanelWidget';
import { renames } from './renames';

const ATTACH = 'hosted-chat:attach-knowledge';

export const activate: Activate = async ({ app, host: { trans }, addScreen, currentPanel }) => {
  addScreen('hosted-chat:knowledge', trans.__('Show Chat Knowledge'), 'knowledge');
  app.serviceManager.contents.fileChanged.connect((contents, { type, oldValue, newValue }) => {
    if (type === 'rename' && oldValue?.path && newValue?.path) {
      renames.set({ from: contents.localPath(oldValue.path), to: contents.localPath(newValue.path) });
    }
  });
  const browsers = await app.resolveOptionalService(IFileBrowserFactory);
  app.commands.addCommand(ATTACH, {
    label: trans.__('Add to Chat Knowledge'),
    icon: chatIcon.bindprops({ stylesheet: 'menuItem' }),
    execute: async () => {
      const paths = Array.from(browsers?.tracker.currentWidget?.selectedItems() ?? [], item => item.path);
      const [{ knowledgeOf }, current] = await Promise.all([import('./knowledge'), currentPanel()]);
      current.navigation.showChat();
      await current.notices.attempt(() => knowledgeOf(current).attach(paths));
    }
  });
  app.contextMenu.addItem({ command: ATTACH, selector: '.jp-DirListing-item[data-isdir]', rank: 3 });
};
