/** Commands for the archive. */

import type { Activate } from '../../lab/lab';
import type { Panel } from '../../state/panel';

const load = async (panel: Panel) => (await import('./archives')).archivesOf(panel);

export const activate: Activate = ({ host: { trans }, addAction, addScreen }) => {
  /** Acts on the archive that is being read, or else offers the list to choose from. */
  const onArchive = (action: 'restore' | 'remove') => async (current: Panel) => {
    const archives = await load(current);
    const read = archives.beingRead();
    return read ? archives[action](read) : current.navigation.show('archives');
  };
  addAction('hosted-chat:archive', trans.__('Archive the Conversation'), async current =>
    (await load(current)).archive(current.chat.id)
  );
  addScreen('hosted-chat:archives', trans.__('Show Archived Conversations'), 'archives');
  addAction('hosted-chat:restore', trans.__('Restore an Archived Conversation'), onArchive('restore'));
  addAction('hosted-chat:delete-archive', trans.__('Delete an Archived Conversation…'), onArchive('remove'));
};
