/** Names by which people pick things. As on the server, letter case and spacing make no difference. */

import { caseless } from '../state/caseless';

type Named = { id?: string; name: string };

const folded = (name: string) => caseless(name.trim().replace(/\s+/g, ' '));

/** Whether another than `own` has the name. One that is left as it was saved is never refused. */
export function isTaken(name: string, all: Named[], own?: Named) {
  return name.trim() !== own?.name && all.some(one => (!own || one.id !== own.id) && folded(one.name) === folded(name));
}
