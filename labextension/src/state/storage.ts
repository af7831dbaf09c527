/** What outlives a reload: drafts, choices, and which conversation was open. Keys carry the base URL, as Hub users share an origin. */

import { Store } from './store';

export class BrowserStorage {
  private readonly lists = new Map<string, KeptList>();

  constructor(private readonly baseUrl: string) {}

  recall(key: string): string | null {
    return localStorage.getItem(this.fullKey(key));
  }

  remember(key: string, value: string | null): void {
    try {
      if (value) {
        localStorage.setItem(this.fullKey(key), value);
      } else {
        localStorage.removeItem(this.fullKey(key));
      }
    } catch {
      // A draft beyond the browser's quota must still be typed and sent.
    }
  }

  /** The same list for every panel of the page. */
  list(key: string): KeptList {
    if (!this.lists.has(key)) {
      this.lists.set(key, new KeptList(this, key));
    }
    return this.lists.get(key)!;
  }

  /** Takes up what another browser tab has stored. */
  changedElsewhere({ key }: { key: string | null }): void {
    this.lists.forEach((list, name) => (!key || key === this.fullKey(name)) && list.load());
  }

  private fullKey(key: string): string {
    return `hosted-chat:${this.baseUrl}:${key}`;
  }
}

/** A choice of the user's, which views can follow. */
export class KeptList extends Store<{ items: string[] }> {
  constructor(
    private readonly storage: BrowserStorage,
    private readonly key: string
  ) {
    super({ items: [] });
    this.load();
  }

  has(item: string): boolean {
    return this.state.items.includes(item);
  }

  add(item: string): void {
    this.keep([...new Set([...this.state.items, item])]);
  }

  remove(item: string): void {
    this.keep(this.state.items.filter(other => other !== item));
  }

  load(): void {
    this.set({ items: JSON.parse(this.storage.recall(this.key) ?? '[]') });
  }

  private keep(items: string[]): void {
    this.storage.remember(this.key, items.length ? JSON.stringify(items) : null);
    this.set({ items });
  }
}
