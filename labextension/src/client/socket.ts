/** The page's one WebSocket. It opens on first use, reconnects, and resumes each watched turn where it left off. */

import type { Connection } from './api';
import type { ClientFrame, FrameChanged, ServerFrame, TurnEvent } from './wire.generated';

const HEARTBEAT_MS = 15_000;
const LONGEST_PAUSE_MS = 5_000;

/** What a `changed` frame can be about. */
export type Topic = FrameChanged['what'];

/** A frame from the server, or the socket's own opening or closing. */
type News = ServerFrame | { type: 'open' } | { type: 'close' };
type Watcher = (events: TurnEvent[]) => void;

interface Watch {
  after: number;
  /** The server keeps one watch per turn, so a second panel catches up from here. */
  seen: TurnEvent[];
  watchers: Set<Watcher>;
}

export class ChatSocket {
  private socket: WebSocket | null = null;
  private failures = 0;
  private readonly watches = new Map<string, Watch>();
  private readonly listeners = new Set<(news: News) => void>();

  constructor(private readonly connection: Connection) {}

  get connected(): boolean {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  /** Listens for news of one type. Returns the clean-up. */
  on<Type extends News['type']>(type: Type, listener: (news: Extract<News, { type: Type }>) => void): () => void {
    const filtered = (news: News) => news.type === type && listener(news as Extract<News, { type: Type }>);
    this.listeners.add(filtered);
    this.connect();
    return () => void this.listeners.delete(filtered);
  }

  watch(turnId: string, after: number, watcher: Watcher): () => void {
    const watch = this.watches.get(turnId) ?? { after, seen: [], watchers: new Set() };
    if (!this.watches.has(turnId)) {
      this.watches.set(turnId, watch);
      this.resume(turnId);
    }
    const onward: Watcher = events => watcher(events.filter(({ id, event }) => id > after || event === 'done'));
    watch.watchers.add(onward);
    onward(watch.seen);
    this.connect();
    return () => {
      if (watch.watchers.delete(onward) && !watch.watchers.size) {
        this.watches.delete(turnId);
        this.send({ type: 'unwatch', turn_id: turnId });
      }
    };
  }

  private connect(): void {
    if (this.socket) {
      return;
    }
    const socket = (this.socket = this.connection.openSocket());
    let heard = true;
    const lose = () => {
      clearInterval(heartbeat);
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
      this.emit({ type: 'close' });
      const pause = Math.min(LONGEST_PAUSE_MS, 250 * 2 ** this.failures++);
      setTimeout(() => {
        this.socket = null;
        this.connect();
      }, pause);
    };
    // A proxy or a sleeping laptop can drop the connection without closing it.
    const heartbeat = setInterval(() => {
      if (!heard) {
        return lose();
      }
      heard = false;
      this.send({ type: 'ping' });
    }, HEARTBEAT_MS);
    socket.onclose = lose;
    socket.onopen = () => {
      this.failures = 0;
      this.watches.forEach((_, turnId) => this.resume(turnId));
      this.emit({ type: 'open' });
    };
    socket.onmessage = ({ data }) => {
      heard = true;
      const frame: ServerFrame = JSON.parse(data);
      if (frame.type === 'events') {
        this.deliver(frame.turn_id, frame.events);
      } else if (frame.type === 'error' && frame.turn_id) {
        // The database may be back soon. If the turn is gone for good, its watchers will have left by then.
        setTimeout(() => this.resume(frame.turn_id!), LONGEST_PAUSE_MS);
      }
      this.emit(frame);
    };
  }

  private resume(turnId: string): void {
    const watch = this.watches.get(turnId);
    if (watch) {
      this.send({ type: 'watch', turn_id: turnId, after: watch.after });
    }
  }

  private deliver(turnId: string, events: TurnEvent[]): void {
    const watch = this.watches.get(turnId);
    if (!watch) {
      return;
    }
    const fresh = events.filter(({ id, event }) => id > watch.after || event === 'done');
    for (const event of fresh) {
      watch.seen.push(event);
      watch.after = Math.max(watch.after, event.id);
    }
    [...watch.watchers].forEach(watcher => watcher(fresh));
  }

  /** It is dropped if the socket is not open. */
  send(frame: ClientFrame): void {
    if (this.connected) {
      this.socket!.send(JSON.stringify(frame));
    }
  }

  private emit(news: News): void {
    [...this.listeners].forEach(listener => listener(news));
  }
}
