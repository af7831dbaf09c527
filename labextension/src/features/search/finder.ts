/** Stepping through a search's hits in the open conversation. */

import type { Match } from '../../client/wire.generated';
import { perPanel } from '../../feature';
import { caseless } from '../../state/caseless';
import type { ChatState } from '../../state/chat';
import { useCached } from '../../state/fetching';
import { Store } from '../../state/store';
import { hitsIn, rangeOf } from './marks';

export interface Finding {
  /** Null while the bar is closed. */
  conversationId: string | null;
  text: string;
  /** Where the reader is: at which of a message's hits, of how many. */
  messageId?: string;
  hit: number;
  hits: number;
  /** The leaves of the branch that was active, and of the one that a hit has led to. */
  detour?: { from: string; to: string };
  /** Counts the requests for the keyboard. */
  focus: number;
}

const NOWHERE = { messageId: undefined, hit: 0, hits: 0 };

export const leafOf = ({ conversation }: ChatState) => conversation?.messages.at(-1)?.id;

export const finderOf = perPanel(({ api, chat }) => {
  const finding = new Store<Finding>({ conversationId: null, text: '', ...NOWHERE, focus: 0 });
  const close = () => finding.set({ conversationId: null, detour: undefined, ...NOWHERE });
  chat.subscribe(() => finding.state.conversationId && finding.state.conversationId !== chat.id && close());

  async function goTo(messageId: string, choose: (hits: StaticRange[]) => number) {
    const { text, detour } = finding.state;
    const left = leafOf(chat.state);
    finding.set({ ...NOWHERE, messageId }); // also if it cannot be shown, so that the next step goes past it
    await chat.reveal(messageId, message => {
      const hits = hitsIn(message, text);
      const hit = Math.max(0, choose(hits));
      finding.set({ hit, hits: hits.length });
      return hits[hit] && rangeOf(hits[hit]);
    });
    const to = leafOf(chat.state);
    if (left && to && left !== to) {
      finding.set({ detour: { from: detour && detour.to === left ? detour.from : left, to } });
    }
  }

  function goToBest({ message_id, word }: Match) {
    return goTo(message_id, hits => hits.findIndex(hit => caseless(String(rangeOf(hit))).includes(word)));
  }

  return {
    finding,
    close,
    type: (text: string) => finding.set({ text, ...NOWHERE }),

    async open(text = finding.state.text, best?: Match) {
      finding.set({ conversationId: chat.id, text, ...NOWHERE, focus: finding.state.focus + 1 });
      await (best && goToBest(best));
    },

    /** The first step goes to the best match, and the last hit leads to the first. */
    async step(by: 1 | -1) {
      const { conversationId, text } = finding.state;
      const params = { conversation_id: conversationId!, q: text.trim() };
      const { message_ids, best } = await api.call('GET conversations/{conversation_id}/matches', params);
      const { messageId = '', hit, hits, ...now } = finding.state;
      const at = message_ids.indexOf(messageId);
      if (!best || now.conversationId !== conversationId || now.text !== text) {
        return;
      } else if (at < 0) {
        await goToBest(best);
      } else if (hit + by >= 0 && hit + by < hits) {
        await goTo(messageId, () => hit + by);
      } else {
        await goTo(message_ids.at((at + by) % message_ids.length)!, hits => (by > 0 ? 0 : hits.length - 1));
      }
    }
  };
});

export const useMatches = (conversation_id: string, q: string) =>
  useCached('GET conversations/{conversation_id}/matches', q ? { conversation_id, q } : null);
