/** Commands for share links. */

import type { Activate } from '../../lab/lab';

export const activate: Activate = ({ host: { trans }, addAction, addScreen }) => {
  addAction('hosted-chat:share', trans.__('Share the Conversation'), ({ chat: { id }, navigation, notices }) =>
    id ? navigation.show('share', { id }) : notices.show(trans.__('Open the conversation to share first.'))
  );
  addScreen('hosted-chat:shares', trans.__('Show Share Links'), 'shares');
};
