/** Keeps huge texts within what a request can carry. Fitting them into the window is the server's job. */

const OUTPUT_LIMIT = 8_000_000; // characters
const BOUNDARIES = ['\n', ' ', ','];
const REACH = 5000; // characters that are given up to find one

/** Outputs as they are, unless together they are beyond any window. `omitted` then says so. */
export function bounded(outputs: string[]): { outputs: string[]; omitted?: string } {
  if (outputs.reduce((sum, { length }) => sum + length, 0) <= OUTPUT_LIMIT) {
    return { outputs };
  }
  const share = OUTPUT_LIMIT / outputs.filter(Boolean).length;
  const omitted = 'Output of many megabytes had lost its middle before.';
  return { outputs: outputs.map(output => ends(output, share)), omitted };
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
export function wholeStart(start: string): string {
  const end = BOUNDARIES.map(sign => start.lastIndexOf(sign)).find(at => at > 0 && at > start.length - REACH);
  return end ? start.slice(0, end) : start.replace(/[\ud800-\udbff]$/, '');
}
