/** The arena's rounds: asking two profiles, following both replies, and voting. */

import { useEffect, useState } from 'react';
import type { Arena, Ballot, Profile, Turn, TurnEvent } from '../../client/wire.generated';
import { perPanel } from '../../feature';
import { useChat, usePerPanel } from '../../state';
import { requestFor } from '../../state/draft';
import { useCached } from '../../state/fetching';
import { type Part, partsOf, textOf } from '../../state/rows';

export type ArenaTurn = Turn & { arena: Arena };
export type Words = Record<'text' | 'reasoning', string>;

const NO_WORDS: Words = { text: '', reasoning: '' };

export const isArena = (turn: Turn): turn is ArenaTurn => !!turn.arena;

export const arenaOf = perPanel(({ api, chat, draft, sender }) => {
  let asking = false;
  return {
    /** Puts the draft to both. */
    async ask(profile_id: string, rival_profile_id: string) {
      const { text, attachments, edit } = draft.state;
      if (asking || chat.running || !text.trim()) {
        return;
      }
      asking = true;
      try {
        if (!chat.id) {
          await chat.update({ profile_id });
        }
        const clear = draft.clearLater();
        const edited = edit && { parent_id: edit.parentId, ...requestFor(attachments) };
        await sender.startTurn({ text, profile_id, rival_profile_id, ...edited });
        clear();
      } finally {
        asking = false;
      }
    },

    async vote(turn_id: string, body: Ballot) {
      await api.call('PUT turns/{turn_id}/vote', { turn_id, body });
      await chat.refresh();
    }
  };
});

/** What a provided profile or a header holds is not shown here, so the server has the last word. */
export function isSameModel(one: Profile, other: Profile): boolean {
  const askedFor = ({
    id,
    provided,
    header_names,
    protocol,
    base_url,
    model,
    parameters,
    max_output_tokens
  }: Profile) =>
    JSON.stringify([model, provided || header_names.length ? id : [protocol, base_url, parameters, max_output_tokens]]);
  return askedFor(one) === askedFor(other);
}

/** The side whose reply the next message follows, or -1. */
export function useSideOnBranch({ arena }: ArenaTurn): number {
  return useChat(({ conversation }) =>
    arena.sides.findIndex(side => conversation?.messages.some(({ id }) => id === side.message_id))
  );
}

export const useScores = () => useCached('GET arena');

/** What both sides have written: as it streams, and then as it is stored. */
export function useReplies({ id, ended_at }: ArenaTurn) {
  const socket = usePerPanel(({ socket }) => socket);
  const [streamed, setStreamed] = useState([NO_WORDS, NO_WORDS]);
  useEffect(() => {
    let sides = [NO_WORDS, NO_WORDS];
    return ended_at ? undefined : socket.watch(id, 0, events => setStreamed((sides = events.reduce(withEvent, sides))));
  }, [socket, id, ended_at]);
  const { data, error } = useCached('GET turns/{turn_id}/arena', ended_at ? { turn_id: id } : null);
  const stored = data?.sides.map(message => message?.parts ?? []);
  const sources = partsOf(stored?.find(parts => parts.length) ?? [], 'source');
  return { sides: stored?.map(wordsOf) ?? streamed, sources, error };
}

function withEvent(sides: Words[], { event, data }: TurnEvent): Words[] {
  if (event === 'discard' || (event === 'rival' && data.type === 'discard')) {
    return sides.with(event === 'rival' ? 1 : 0, NO_WORDS);
  }
  if (event !== 'rival' && event !== 'delta' && event !== 'reasoning') {
    return sides;
  }
  const [side, kind] = event === 'rival' ? [1, data.type] : [0, event];
  const field = kind === 'delta' ? 'text' : 'reasoning';
  return sides.with(side, { ...sides[side], [field]: sides[side][field] + data.text });
}

function wordsOf(parts: Part[]): Words {
  const reasoning = partsOf(parts, 'reasoning').map(({ text }) => text);
  return { text: textOf(parts), reasoning: reasoning.join('\n\n') };
}
