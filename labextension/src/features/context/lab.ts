/** Commands for the context. */

import type { Activate } from '../../lab/lab';

export const activate: Activate = ({ host: { trans }, addAction, addScreen }) => {
  addScreen('hosted-chat:context', trans.__('Show What the Model Sees'), 'context');
  addAction('hosted-chat:compact', trans.__('Compact the Conversation'), async current =>
    (await import('./context')).compactionOf(current).compact()
  );
};
