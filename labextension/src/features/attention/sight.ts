/** Tells whether the user can see a node: it is on the screen, in a browser tab that is not hidden. */

/** `begin` is called each time that it comes into sight, and returns what to do when it leaves. Returns the clean-up. */
export function whileInSight(node: Element, begin: () => () => void): () => void {
  let onScreen = false;
  let end: (() => void) | undefined;
  const update = () => {
    if (onScreen && !document.hidden) {
      end ??= begin();
    } else {
      end?.();
      end = undefined;
    }
  };
  const observer = new IntersectionObserver(entries => {
    onScreen = entries.at(-1)!.isIntersecting;
    update();
  });
  observer.observe(node);
  document.addEventListener('visibilitychange', update);
  return () => {
    observer.disconnect();
    document.removeEventListener('visibilitychange', update);
    end?.();
  };
}
