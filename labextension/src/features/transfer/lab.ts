/** Commands that export and import. */

import type { Activate } from '../../lab/lab';

export const activate: Activate = ({ host: { trans }, addCommand, addAction, openPanel }) => {
  addAction('hosted-chat:export', trans.__('Export the Conversation'), ({ chat: { id }, navigation, notices }) =>
    id ? navigation.show('export', { id }) : notices.show(trans.__('Open the conversation to export first.'))
  );
  addCommand('hosted-chat:import', {
    label: trans.__('Import Conversations'),
    execute: async () => (await openPanel()).navigation.show('import')
  });
};
