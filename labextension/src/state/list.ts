/** A list in the cache: as many of its pages as have been asked for. */

import { Entry, type Listen } from './entry';

type Read<Item> = (cursor: string | null) => Promise<{ items: Item[]; next_cursor: string | null }>;

export class ListEntry<Item extends { id: string }> extends Entry<{ items: Item[]; hasMore: boolean }> {
  constructor(
    read: Read<Item>,
    listen: Listen,
    private pages = 1
  ) {
    super(() => readPages(read, this.pages), listen);
  }

  showMore = (): Promise<void> => {
    this.pages++;
    return this.refresh();
  };
}

/** Starts from the top each time, since any change can move an item to another page. */
async function readPages<Item extends { id: string }>(read: Read<Item>, pages: number) {
  const found = new Map<string, Item>();
  let cursor: string | null = null;
  do {
    const page = await read(cursor);
    page.items.forEach(item => found.set(item.id, item));
    cursor = page.next_cursor;
  } while (cursor && --pages);
  return { items: [...found.values()], hasMore: !!cursor };
}
