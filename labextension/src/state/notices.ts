/** A panel's latest refusal or remark. */

import { messageOf } from '../errors';
import { Store } from './store';

type Kind = 'error' | 'info';

export class Notices extends Store<{ notice: { kind: Kind; text: string } | null }> {
  constructor() {
    super({ notice: null });
  }

  show(text: string, kind: Kind = 'info'): void {
    this.set({ notice: { kind, text } });
  }

  clear(): void {
    this.set({ notice: null });
  }

  /** Runs an action for a click: a failure is shown instead of thrown. */
  async attempt<T>(action: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await action();
    } catch (error) {
      this.show(messageOf(error), 'error');
    }
  }
}
