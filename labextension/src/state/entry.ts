/** One answer in the cache. While it is followed, it is fetched again when it goes stale or a fetch has failed. */

import { isPassing, statusOf } from '../client/api';
import { messageOf } from '../errors';
import { Store } from './store';

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 30_000;

export interface Fetched<Data> {
  /** The last answer. It stays when a later fetch fails. */
  data?: Data;
  error?: string;
  /** The HTTP status that came with the error. */
  status?: number;
}

/** Calls back whenever the answer goes stale. Returns the clean-up. */
export type Listen = (stale: () => void) => () => void;

export class Entry<Data> extends Store<Fetched<Data>> {
  /** Resolves when no fetch is under way. */
  settled = Promise.resolve();
  protected followers = 0;
  /** Its data was handed to it, so the first follower need not fetch. */
  private given: boolean;
  private fetches = 0;
  private failures = 0;
  private retry?: ReturnType<typeof setTimeout>;
  private stopListening?: () => void;

  /** Without `listen`, it is asked once: for a request that the server must not get unbidden. */
  constructor(
    private readonly read: () => Promise<Data>,
    private readonly listen?: Listen,
    data?: Data
  ) {
    super({ data });
    this.given = !!data;
  }

  /** Keeps it fresh until the returned function is called. */
  follow(): () => void {
    if (this.followers++ === 0) {
      this.stopListening = this.listen?.(this.refresh);
      if (!this.given) {
        void this.refresh();
      }
      this.given = false;
    }
    return () => {
      if (--this.followers === 0) {
        this.release();
      }
    };
  }

  /** Resolves once the state is at least as new as this call. A failure goes into the state. */
  refresh = (): Promise<void> => (this.settled = this.fetch());

  protected accept(data: Data): void {
    this.set({ data, error: undefined, status: undefined });
  }

  protected release(): void {
    clearTimeout(this.retry);
    this.stopListening?.();
  }

  private async fetch(): Promise<void> {
    clearTimeout(this.retry);
    const number = ++this.fetches;
    const [outcome] = await Promise.allSettled([this.read()]);
    if (number !== this.fetches) {
      return this.settled;
    }
    if (outcome.status === 'fulfilled') {
      this.failures = 0;
      return this.accept(outcome.value);
    }
    if (this.listen && this.followers && isPassing(outcome.reason)) {
      this.retry = setTimeout(this.refresh, Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** this.failures++));
    }
    this.set({ error: messageOf(outcome.reason), status: statusOf(outcome.reason) });
  }
}
