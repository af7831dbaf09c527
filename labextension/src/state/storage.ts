/** What outlives a reload: drafts, choices, and which conversation was open. Each person on each server has their own. */

import { type Login, SOLE } from '../client/login';
import { newId } from '../ids';
import { Store } from './store';

/** The key of the notebooks whose tools the user has taken away. */
export const WITHHELD = 'withheld-notebooks';

const TAB = 'hosted-chat-tab';

/** One person's keys in one of the browser's stores. It is empty, and keeps nothing, while that person is not logged in. */
export class Shelf {
  constructor(
    private readonly area: Storage,
    private readonly baseUrl: string,
    protected readonly login: Login
  ) {}

  /** In characters. */
  get size(): number {
    return this.keys().reduce((sum, key) => sum + this.recall(key)!.length, 0);
  }

  recall(key: string): string | null {
    return this.prefix && this.area.getItem(this.prefix + key);
  }

  /** Returns whether the browser took it. */
  remember(key: string, value: string | null): boolean {
    return !!this.prefix && store(this.area, this.prefix + key, value);
  }

  keys(start = ''): string[] {
    const { area, prefix } = this;
    return prefix ? keysFrom(area, prefix + start).map(key => key.slice(prefix.length)) : [];
  }

  rename(key: string, name: string): void {
    const value = this.recall(key);
    this.remember(key, null);
    this.remember(name, value);
  }

  /** Every key that begins so. */
  forgetAll(start: string): void {
    this.keys(start).forEach(key => this.remember(key, null));
  }

  protected get prefix(): string | null {
    const { person, displaced } = this.login.state;
    return !person || displaced ? null : person === SOLE ? this.ofServer : `${this.ofServer}@${person}:`;
  }

  /** Hub users share an origin. */
  protected get ofServer(): string {
    return `hosted-chat:${this.baseUrl}:`;
  }
}

/** What all browser tabs share, and what outlives them. */
export class BrowserStorage extends Shelf {
  /** What this browser tab has for itself, until it is closed. */
  readonly ofTab: Shelf;
  /** Names this browser tab, also after a reload. */
  readonly tab = sessionStorage.getItem(TAB) ?? newId();
  private openTabs: (string | undefined)[] = [];
  private readonly lists = new Map<string, KeptList>();
  private readonly lastPerson: string;

  constructor(baseUrl: string, login: Login) {
    super(localStorage, baseUrl, login);
    this.ofTab = new Shelf(sessionStorage, baseUrl, login);
    this.lastPerson = `hosted-chat-person:${baseUrl}`;
    store(sessionStorage, TAB, this.tab);
    // The browser lets go of a lock however its tab ends. Pages served over plain HTTP have no locks.
    void navigator.locks?.request(this.tab, { mode: 'shared' }, () => new Promise(() => {}));
    login.subscribe(() => this.changedElsewhere({ key: null }));
  }

  /** As of the last `findTabs`. */
  isOpen(tab: string | undefined): boolean {
    return !!tab && (tab === this.tab || this.openTabs.includes(tab));
  }

  async findTabs(): Promise<void> {
    this.openTabs = (await navigator.locks?.query())?.held?.map(({ name }) => name) ?? [];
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
      keysFrom(localStorage, this.ofServer).forEach(
        key => key.startsWith(`${this.ofServer}@`) || store(localStorage, key, null)
      );
    }
    store(localStorage, this.lastPerson, person);
  }

  /** Takes up what another browser tab has stored. */
  changedElsewhere({ key }: { key: string | null }): void {
    this.lists.forEach((list, name) => (!key || key === this.prefix + name) && list.load());
    void this.findTabs();
    if (key === this.lastPerson) {
      void this.login.check();
    }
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

function store(area: Storage, key: string, value: string | null): boolean {
  try {
    if (value) {
      area.setItem(key, value);
    } else {
      area.removeItem(key);
    }
    return true;
  } catch {
    return false; // it is beyond the browser's quota
  }
}

function keysFrom(area: Storage, start: string): string[] {
  return Array.from(area, (_, index) => area.key(index)!).filter(key => key.startsWith(start));
}
