/** The paths that a conversation draws on: browsing for them, changing them, and how far their indexing is. */

import { perPanel } from '../../feature';
import { useCached } from '../../state/fetching';
import { renamed, renames } from './renames';

const MOST_PATHS = 50;

export const knowledgeOf = perPanel(({ api, trans, chat }) => {
  let queue = Promise.resolve();

  /** One at a time, since each replaces the whole list. */
  function change(next: (attached: string[]) => string[] | Promise<string[]>): Promise<void> {
    const { id } = chat;
    const run = async () => {
      await chat.refresh(); // a panel that has only just opened does not know its list yet
      const knowledge = await next(chat.settings.knowledge ?? []);
      if (chat.id === id) {
        await chat.update({ knowledge });
      }
    };
    return (queue = queue.then(run, run));
  }

  return {
    /** Asking for a path's status refuses one that must stay out, and starts the indexing of any other. */
    attach: (paths: string[]) =>
      change(async attached => {
        const all = [...new Set([...attached, ...paths])];
        if (all.length > MOST_PATHS) {
          throw new Error(
            trans.__('A conversation takes up to %1 files and folders. Attach their folder.', MOST_PATHS)
          );
        }
        await Promise.all(paths.map(path => api.call('GET knowledge', { path })));
        return all;
      }),
    detach: (path: string) => change(attached => attached.filter(other => other !== path)),
    /** Returns the clean-up. */
    followRenames: () => renames.subscribe(() => !chat.id && void change(attached => attached.map(renamed)))
  };
});

export const useIndexing = (path: string) => useCached('GET knowledge', { path });

export const useFolder = (path: string, q: string) => useCached('GET knowledge/files', { path, q });
