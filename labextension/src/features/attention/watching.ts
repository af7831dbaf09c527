/** What a panel tells the page's attention: the turns that it has started or shown, and what it has in sight. */

import { perPanel } from '../../feature';
import { attentionOf } from './attention';
import { whileInSight } from './sight';

export const watchingOf = perPanel(({ api, socket, storage, chat, sender }) => {
  const attention = attentionOf({ api, socket, storage });
  const told = new Set<string>();
  return {
    /** Returns the clean-up, as `watch` does. */
    awaitTurns() {
      const tell = () => {
        for (const id of [...chat.watched].filter(id => !told.has(id))) {
          told.add(id);
          attention.await(id);
        }
      };
      const stops = [chat.subscribe(tell), sender.subscribe(tell)];
      attention.follow();
      tell();
      return () => stops.forEach(stop => stop());
    },

    watch: (node: Element, conversationId: string) =>
      whileInSight(node, () => {
        // The user may see the end and leave before the attention's own request is answered.
        const noteEnd = () => {
          const turn = chat.state.live?.turn ?? chat.state.conversation?.turns.at(-1);
          return turn?.ended_at && attention.forget(turn.id);
        };
        const stops = [chat.subscribe(noteEnd), sender.subscribe(noteEnd), attention.look(conversationId)];
        noteEnd();
        return () => stops.forEach(stop => stop());
      })
  };
});
