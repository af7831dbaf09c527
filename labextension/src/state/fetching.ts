/** Hooks that follow the server's answers. State modules name the route, and views use theirs. */

import { useContext, useEffect, useMemo } from 'react';
import type { Given, JsonRoute, Params, Route } from '../client/api';
import { perPanel } from '../feature';
import type { CachedRoute, PagedRoute } from './cache';
import { Entry } from './entry';
import { PanelContext, usePerPanel, useStore } from './hooks';
import type { Panel } from './panel';

const NOTHING = new Entry<never>(() => new Promise(() => {}));

/** How many pages of each list a panel's reader has asked for, so that it is as long when they come back. */
const lengthsOf = perPanel(() => new Map<string, number>());

/** Follows an entry (null: none) while the view is mounted. */
export function useEntry<Data>(entry: Entry<Data> | null) {
  const followed = entry ?? (NOTHING as Entry<unknown> as Entry<Data>);
  useEffect(() => followed.follow(), [followed]);
  return { ...useStore(followed), refresh: followed.refresh };
}

/** A route's answer from the cache. With null for its parameters, nothing is asked yet. */
export function useCached<R extends CachedRoute>(route: R, ...given: Given<R> | [null]) {
  return useEntry(useMade(route, given, ({ cache }, asked) => cache.entry(route, ...asked)));
}

/** The answer to a POST that only reads. It is asked once for each set of parameters, and is not shared. */
export function useAsked<R extends JsonRoute>(route: R, ...given: Given<R> | [null]) {
  return useEntry(useMade(route, given, ({ api }, asked) => new Entry(() => api.call(route, ...asked))));
}

/** A list from the cache, which grows by `showMore`. */
export function useList<R extends PagedRoute>(route: R, params: Params<R> | null) {
  const [lengths, key] = [usePerPanel(lengthsOf), route + JSON.stringify(params)];
  const list = useMade(route, [params], ({ cache }) => cache.list(route, params!, lengths.get(key)));
  function showMore() {
    lengths.set(key, (lengths.get(key) ?? 1) + 1);
    return list!.showMore();
  }
  return { ...useEntry(list), showMore };
}

function useMade<Asked extends unknown[], T>(
  route: Route,
  given: Asked | [null],
  make: (panel: Panel, asked: Asked) => T
) {
  const panel = useContext(PanelContext)!;
  const key = route + JSON.stringify(given);
  // eslint-disable-next-line react-hooks/exhaustive-deps -- the key stands for the route and its parameters
  return useMemo(() => (given[0] === null ? null : make(panel, given as Asked)), [panel, key]);
}
