/** A panel's latest refusal or remark. It goes once the user has got further, or what it spoke of has changed. */

import { ApiError } from '../client/api';
import { messageOf } from '../errors';
import type { Chat } from './chat';
import type { Panel } from './panel';
import { Store } from './store';

interface Remark {
  kind: 'error' | 'info';
  text: string;
  /** The profile that failed, if one did. */
  profileId?: string;
}

export class Notices extends Store<{ notice: Remark | null }> {
  private stops: (() => void)[] = [];

  constructor(private readonly parts: Pick<Panel, 'chat' | 'socket'>) {
    super({ notice: null });
  }

  show(text: string, kind: Remark['kind'] = 'info', profileId?: string): void {
    const { chat } = this.parts;
    this.clear();
    this.set({ notice: { kind, text, profileId } });
    const then = standingOf(chat);
    if (then && kind === 'error') {
      this.stops.push(chat.subscribe(() => standingOf(chat) !== then && this.clear()));
    }
  }

  /** Shows a remark for as long as a wait lasts. */
  during<T>(wait: Promise<T>, text: string): Promise<T> {
    this.show(text);
    const { notice } = this.state;
    return wait.finally(() => this.state.notice === notice && this.clear());
  }

  clear(): void {
    this.stops.splice(0).forEach(stop => stop());
    this.set({ notice: null });
  }

  /** Attempts what a button does. The notice that stood when it was pressed is out of date once that is done. */
  async press(action: () => unknown): Promise<void> {
    const { notice } = this.state;
    await this.attempt(action);
    if (notice && this.state.notice === notice) {
      this.clear();
    }
  }

  /** Runs an action: a failure is shown instead of thrown. */
  async attempt<T>(action: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await action();
    } catch (error) {
      const refusal = error instanceof ApiError ? error : undefined;
      this.show(messageOf(error), 'error', refusal?.profileId);
      if (refusal?.status === 0) {
        this.stops.push(this.parts.socket.on('open', () => this.clear()));
      }
    }
  }
}

/** Who answers, and how the last turn ended. Another tab or a cell can change either. */
function standingOf({ state: { conversation } }: Chat): string | undefined {
  const ended = conversation?.turns.findLast(({ id }) => id !== conversation.running_turn_id);
  return conversation && JSON.stringify([conversation.profile_id, conversation.model, ended?.id, ended?.error]);
}
