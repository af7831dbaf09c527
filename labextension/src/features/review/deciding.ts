/** The requests of a review, which the chat and the notebook's marks share. */
import type { CellChange } from '../../client/wire.generated';
import type { Host } from '../../host';
import { Entry } from '../../state/entry';

export const REVIEW_SCREEN = 'review';

/** Changes that are fetched again whenever one of these turns, or any if none is named, makes or loses one. */
export function followed(socket: Host['socket'], read: () => Promise<CellChange[]>, turnIds?: string[]) {
  return new Entry(read, stale => {
    const stops = [
      socket.on('open', stale),
      socket.on('changed', ({ what, id }) => {
        const concerned = turnIds ? what === 'review' && (!id || turnIds.includes(id)) : ENDING_MARKS.includes(what);
        return concerned && stale();
      })
    ];
    return () => stops.forEach(stop => stop());
  });
}

const ENDING_MARKS = ['review', 'deletion', 'archives'];

export async function changesOf(api: Host['api'], turn_id: string): Promise<CellChange[]> {
  return (await api.call('GET turns/{turn_id}/changes', { turn_id })).items;
}

/** Returns the ids of the cells that an undo left. The latest turn goes first, since it built on the others. */
export async function decide(api: Host['api'], action: 'keep' | 'undo', changes: CellChange[]): Promise<string[]> {
  const groups = new Map<string, CellChange[]>();
  for (const change of changes) {
    const key = `${change.turn_id} ${change.path}`;
    groups.set(key, [...(groups.get(key) ?? []), change]);
  }
  const left = [];
  for (const group of [...groups.values()].reverse()) {
    const [{ turn_id, path }] = group;
    const body = { path, cell_ids: group.map(({ cell_id }) => cell_id) };
    left.push(...((await api.call(`POST turns/{turn_id}/${action}`, { turn_id, body }))?.kept ?? []));
  }
  return left;
}
