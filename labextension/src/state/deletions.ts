/** Takes out of the browser what was typed for a conversation or a message that another tab or a program deletes. */

import { statusOf } from '../client/api';
import type { Host } from '../host';
import { editsIn, topicsOf } from './draft';
import { Unsent } from './unsent';

export function followDeletions({ api, socket, storage }: Pick<Host, 'api' | 'socket' | 'storage'>): void {
  const unsent = new Unsent(storage, '');

  async function forgetIfGone(topics: string[], conversation_id: string, before?: string): Promise<void> {
    if (topics.some(start => unsent.topics(start).length)) {
      await api
        .call('GET conversations/{conversation_id}', { conversation_id, before, limit: 1 })
        .catch(error => statusOf(error) === 404 && topics.forEach(start => unsent.forgetAll(start)));
    }
  }

  socket.on('changed', ({ what, id }) => {
    if (what === 'deletion' && id) {
      void forgetIfGone(topicsOf(id), id);
      const edits = editsIn(id);
      for (const messageId of new Set(unsent.topics(edits).map(topic => topic.slice(edits.length).split(':')[0]))) {
        void forgetIfGone([edits + messageId], id, messageId);
      }
    }
  });
}
