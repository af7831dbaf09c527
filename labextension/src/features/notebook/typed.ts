/** Tells the name of a file or a variable that is being typed after `@` from the prose that may follow one. */

const LONGEST = 300;
const TRIED = 3;
/** Not inside a word or an address. Chinese and Japanese put no space before it. */
const AT = /(?<=^|[^\p{L}\p{N}_@.]|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])@(?!\s)/gu;

/** What follows each of the line's last signs, the longest first: a name may have an `@` of its own. */
export function typedAfterAt(before: string): string[] {
  const line = before.slice(-LONGEST).split('\n').at(-1)!;
  return Array.from(line.matchAll(AT), ({ index }) => line.slice(index + 1)).slice(-TRIED);
}

/** Those that begin with it come first. Once it has a space it may be prose, so then only those are offered. */
export function matching<Entry extends { name: string }>(entries: Entry[], typed: string): Entry[] {
  const start = typed.lastIndexOf('/') + 1;
  const wanted = plain(typed.slice(start));
  const place = ({ name }: Entry) => plain(name.slice(start)).indexOf(wanted);
  const inside = /\s/.test(wanted) ? [] : entries.filter(entry => place(entry) > 0);
  return [...entries.filter(entry => place(entry) === 0), ...inside];
}

/** macOS writes an accent as a character of its own, and a narrow space into the names of screenshots. */
function plain(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}
