/**
 * What the user has typed or chosen in one panel, and the server does not have yet. It outlives a reload.
 *
 * Each panel of each browser tab has its own. What a closed one leaves goes to the next that asks for its topic.
 */

import type { BrowserStorage, Shelf } from './storage';

/** Whether a value ends with the page, since it is never stored, or with the browser tab, or has a copy for the next. */
type Life = 'page' | 'tab' | 'lasting';

/** Between a key's topic, panel and browser tab. No topic holds it, and a key that ends with it is nobody's. */
const BY = '\n';
/** Browsers give a tab 5 million characters. The rest stays free for what is typed. */
const ROOM = 4_000_000;

export class Unsent {
  /** What the browser has no room for must still be typed and sent. */
  private readonly unstored = new Map<string, unknown>();

  constructor(
    private readonly storage: BrowserStorage,
    readonly place: string
  ) {}

  read<T>(topic: string): T | undefined {
    if (this.unstored.has(topic)) {
      return this.unstored.get(topic) as T;
    }
    const own = this.storage.ofTab.recall(this.keyOf(topic));
    return own ? JSON.parse(own) : (this.inherit(topic) as T);
  }

  /** Undefined removes it. */
  write(topic: string, value: unknown, life: Life = 'lasting'): void {
    const { storage } = this;
    const key = this.keyOf(topic);
    const json = value === undefined ? null : JSON.stringify(value);
    this.unstored.delete(topic);
    const copied = storage.remember(key + BY + storage.tab, life === 'lasting' ? json : null);
    storage.ofTab.remember(key, null);
    const storable = json && (life === 'lasting' || (life === 'tab' && storage.ofTab.size + json.length <= ROOM));
    if (json && !(storable && storage.ofTab.remember(key, json) && copied)) {
      this.unstored.set(topic, value);
    }
  }

  /** The browser did not take all of it, so it may end with the page. */
  isHeld(topic: string): boolean {
    return this.unstored.has(topic);
  }

  /** Those stored that begin so, whichever panel has them. */
  topics(start: string): string[] {
    return [...this.storage.keys(start), ...this.storage.ofTab.keys(start)].map(key => key.split(BY)[0]);
  }

  /** Every topic that begins so, whichever panel has it. */
  forgetAll(start: string): void {
    this.unstored.forEach((_, topic) => topic.startsWith(start) && this.unstored.delete(topic));
    this.storage.forgetAll(start);
    this.storage.ofTab.forgetAll(start);
  }

  /** The panel closes for good. */
  leave(): void {
    const { storage } = this;
    const ending = this.keyOf('');
    const giveUp = (shelf: Shelf, own: string) =>
      shelf.keys().forEach(key => key.endsWith(own) && shelf.rename(key, key.slice(0, -own.length) + ending + BY));
    giveUp(storage.ofTab, ending);
    giveUp(storage, ending + BY + storage.tab);
  }

  private keyOf(topic: string): string {
    return topic + BY + this.place;
  }

  private inherit(topic: string): unknown {
    const { storage } = this;
    const left = [...storage.keys(topic), ...storage.ofTab.keys(topic).filter(key => key.endsWith(BY))].filter(key => {
      const [its, , tab] = key.split(BY);
      return its === topic && !storage.isOpen(tab);
    });
    const key = left.find(one => one.startsWith(this.keyOf(topic) + BY)) ?? left[0];
    if (!key) {
      return undefined;
    }
    const spare = storage.recall(key);
    // Version 0.1 kept a draft's bare text under its topic.
    const value = key === topic ? spare : JSON.parse(spare ?? storage.ofTab.recall(key)!);
    storage.remember(key, null);
    storage.ofTab.remember(key, null);
    this.write(topic, value, spare ? 'lasting' : 'tab');
    return value;
  }
}
