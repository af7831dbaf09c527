/** Keeps the transcript at its end while the reader is there, and where it is while they are not. */

import { useEffect, useMemo, useRef, useState } from 'react';

const NEAR_END_PX = 16;

export function useScrolling() {
  const scroller = useRef<HTMLDivElement>(null);
  const [atEnd, setAtEnd] = useState(true);
  const following = useRef(true);

  const controls = useMemo(() => {
    const follow = (on: boolean) => setAtEnd((following.current = on));
    return {
      follow,
      /** Follows if the reader has been left at the end, which no scroll tells when nothing had to move. */
      settle: () => follow(placeOf(scroller.current!).below < NEAR_END_PX),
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
    let last = placeOf(node);
    let pressed = false;
    const scrolled = () => {
      const now = placeOf(node);
      // Only on the way towards the end: the first pixels of a scroll away from it are near it too.
      if (now.below < Math.min(last.below, NEAR_END_PX)) {
        controls.follow(true);
      } else if (now.top < last.top && now.sizes === last.sizes && now.below >= NEAR_END_PX) {
        // The browser scrolls up too, when something above shrinks. Only the reader does so while no size changes.
        controls.follow(false);
      }
      last = now;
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
      } else if (pressed) {
        controls.settle();
      }
      scrolled();
    });
    resized.observe(node);
    resized.observe(node.firstElementChild!);

    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true };
    node.addEventListener('scroll', scrolled, options);
    // The wheel, a finger, a key and the scroll bar speak before the scroll does, and a chunk may arrive between the two.
    node.addEventListener(
      'wheel',
      ({ deltaY }) => (deltaY < 0 ? leave() : following.current || controls.settle()),
      options
    );
    node.addEventListener('touchmove', leave, options);
    node.addEventListener('touchend', () => following.current || controls.settle(), options);
    node.addEventListener('keydown', event => scrollsUp(event) && leave(), options);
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

function placeOf({ scrollHeight, scrollTop, clientHeight }: Element) {
  return { top: scrollTop, below: scrollHeight - scrollTop - clientHeight, sizes: `${scrollHeight} ${clientHeight}` };
}

function scrollsUp({ key, shiftKey, target }: KeyboardEvent): boolean {
  const up = ['ArrowUp', 'PageUp', 'Home'].includes(key) || (key === ' ' && shiftKey);
  return up && !(target as Element).closest('input, textarea, [role=menu]');
}
