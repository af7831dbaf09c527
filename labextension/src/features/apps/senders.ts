/** The apps that may send messages to a conversation unasked, by the user's word. */

import type { AppLink } from '../../client/wire.generated';
import type { BrowserStorage } from '../../state/storage';

export const sendersIn = (storage: BrowserStorage, conversationId: string | null) =>
  storage.list(`app-senders:${conversationId}`);

/** Not the app's name, which two servers may share. */
export const keyOf = ({ server, tool }: AppLink) => `${server}/${tool}`;

export const nameOf = (key: string) => (key.endsWith('/workspace_open') ? 'Live Workspace' : key.slice(0, 100));
