/** Commands for instructions, personas and templates. */

import type { Activate } from '../../lab/lab';

export const activate: Activate = ({ host: { trans }, addScreen }) => {
  addScreen('hosted-chat:instructions', trans.__('Edit Personal Instructions'), 'instructions');
  addScreen('hosted-chat:prompts', trans.__('Show Personas and Templates'), 'prompts');
};
