/** The memory as the server has it, changes to it, and the facts that it has just learned. */

import { useEffect, useState } from 'react';
import type { MemoryChange, Verdict } from '../../client/wire.generated';
import { perPanel } from '../../feature';
import { useCapabilities, useChat, usePanel, usePerPanel, useStore } from '../../state';
import { useCached } from '../../state/fetching';

export const memoryOf = perPanel(({ api, cache }) => {
  /** Also after a refusal, which may be because it was changed elsewhere. */
  const refresh = () => cache.entry('GET memory').refresh();
  const change = (body: MemoryChange) => api.call('PUT memory', { body }).finally(refresh);
  return {
    change,
    toggle: async () => change({ enabled: !(await api.call('GET memory')).enabled }),
    judge: (body: Verdict) => api.call('POST memory/pending', { body }).finally(refresh)
  };
});

export const useMemoryAllowed = () => useCapabilities()?.allow_memory !== false;

export const useMemory = () => useCached('GET memory', useCapabilities()?.allow_memory ? {} : null);

/** The facts just learned. They are no news once the user sends again, opens another conversation or sees the memory. */
export function useLearned(): [facts: string[], forget: () => void] {
  const { navigation, sender } = usePanel();
  const socket = usePerPanel(({ socket }) => socket);
  const conversationId = useChat(state => state.id);
  const sending = useStore(sender, state => state.sending);
  const reviewing = useStore(navigation, state => state.screens.at(-1)?.name === 'memory');
  const [facts, setFacts] = useState<string[]>([]);
  useEffect(() => socket.on('learned', frame => setFacts(known => [...known, ...frame.facts])), [socket]);
  useEffect(() => setFacts([]), [conversationId, reviewing]);
  useEffect(() => setFacts(known => (sending ? [] : known)), [sending]);
  return [facts, () => setFacts([])];
}
