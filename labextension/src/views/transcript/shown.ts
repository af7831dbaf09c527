/** The chat that a transcript shows: the panel's own, or an archive. */

import { createContext, useContext } from 'react';
import { usePanel } from '../../state';
import type { Chat } from '../../state/chat';
import type { Sender } from '../../state/sender';

export const ArchiveContext = createContext<Chat | null>(null);

export function useShownChat(): Chat {
  const { chat } = usePanel();
  return useContext(ArchiveContext) ?? chat;
}

/** For a button that its turn removes: the keyboard goes on in the input. */
export function useStartTurn(): Sender['startTurn'] {
  const { draft, sender } = usePanel();
  return request => {
    draft.focus();
    return sender.startTurn(request);
  };
}
