/** Commands for profiles. */

import type { Activate } from '../../lab/lab';

export const activate: Activate = ({ host: { trans }, addScreen }) => {
  addScreen('hosted-chat:profiles', trans.__('Show Model Profiles'), 'profiles');
  addScreen('hosted-chat:add-profile', trans.__('Add a Model Profile'), 'profile', { add: true });
};
