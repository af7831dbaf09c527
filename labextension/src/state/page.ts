/** A conversation in the cache: the messages that are loaded, with the events of its running turn applied to them. */

import type { ChatSocket } from '../client/socket';
import type { Page, Turn, TurnEvent } from '../client/wire.generated';
import { Entry, type Listen } from './entry';
import { advance, begin, type LiveTurn } from './live';

export const PAGE_SIZE = 50;
export const LARGEST_PAGE = 1000;
/** How long the server's notice of a change gets to arrive, before the page is fetched without it. */
export const NOTICE_MS = 250;

export interface LivePage {
  conversation: Page;
  /** Changes with every streamed chunk: select it only where it is drawn. */
  live: LiveTurn | null;
}

export class PageEntry extends Entry<LivePage> {
  private unwatch?: () => void;

  constructor(
    private readonly readPage: (limit: number, before?: string) => Promise<Page>,
    listen: Listen,
    private readonly socket: ChatSocket,
    made?: Page
  ) {
    const idle = (conversation: Page) => ({ conversation, live: null });
    super(() => readPage(PAGE_SIZE).then(idle), listen, made && idle(made));
  }

  async loadOlder(limit: number): Promise<void> {
    const before = this.state.data?.conversation.messages[0]?.id;
    const older = await this.readPage(limit, before);
    const { data } = this.state;
    if (data && data.conversation.messages[0]?.id === before) {
      this.set({ data: { ...data, conversation: joined(older, data.conversation) } });
    }
  }

  /** Resolves once a turn that has just been accepted shows. */
  showStart(turn: Turn): Promise<void> {
    return this.catchUp(() => !!this.state.data?.conversation.turns.some(({ id }) => id === turn.id));
  }

  protected accept({ conversation: fresh }: LivePage): void {
    const shown = this.state.data;
    if (shown?.live && shown.live.turn.id === fresh.running_turn_id) {
      // The events own the transcript until the turn ends: a fetch may be ahead of them, or behind.
      const { messages, turns, has_more } = shown.conversation;
      return super.accept({ ...shown, conversation: { ...fresh, messages, turns, has_more } });
    }
    this.unwatch?.();
    const turn = fresh.turns.find(({ id }) => id === fresh.running_turn_id);
    super.accept({
      conversation: shown ? withLoadedHistory(fresh, shown.conversation) : fresh,
      live: turn ? begin(turn) : null
    });
    if (turn && this.followers) {
      this.unwatch = this.socket.watch(turn.id, turn.settled_event, events => this.apply(events));
    }
  }

  protected release(): void {
    super.release();
    this.unwatch?.();
  }

  private apply(events: TurnEvent[]): void {
    let { conversation, live } = this.state.data!;
    if (!live) {
      return;
    }
    for (const event of events) {
      live = advance(live, event);
      if (event.event === 'message' && !conversation.messages.some(({ id }) => id === event.data.id)) {
        conversation = { ...conversation, messages: [...conversation.messages, event.data] };
      } else if (event.event === 'compaction') {
        conversation = { ...conversation, context: event.data };
      }
    }
    this.set({ data: { conversation, live } });
    if (events.some(({ event }) => event === 'done')) {
      // No event carries the new totals, nor the branch that a failed Regenerate goes back to.
      void this.catchUp(() => this.state.data?.live?.turn.id !== live.turn.id);
    }
  }

  /** The server announces a turn's start and its end, and each notice brings a fetch. Only a lost one is made good. */
  private async catchUp(shows: () => boolean): Promise<void> {
    await this.until(shows, NOTICE_MS);
    if (!shows()) {
      await this.settled;
    }
    if (!shows() && this.followers) {
      await this.refresh();
    }
  }
}

/** Keeps the older pages that the reader has loaded, if the fresh page still continues them. */
function withLoadedHistory(fresh: Page, shown: Page): Page {
  const joint = shown.messages.findIndex(({ id }) => id === fresh.messages[0]?.parent_id);
  const messages = shown.messages.slice(0, joint + 1);
  const used = new Set(messages.flatMap(({ id, turn_id }) => [id, turn_id]));
  // The messages may begin inside a reply, all of whose turns belong to it.
  shown.turns.forEach(turn => used.has(turn.id) && used.add(turn.message_id));
  const turns = shown.turns.filter(turn => used.has(turn.message_id));
  return joint < 0 ? fresh : joined({ ...shown, messages, turns }, fresh);
}

function joined(older: Page, newer: Page): Page {
  const turns = [...new Map([...older.turns, ...newer.turns].map(turn => [turn.id, turn])).values()];
  turns.sort((one, other) => one.created_at - other.created_at);
  return { ...newer, messages: [...older.messages, ...newer.messages], turns, has_more: older.has_more };
}
