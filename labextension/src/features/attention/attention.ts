/** Keeps track of the turns that have ended, or wait for approval, and that the user has not seen so. */

import type { Standing } from '../../client/wire.generated';
import type { Host } from '../../host';
import { Entry } from '../../state/entry';
import type { KeptList } from '../../state/storage';
import { Store } from '../../state/store';

type Parts = Pick<Host, 'api' | 'socket' | 'storage'>;

const MOST_AWAITED = 100;

/** One for each thing that there is to tell of a turn: its end, and each of its waits. */
export const keyOf = ({ id, settled_event }: Standing) => `${id} ${settled_event}`;

const turnIn = (item: string) => item.split(' ')[0];

/** The end of a turn that this browser never showed is no news: a program asked for it, and has the reply. */
export class Attention extends Store<{ unseen: Standing[] }> {
  /** The ids of turns, and the keys of their waits that were seen. All browser tabs share it, and it outlives them. */
  private readonly awaited: KeptList;
  /** Each names the conversation or the turn that something in sight shows. */
  private readonly sights = new Set<{ id: string }>();
  private standings?: Entry<Standing[]>;

  constructor(private readonly parts: Parts) {
    super({ unseen: [] });
    this.awaited = parts.storage.list('awaited-turns');
    this.awaited.subscribe(() => this.review());
  }

  /** The server opens its database at the first request, so a page that has no use for the chat asks nothing. */
  resume(): void {
    if (this.ids().length) {
      this.follow();
    }
  }

  follow(): void {
    if (!this.standings) {
      this.standings = new Entry(
        () => this.read(),
        stale => this.listen(stale)
      );
      this.standings.subscribe(() => this.review());
      this.standings.follow();
    }
  }

  await(turnId: string): void {
    this.awaited.add(turnId);
    this.follow();
  }

  /** That conversation or turn is in sight, until the returned function is called. */
  look(id: string): () => void {
    const sight = { id };
    this.sights.add(sight);
    this.review();
    return () => void this.sights.delete(sight);
  }

  saw(standing: Standing): void {
    return standing.status === 'waiting' ? this.awaited.add(keyOf(standing)) : this.forget(standing.id);
  }

  forget(turnId: string): void {
    this.awaited.state.items.filter(item => turnIn(item) === turnId).forEach(item => this.awaited.remove(item));
  }

  private ids(): string[] {
    return [...new Set(this.awaited.state.items.map(turnIn))];
  }

  private async read(): Promise<Standing[]> {
    const ids = this.ids().slice(-MOST_AWAITED);
    const { items } = await this.parts.api.call('GET turns/standings', { ids: ids.join() });
    ids.filter(id => !items.some(one => one.id === id)).forEach(deleted => this.forget(deleted));
    return items;
  }

  private listen(stale: () => void): () => void {
    const { socket } = this.parts;
    const known = (id: string) => this.standings?.state.data?.some(one => one.id === id);
    const stops = [
      socket.on('open', stale),
      socket.on('changed', ({ what }) => {
        const concerned = this.ids().length || this.state.unseen.length;
        return (what === 'approval' || (what === 'conversation' && concerned)) && stale();
      }),
      // A quick turn has ended before it is awaited, and no notice follows.
      this.awaited.subscribe(() => this.ids().every(known) || stale())
    ];
    return () => stops.forEach(stop => stop());
  }

  private review(): void {
    const news = (this.standings?.state.data ?? []).filter(one =>
      one.status === 'waiting' ? !this.awaited.has(keyOf(one)) : one.status !== 'running' && this.ids().includes(one.id)
    );
    const inSight = (one: Standing) => [...this.sights].some(({ id }) => id === one.id || id === one.conversation_id);
    const seen = news.find(one => one.status === 'stopped' || inSight(one));
    if (seen) {
      this.saw(seen); // which reviews the rest
    } else {
      this.set({ unseen: news });
    }
  }
}

const attentions = new WeakMap<Parts['storage'], Attention>();

/** The page's own, for its host or any of its panels. */
export function attentionOf({ api, socket, storage }: Parts): Attention {
  if (!attentions.has(storage)) {
    attentions.set(storage, new Attention({ api, socket, storage }));
  }
  return attentions.get(storage)!;
}
