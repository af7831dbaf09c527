/** What a panel's search box holds and what it found. It outlasts the list, so that one can try the next result. */

import type { ListedConversation } from '../../client/wire.generated';
import { perPanel } from '../../feature';
import { usePerPanel, useStore } from '../../state';
import { filterOf } from '../../state/conversations';
import { useList } from '../../state/fetching';
import { Store } from '../../state/store';
import { useKept, useSettled } from '../../ui';
import { finderOf } from './finder';

export const searchOf = perPanel(panel => {
  const { api, chat, navigation } = panel;
  const box = new Store({ text: '' });

  async function open({ id, match }: ListedConversation, search: string) {
    await navigation.open(id);
    if (match && chat.id === id) {
      await finderOf(panel).open(search, match);
    }
  }

  return {
    box,
    open,
    /** Does not wait for the typing to pause. */
    async openFirst() {
      const q = box.state.text.trim();
      const [first] = q ? (await api.call('GET conversations', { q, ...filterOf(panel).state, limit: 1 })).items : [];
      await (first && open(first, q));
    }
  };
});

/** What was found, and the search that it answers. It stays in sight until the next search has its answer. */
export function useFound() {
  const text = useStore(usePerPanel(searchOf).box).text.trim();
  const { tag } = useStore(usePerPanel(filterOf));
  const q = useSettled(text);
  const { data, error, showMore } = useList('GET conversations', text && q ? { q, tag } : null);
  const { items = [], hasMore } = (!error && data) || {};
  return useKept(text ? (data || error ? { q, tag, items, error, hasMore, showMore } : undefined) : false);
}
