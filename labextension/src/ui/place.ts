/** Scrolls a list to where its reader left it. */

import { useLayoutEffect, useRef } from 'react';
import { perPanel } from '../feature';
import { usePerPanel } from '../state/hooks';

const placesOf = perPanel(() => new Map<string, number>());

/** The rows arrive after the element does, so the place is held until the reader takes over. */
export function useKeptPlace(name: string | null) {
  const places = usePerPanel(placesOf);
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!name) {
      return;
    }
    const node = scroller.current!;
    const place = places.get(name);
    const rows = new MutationObserver(() => node.scrollTo({ top: place }));
    const holding = new AbortController();
    holding.signal.onabort = () => rows.disconnect();
    if (place) {
      rows.observe(node, { subtree: true, childList: true });
      for (const event of ['wheel', 'pointerdown', 'keydown', 'focusin']) {
        node.addEventListener(event, () => holding.abort(), { signal: holding.signal, passive: true });
      }
    }
    return () => {
      holding.abort();
      places.set(name, node.scrollTop);
    };
  }, [name, places]);
  return scroller;
}
