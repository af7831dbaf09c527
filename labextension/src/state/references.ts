/** Opens the file that a reply drew on, wherever it has been moved since. */

import { perPanel } from '../feature';

export const referencesOf = perPanel(({ api, openFile }) => ({
  open:
    openFile &&
    (async (path: string, since?: number) => openFile((await api.call('GET knowledge/place', { path, since })).path))
}));
