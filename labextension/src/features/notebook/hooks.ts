/** How the notebook's views reach the open notebook, its conversation, and the turn of a `%%chat` cell. */
import { useStore } from '../../state';
import { useCached } from '../../state/fetching';
import { Store } from '../../state/store';
import { type Focus, hostNotebooks } from './notebooks';

const NO_FOCUS = new Store<Focus>({ path: null, cell: 0 });

/** The host's notebooks, if it has any, and where the user is in them. */
export function useNotebooks() {
  const { notebooks } = useStore(hostNotebooks);
  return { notebooks, ...useStore(notebooks?.focus ?? NO_FOCUS) };
}

export const useOwnConversation = (path: string | null) =>
  useCached('GET notebook', path ? { path } : null).data?.conversation_id;

export const useTurn = (turn_id: string) => useCached('GET turns/{turn_id}', { turn_id }).data;
