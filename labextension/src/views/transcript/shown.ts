/** The chat that a transcript shows: the panel's own, or an archive. */

import { createContext, useContext } from 'react';
import { usePanel } from '../../state';
import type { Chat } from '../../state/chat';

export const ArchiveContext = createContext<Chat | null>(null);

export function useShownChat(): Chat {
  const { chat } = usePanel();
  return useContext(ArchiveContext) ?? chat;
}
