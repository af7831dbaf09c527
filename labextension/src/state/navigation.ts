/** Where a panel is: in which conversation, and under which screens. */

import type { Page } from '../client/wire.generated';
import type { PlainJson } from '../host';
import type { Panel } from './panel';
import { Store } from './store';

/** The last of the `screens` covers the chat. `list` is built in. */
export class Navigation extends Store<{ screens: { name: string; args: PlainJson }[] }> {
  constructor(
    private readonly parts: Pick<Panel, 'trans' | 'chat' | 'draft' | 'unsent' | 'notices' | 'storage' | 'options'>
  ) {
    super({ screens: [] });
    const { chat, unsent, storage, options } = parts;
    const {
      name,
      conversationId = name && (unsent.read<string>(`open:${unsent.place}`) ?? storage.recall(`open:${name}`))
    } = options;
    chat.subscribe(() => chat.state.gone && this.giveWay());
    void this.take(conversationId || null);
    this.set({ screens: unsent.read(this.reopened) ?? [] });
    this.subscribe(() => this.stay(false));
  }

  /** Shows a conversation, perhaps at one message on any branch; null begins a new chat. */
  async open(id: string | null, messageId?: string): Promise<void> {
    const { chat, draft } = this.parts;
    if (!id && !chat.id && !this.state.screens.length && !draft.state.text) {
      chat.choose({}); // there is nothing else that a new chat could be asked for
    }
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
    this.parts.chat.choose({});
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

  /** While a form holds unsaved changes, and until the next move, a reload comes back to it. */
  stay(unsaved: boolean): void {
    this.parts.unsent.write(this.reopened, unsaved ? this.state.screens : undefined, 'tab');
  }

  private get reopened(): string {
    return `screens:${this.parts.unsent.place}`;
  }

  /** The conversation was deleted or archived. */
  private giveWay(): void {
    const { trans, draft, notices } = this.parts;
    const { text, attachments } = draft.rescue();
    void this.take(null);
    if (text || attachments.length) {
      draft.append(text);
      attachments.forEach(one => draft.attach(one));
      notices.show(
        trans.__('The conversation was deleted or archived. What you had not yet sent is in this new chat.')
      );
    }
  }

  private go(screens: Navigation['state']['screens']): void {
    this.set({ screens });
    this.parts.notices.clear();
  }

  private async take(id: string | null): Promise<void> {
    const { chat, draft } = this.parts;
    draft.switchTo(id);
    await this.enter(id);
    const { edit, dropped } = draft.state;
    if (edit && dropped.length) {
      await chat.loadBackTo(edit.messageId);
      chat.state.conversation?.messages.forEach(message => draft.completeEdit(message));
    }
  }

  private enter(id: string | null, made?: Page): Promise<void> {
    const { chat, unsent, storage, options } = this.parts;
    if (options.name) {
      unsent.write(`open:${unsent.place}`, id ?? '', 'tab'); // another browser tab may open another
      storage.remember(`open:${options.name}`, id);
    }
    return chat.show(id, made);
  }
}
