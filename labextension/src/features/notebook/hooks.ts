/** How the notebook's views reach the open notebook, its conversation, and the turn of a `%%chat` cell. */
import { useStore } from '../../state';
import { useCached } from '../../state/fetching';
import { Store } from '../../state/store';
import { type Focus, hostNotebooks } from './notebooks';
import type { OpenNotebooks } from './OpenNotebooks';

const NO_FOCUS = new Store<Focus>({ path: null, cell: 0 });

export function useNotebooks(): OpenNotebooks | null {
  return useStore(hostNotebooks).notebooks;
}

export function useFocus(): Focus {
  return useStore(useNotebooks()?.focus ?? NO_FOCUS);
}

export const useOwnConversation = (path: string | null) =>
  useCached('GET notebook', path ? { path } : null).data?.conversation_id;

export const useTurn = (turn_id: string) => useCached('GET turns/{turn_id}', { turn_id }).data;
