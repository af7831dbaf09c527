/** The arena's command. */

import { newId } from '../../ids';
import type { Activate } from '../../lab/lab';

export const activate: Activate = ({ host: { trans, openTab }, addCommand }) => {
  addCommand('hosted-chat:arena', {
    label: trans.__('Compare Two Models in the Arena'),
    execute: ({ conversationId = null }) =>
      openTab?.({
        id: newId(),
        title: trans.__('Arena'),
        view: 'arena',
        conversationId: conversationId as string | null
      })
  });
};
