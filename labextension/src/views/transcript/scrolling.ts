/** Keeps the transcript at its end while the reader is there, and where it is while they are not. */

import { useEffect, useMemo, useRef, useState } from 'react';

const NEAR_END_PX = 16;
const KEYS_UP = ['ArrowUp', 'PageUp', 'Home'];

export function useScrolling() {
  const scroller = useRef<HTMLDivElement>(null);
  const [atEnd, setAtEnd] = useState(true);
  const following = useRef(true);

  const controls = useMemo(() => {
    const follow = (on: boolean) => setAtEnd((following.current = on));
    return {
      follow,
      /** Follows if the reader has been left at the end, which no scroll tells when nothing had to move. */
      settle: () => follow(isNearEnd(scroller.current!)),
      toEnd() {
        follow(true);
        scroller.current!.scrollTop = scroller.current!.scrollHeight;
      },
      /** Returns a function that puts the first row back where it stands now, after rows were added above it. */
      holdPlace(): () => void {
        const row = scroller.current!.querySelector('.hc-message');
        const top = row?.getBoundingClientRect().top ?? 0;
        return () => void (row?.isConnected && scroller.current!.scrollBy(0, row.getBoundingClientRect().top - top));
      }
    };
  }, []);

  useEffect(() => {
    const node = scroller.current!;
    const sizes = () => `${node.scrollHeight} ${node.clientHeight}`;
    let last = { top: 0, sizes: '' };
    let pressed = false;
    const note = () => (last = { top: node.scrollTop, sizes: sizes() });
    const scrolled = () => {
      // The browser scrolls up too, when something above shrinks. Only the reader does so while no size changes.
      if (isNearEnd(node) || (node.scrollTop < last.top && sizes() === last.sizes)) {
        controls.settle();
      }
      note();
    };
    const leave = () => node.scrollTop > 0 && controls.follow(false);
    const clicked = ({ target }: Event) => {
      if ((target as Element).closest('.hc-fold-summary[aria-expanded=false]')) {
        following.current = false;
        requestAnimationFrame(() => node.isConnected && controls.settle());
      }
    };
    const resized = new ResizeObserver(() => {
      if (following.current && !pressed) {
        node.scrollTop = node.scrollHeight;
      } else {
        controls.settle();
      }
      note();
    });
    resized.observe(node);
    resized.observe(node.firstElementChild!);

    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true };
    node.addEventListener('scroll', scrolled, options);
    // The wheel, a key and the scroll bar speak before the scroll does, and a chunk may arrive between the two.
    node.addEventListener('wheel', ({ deltaY }) => deltaY < 0 && leave(), options);
    node.addEventListener('keydown', ({ key, target }) => target === node && KEYS_UP.includes(key) && leave(), options);
    node.addEventListener('mousedown', ({ target }) => target === node && leave(), options);
    node.addEventListener('mouseup', ({ target }) => target === node && controls.settle(), options);
    // Text must not move under a selection that is being dragged, nor away from a fold that was just opened.
    node.addEventListener('selectstart', () => (pressed = node.matches(':active')), options);
    document.addEventListener('pointerup', () => (pressed = false), options);
    node.addEventListener('click', clicked, options);
    return () => {
      resized.disconnect();
      listening.abort();
    };
  }, [controls]);

  return { scroller, atEnd, controls };
}

function isNearEnd({ scrollHeight, scrollTop, clientHeight }: Element): boolean {
  return scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
}
