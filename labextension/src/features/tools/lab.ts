/** The command that opens the Tools panel. */

import type { Activate } from '../../lab/lab';

export const activate: Activate = ({ host: { trans }, addScreen }) => {
  addScreen('hosted-chat:tools', trans.__('Show Chat Tools'), 'tools');
};
