/** Brings a message, or a place in its text, before the reader's eyes. */

import type { ChatState } from '../../state/chat';

export function point(scroller: Element, { messageId, aim }: NonNullable<ChatState['target']>): void {
  const id = CSS.escape(messageId);
  const text = scroller.querySelector(`[data-text-of="${id}"]`);
  const place = text && aim?.(text);
  if (place) {
    return centre(place, scroller);
  }
  const row = scroller.querySelector(`[data-messages~="${id}"]`);
  row?.scrollIntoView({ block: 'start' });
  const glow = 'color-mix(in srgb, var(--hc-accent) 18%, transparent)';
  row?.animate([{ background: glow, boxShadow: `0 0 0 6px ${glow}` }, {}], { duration: 2000, easing: 'ease-in' });
}

/** In the transcript, and in the table or block of code that the place stands in. */
function centre(place: Range, scroller: Element): void {
  for (let box = place.startContainer.parentElement!; scroller.contains(box); box = box.parentElement!) {
    const [{ left, right, top }, frame] = [place.getBoundingClientRect(), box.getBoundingClientRect()];
    const inSight = frame.left <= left && right <= frame.right;
    box.scrollBy(inSight ? 0 : left - frame.left - frame.width / 3, top - frame.top - frame.height / 2);
  }
}
