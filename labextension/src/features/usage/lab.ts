/** The command that opens the usage. */

import type { Activate } from '../../lab/lab';

export const activate: Activate = ({ host: { trans }, addScreen }) => {
  addScreen('hosted-chat:usage', trans.__('Show Chat Usage and Cost'), 'usage');
};
