/** How a view reaches the parts of its panel, and follows their state. */

import { createContext, useContext, useSyncExternalStore } from 'react';
import type { ChatState, Settings } from './chat';
import type { Panel } from './panel';
import type { Store } from './store';

export const PanelContext = createContext<Panel | null>(null);

/** The parts that a view may use. Those that reach the server are for the state alone. */
export const usePanel = (): Omit<Panel, 'api' | 'socket' | 'cache'> => useContext(PanelContext)!;

/** What `perPanel` keeps for this panel. */
export const usePerPanel = <T>(of: (panel: Panel) => T): T => of(useContext(PanelContext)!);

/** Follows a store, or the part of it that `select` picks, which must not be a new object each time. */
export function useStore<S extends object>(store: Store<S>): S;
export function useStore<S extends object, T>(store: Store<S>, select: (state: S) => T): T;
export function useStore<S extends object, T>(store: Store<S>, select?: (state: S) => T): S | T {
  return useSyncExternalStore<S | T>(store.subscribe, () => (select ? select(store.state) : store.state));
}

export const useChat = <T>(select: (state: ChatState) => T): T => useStore(usePanel().chat, select);

/** The open conversation; undefined while it loads and before a chat has begun. */
export const useConversation = () => useChat(state => state.conversation);

export const useRunning = () => useChat(state => !!state.conversation?.running_turn_id);

/** The conversation's settings, or those chosen so far for a chat that has not begun. `chat.update` changes either. */
export const useSettings = () => useChat<Settings>(state => state.conversation ?? state.pending);
