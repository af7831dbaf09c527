/** The command that opens a conversation's settings. */

import type { Activate } from '../../lab/lab';

export const activate: Activate = ({ host: { trans }, addScreen }) => {
  addScreen('hosted-chat:settings', trans.__('Show Conversation Settings'), 'settings');
};
