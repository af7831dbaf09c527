/** Marks a search's words in the transcript. Highlights leave the elements alone, which belong to React. */

import { spansOf } from './spans';

const TEXT = '[data-text-of]';
const NOT_TEXT = '.hc-code-bar, .hc-maths';
const BREAKS = 'p, div, li, td, th, pre, br, h3, h4, h5, h6';

/** The hits in the text of a message, as it is drawn. A word in a link's address or a formula is none. */
export function hitsIn(message: Element, search: string): StaticRange[] {
  const pieces: { node: Node; start: number }[] = [];
  let text = '';
  const walker = document.createTreeWalker(message, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, node =>
    node instanceof Element && node.matches(NOT_TEXT) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT
  );
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node instanceof Text) {
      pieces.push({ node, start: text.length });
      text += node.data;
    } else if ((node as Element).matches(BREAKS)) {
      text += '\n';
    }
  }
  let at = 0;
  function pieceWith(position: number) {
    while (pieces[at + 1]?.start <= position) {
      at++;
    }
    return pieces[at];
  }
  return spansOf(text, search).map(([start, end]) => {
    const [first, last] = [pieceWith(start), pieceWith(end - 1)];
    return new StaticRange({
      startContainer: first.node,
      startOffset: start - first.start,
      endContainer: last.node,
      endOffset: end - last.start
    });
  });
}

/** Keeps the hits marked while messages are drawn and redrawn. Returns the clean-up. */
export function mark(screen: Element, search: string, current: { messageId?: string; hit: number }): () => void {
  const [all, one] = [highlight('hc-hit', 0), highlight('hc-hit-current', 1)];
  const marked = new Map<Element, StaticRange[]>();
  function unmark(message: Element) {
    marked.get(message)?.forEach(range => [all, one].forEach(ranges => ranges.delete(range)));
    marked.delete(message);
  }
  function update(changed: (Element | null | undefined)[]) {
    [...marked.keys()].filter(message => !message.isConnected || changed.includes(message)).forEach(unmark);
    for (const message of screen.querySelectorAll<HTMLElement>(TEXT)) {
      if (!marked.has(message)) {
        const hits = hitsIn(message, search);
        marked.set(message, hits);
        hits.forEach(range => all.add(range));
        if (message.dataset.textOf === current.messageId && hits[current.hit]) {
          one.add(hits[current.hit]);
        }
      }
    }
  }
  const observer = new MutationObserver(records =>
    update(records.map(({ target }) => (target instanceof Element ? target : target.parentElement)?.closest(TEXT)))
  );
  observer.observe(screen, { subtree: true, childList: true, characterData: true, attributeFilter: ['data-text-of'] });
  update([]);
  return () => {
    observer.disconnect();
    [...marked.keys()].forEach(unmark);
  };
}

export function rangeOf({ startContainer, startOffset, endContainer, endOffset }: StaticRange): Range {
  const range = new Range();
  range.setStart(startContainer, startOffset);
  range.setEnd(endContainer, endOffset);
  return range;
}

/** All panels of a page share it. */
function highlight(name: string, priority: number): Highlight {
  const shared = CSS.highlights.get(name) ?? Object.assign(new Highlight(), { priority });
  CSS.highlights.set(name, shared);
  return shared;
}
