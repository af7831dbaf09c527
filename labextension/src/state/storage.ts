/** What outlives a reload: drafts, choices, and which conversation was open. Each person on each server has their own. */

import { type Login, SOLE } from '../client/login';
import { Store } from './store';

/** The key of the notebooks whose tools the user has taken away. */
export const WITHHELD = 'withheld-notebooks';

/** It is empty, and keeps nothing, before the page's person is known and while another is logged in. */
export class BrowserStorage {
  private readonly lists = new Map<string, KeptList>();

  constructor(
    private readonly baseUrl: string,
    private readonly login: Login
  ) {
    login.subscribe(() => this.changedElsewhere({ key: null }));
  }

  recall(key: string): string | null {
    return this.prefix && localStorage.getItem(this.prefix + key);
  }

  remember(key: string, value: string | null): void {
    if (this.prefix) {
      store(this.prefix + key, value);
    }
  }

  /** Every key that begins so. */
  forgetAll(start: string): void {
    if (this.prefix) {
      keysFrom(this.prefix + start).forEach(key => store(key, null));
    }
  }

  /** The same list for every panel of the page. */
  list(key: string): KeptList {
    if (!this.lists.has(key)) {
      this.lists.set(key, new KeptList(this, key));
    }
    return this.lists.get(key)!;
  }

  /**
   * Once the person is known. On a server with named users, nobody can tell whose the keys without a person are, so
   * they go; but a notebook whose tools were taken away must not get them back.
   */
  moveIn(): void {
    const { person } = this.login.state;
    if (person !== SOLE) {
      const withheld: string[] = JSON.parse(localStorage.getItem(this.ofServer + WITHHELD) ?? '[]');
      withheld.forEach(path => this.list(WITHHELD).add(path));
      keysFrom(this.ofServer).forEach(key => key.startsWith(`${this.ofServer}@`) || store(key, null));
    }
    store(this.lastPerson, person);
  }

  /** Takes up what another browser tab has stored. */
  changedElsewhere({ key }: { key: string | null }): void {
    this.lists.forEach((list, name) => (!key || key === this.prefix + name) && list.load());
    if (key === this.lastPerson) {
      void this.login.check();
    }
  }

  private get prefix(): string | null {
    const { person, displaced } = this.login.state;
    return !person || displaced ? null : person === SOLE ? this.ofServer : `${this.ofServer}@${person}:`;
  }

  /** Hub users share an origin. */
  private get ofServer(): string {
    return `hosted-chat:${this.baseUrl}:`;
  }

  private get lastPerson(): string {
    return `hosted-chat-person:${this.baseUrl}`;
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

function store(key: string, value: string | null): void {
  try {
    if (value) {
      localStorage.setItem(key, value);
    } else {
      localStorage.removeItem(key);
    }
  } catch {
    // A draft beyond the browser's quota must still be typed and sent.
  }
}

function keysFrom(start: string): string[] {
  return Array.from(localStorage, (_, index) => localStorage.key(index)!).filter(key => key.startsWith(start));
}
