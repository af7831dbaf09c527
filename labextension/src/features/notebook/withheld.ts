/** The notebooks whose tools the user has taken away from the model. The choice follows a notebook that moves. */

import type { BrowserStorage, KeptList } from '../../state/storage';

export const withheldIn = (storage: BrowserStorage) => storage.list('withheld-notebooks');

/** A file or a folder was renamed, or, with no new path, deleted. */
export function followMove(withheld: KeptList, from: string, to: string | undefined): void {
  for (const path of withheld.state.items.filter(path => `${path}/`.startsWith(`${from}/`))) {
    withheld.remove(path);
    if (to) {
      withheld.add(to + path.slice(from.length));
    }
  }
}
