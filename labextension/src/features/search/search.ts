/** What a panel's search box holds and what it found. It outlasts the list, so that one can try the next result. */

import type { ListedConversation, Stretch } from '../../client/wire.generated';
import { perPanel } from '../../feature';
import { usePerPanel } from '../../state';
import { useEntry } from '../../state/fetching';
import type { ListEntry } from '../../state/list';
import { Store } from '../../state/store';
import { useKept, useSettled } from '../../ui';

export const searchOf = perPanel(({ api, cache, navigation }) => {
  const box = new Store({ text: '' });
  let last: { q: string; results: ListEntry<ListedConversation> } | undefined;
  return {
    box,
    resultsFor(q: string) {
      last = last?.q === q ? last : { q, results: cache.list('GET conversations', { q }) };
      return last.results;
    },
    open: ({ id, match }: ListedConversation) => navigation.open(id, match?.message_id),
    /** Does not wait for the typing to pause. */
    async first(): Promise<ListedConversation | undefined> {
      const q = box.state.text.trim();
      return q ? (await api.call('GET conversations', { q, limit: 1 })).items[0] : undefined;
    }
  };
});

/** What was found, and the search that it answers. It stays in sight until the next search has its answer. */
export function useFound(text: string) {
  const { resultsFor } = usePerPanel(searchOf);
  const q = useSettled(text);
  const results = text && q ? resultsFor(q) : null;
  const { data, error } = useEntry(results);
  const { items = [], hasMore } = (!error && data) || {};
  const found = results && (data || error) ? { q, items, error, hasMore, showMore: results.showMore } : undefined;
  return useKept(text ? found : false);
}

/** A title, cut where the search's words begin and end. The server does the same for snippets. */
export function marked(title: string, search: string): Stretch[] {
  const words = search.split(/\s+/).sort((a, b) => b.length - a.length);
  const pattern = new RegExp(`(${words.map(word => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|')})`, 'iu');
  return title.split(pattern).map((text, index) => ({ text, hit: index % 2 === 1 }));
}
