/** Where a panel is: in which conversation, and under which screens. */

import type { Page } from '../client/wire.generated';
import type { PlainJson } from '../host';
import type { Panel } from './panel';
import { Store } from './store';

/** The last of the `screens` covers the chat. `list` is built in. */
export class Navigation extends Store<{ screens: { name: string; args: PlainJson }[] }> {
  constructor(private readonly parts: Pick<Panel, 'chat' | 'draft' | 'notices' | 'storage' | 'options'>) {
    super({ screens: [] });
    const { chat, storage, options } = parts;
    const { name, conversationId = name && storage.recall(`open:${name}`) } = options;
    chat.subscribe(() => chat.state.gone && void this.take(null));
    void this.take(conversationId || null);
    if (name) {
      this.keepSwitches(`switches:${options.id ?? name}`);
    }
  }

  /** Shows a conversation, perhaps at one message on any branch; null begins a new chat. */
  async open(id: string | null, messageId?: string): Promise<void> {
    const { chat } = this.parts;
    this.go([]);
    if (id !== chat.id || !chat.state.conversation) {
      await this.take(id);
    }
    if (messageId) {
      await chat.reveal(messageId);
    }
  }

  /** The chat has become this conversation, and its draft goes along. */
  begin(made: Page): void {
    this.parts.draft.moveTo(made.id);
    void this.enter(made.id, made);
  }

  show(name: string, args: PlainJson = {}): void {
    this.go([...this.state.screens.filter(screen => screen.name !== name), { name, args }]);
  }

  back(): void {
    this.go(this.state.screens.slice(0, -1));
  }

  /** Unlike the other moves, this one keeps the notice. */
  showChat(): void {
    this.set({ screens: [] });
  }

  /**
   * A tool that was turned off before the first message must not be back after a reload. No other setting is kept:
   * prompts are private, and leave to run tools unasked must not reach another browser tab or the next user.
   */
  private keepSwitches(key: string): void {
    const { chat, storage } = this.parts;
    if (!chat.id) {
      chat.set({ pending: JSON.parse(storage.recall(key) ?? '{}') });
    }
    const switches = () => {
      const { disabled_servers, disabled_tools, web_search, web_fetch } = chat.state.pending;
      return JSON.stringify({ disabled_servers, disabled_tools, web_search, web_fetch });
    };
    let kept = switches();
    chat.subscribe(() => {
      if (kept !== switches()) {
        kept = switches();
        storage.remember(key, kept === '{}' ? null : kept);
      }
    });
  }

  private go(screens: Navigation['state']['screens']): void {
    this.set({ screens });
    this.parts.notices.clear();
  }

  private take(id: string | null): Promise<void> {
    this.parts.draft.switchTo(id ?? `new:${this.parts.options.name ?? ''}`);
    return this.enter(id);
  }

  private enter(id: string | null, made?: Page): Promise<void> {
    const { chat, storage, options } = this.parts;
    if (options.name) {
      storage.remember(`open:${options.name}`, id);
    }
    return chat.show(id, made);
  }
}
