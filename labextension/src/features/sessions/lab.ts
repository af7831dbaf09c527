/** The command that opens the picker of Logical Sessions. */

import type { Activate } from '../../lab/lab';

export const activate: Activate = ({ host: { trans }, addScreen }) => {
  addScreen('hosted-chat:sessions', trans.__('Attach a Logical Session…'), 'sessions');
};
