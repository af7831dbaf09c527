/** Saves each setting as it is changed, and holds on to what was typed until the server has it. */

import { messageOf } from '../../errors';
import type { Chat, Settings } from '../../state/chat';
import type { Notices } from '../../state/notices';
import { Store } from '../../state/store';

type Name = keyof Settings;

interface Edit {
  /** As it is typed; a switch or a choice has none. */
  text?: string;
  value: unknown;
  /** Why it cannot be saved. */
  mistake?: string;
  /** Shown under the field, once the user has left it. */
  error?: string;
}

export type Edits = Partial<Record<Name, Edit>>;

export class Editing extends Store<{ edits: Edits; saved: boolean }> {
  private queue = Promise.resolve();

  constructor(
    private readonly chat: Chat,
    private readonly notices: Notices,
    edits: Edits = {}
  ) {
    super({ edits, saved: false });
  }

  /** The texts that the server does not have, if there are any. */
  get typed(): Edits | undefined {
    const typed = Object.entries(this.state.edits).filter(([, edit]) => edit.text !== undefined);
    return typed.length ? Object.fromEntries(typed) : undefined;
  }

  hold(name: Name, edit: Edit): void {
    this.set({ edits: { ...this.state.edits, [name]: edit }, saved: false });
  }

  choose<N extends Name>(name: N, value: Settings[N]): void {
    this.hold(name, { value });
    void this.save(name);
  }

  /** One at a time, so that the last change is the one that stays. */
  save(name: Name): Promise<void> {
    return (this.queue = this.queue.then(() => this.send(name)));
  }

  /** Says whether nothing is left unsaved. */
  async saveAll(): Promise<boolean> {
    await Promise.all(Object.keys(this.state.edits).map(name => this.save(name as Name)));
    return Object.keys(this.state.edits).length === 0;
  }

  private async send(name: Name): Promise<void> {
    const edit = this.state.edits[name];
    if (!edit) {
      return;
    }
    const error = edit.mistake ?? (await this.chat.update({ [name]: edit.value }).then(() => undefined, messageOf));
    const edits = { ...this.state.edits };
    if (edits[name] !== edit) {
      return;
    }
    if (error && edit.text !== undefined) {
      edits[name] = { ...edit, error };
    } else {
      delete edits[name];
      if (error) {
        this.notices.show(error, 'error');
      }
    }
    this.set({ edits, saved: !error && Object.keys(edits).length === 0 });
  }
}
