/** Commands for the memory. */

import type { Activate } from '../../lab/lab';

export const activate: Activate = ({ host: { trans }, addAction, addScreen }) => {
  addScreen('hosted-chat:memory', trans.__('Show Chat Memory'), 'memory');
  addAction('hosted-chat:toggle-memory', trans.__('Turn Chat Memory On or Off'), async current => {
    current.navigation.show('memory');
    await (await import('./memory')).memoryOf(current).toggle();
  });
};
