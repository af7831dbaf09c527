/** The command that searches. */

import type { Activate } from '../../lab/lab';

export const activate: Activate = ({ host: { trans }, addCommand, openPanel }) => {
  addCommand('hosted-chat:search', {
    label: trans.__('Search Conversations'),
    execute: async () => (await openPanel()).navigation.show('list', { search: true })
  });
};
