/** The latest rename in this page. The server follows it in conversations, but knows of no chat that has not begun. */

import { Store } from '../../state/store';

export const renames = new Store({ from: '', to: '' });

export function renamed(path: string): string {
  const { from, to } = renames.state;
  return `${path}/`.startsWith(`${from}/`) ? to + path.slice(from.length) : path;
}
