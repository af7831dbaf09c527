/** Where a search's words are in a text, by the server's rules. */

import type { Stretch } from '../../client/wire.generated';
import { caseless } from '../../state/caseless';

export type Span = [start: number, end: number];

/** A letter with its accents, or a Korean syllable in its parts, unless it is plain ASCII. */
const COMPOSITE = /[\u1100-\u11ff]+|\P{M}\p{M}+|\P{ASCII}/gu;

/** Words that stand side by side are one span. */
export function spansOf(text: string, search: string): Span[] {
  const words = caseless(search).match(/\S+/g) ?? [];
  if (!words.length) {
    return [];
  }
  const literals = words.sort((a, b) => b.length - a.length).map(word => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const { folded, originOf } = fold(text);
  const spans: Span[] = [];
  for (const { 0: word, index } of folded.matchAll(new RegExp(literals.join('|'), 'g'))) {
    const [start, end] = [originOf(index)[0], originOf(index + word.length - 1)[1]];
    const last = spans.at(-1);
    if (last && start - last[1] <= 1 && !text.slice(last[1], start).replace(' ', '')) {
      last[1] = end;
    } else {
      spans.push([start, end]);
    }
  }
  return spans;
}

/** The whole text, cut where the spans begin and end. */
export function stretchesOf(text: string, search: string): Stretch[] {
  const cuts = [0, ...spansOf(text, search).flat()];
  return cuts.map((cut, at) => ({ text: text.slice(cut, cuts[at + 1]), hit: at % 2 === 1 }));
}

/** Folding can change a letter's length. `originOf` finds the letter again, for positions that never go back. */
function fold(text: string) {
  const letters: { at: number; end: number; origin: Span }[] = [];
  let growth = 0;
  const folded = text.replace(COMPOSITE, (letter, index: number) => {
    const plain = caseless(letter);
    if (letter.length > 1 || plain.length > 1) {
      letters.push({ at: index + growth, end: index + growth + plain.length, origin: [index, index + letter.length] });
      growth += plain.length - letter.length;
    }
    return plain;
  });
  let passed = 0;
  function originOf(position: number): Span {
    while (letters[passed]?.at <= position) {
      passed++;
    }
    const { end = 0, origin = [0, 0] as Span } = letters[passed - 1] ?? {};
    return position < end ? origin : [origin[1] + position - end, origin[1] + position - end + 1];
  }
  return { folded: folded.toLowerCase(), originOf };
}
