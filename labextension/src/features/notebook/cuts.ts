/** Keeps huge texts within what a request can carry. Fitting them into the window is the server's job. */

const BOUNDARIES = ['\n', ' ', ','];
const REACH = 5000; // characters that are given up to find one

/** The most that each may have so that all fit, when the small ones leave their room to the others. */
export function shareOf(sizes: number[], room: number): number {
  for (const [done, size] of [...sizes].sort((a, b) => a - b).entries()) {
    if (size > room / (sizes.length - done)) {
      return room / (sizes.length - done);
    }
    room -= size;
  }
  return Infinity;
}

/** The start and the end of a long text: a traceback says most at its end. */
export function ends(text: string, limit: number): string {
  if (text.length <= limit) {
    return text;
  }
  const half = Math.floor(limit / 2);
  const start = wholeStart(text.slice(0, half));
  const tail = text.slice(-half);
  const after = BOUNDARIES.map(sign => tail.indexOf(sign) + 1).find(at => at && at < REACH);
  const end = after ? tail.slice(after) : tail.replace(/^[\udc00-\udfff]/, '');
  return `${start}\n[… ${text.length - start.length - end.length} characters left out …]\n${end}`;
}

/** What was cut from a longer text, without the line, or else the word, that the cut went through. */
function wholeStart(start: string): string {
  const end = BOUNDARIES.map(sign => start.lastIndexOf(sign)).find(at => at > 0 && at > start.length - REACH);
  return end ? start.slice(0, end) : start.replace(/[\ud800-\udbff]$/, '');
}
