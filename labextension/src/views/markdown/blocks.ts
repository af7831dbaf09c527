/** Splits Markdown into blocks. While a reply streams, only its last blocks are read again. */

import type { Token } from 'marked';
import { lex } from './dialect';

const GROUP_SIZE = 32;
/** The last block may grow, and may yet join the one before it, as "2" does when it becomes "2." */
const OPEN_BLOCKS = 2;

export class Blocks {
  /** In groups, which keep their identity once settled, so that React passes over them at one glance. */
  groups: Token[][] = [];
  /** The source that is not settled yet. */
  open = '';
  private settled: Token[][] = [];
  private text = '';

  /** Takes the text so far. A finished text is read as a whole, since a link may be defined after its use. */
  read(text: string, finished: boolean): void {
    if (finished || !text.startsWith(this.text)) {
      this.settled = [];
      this.open = this.text = '';
    }
    this.open += text.slice(this.text.length).replaceAll('\r', '');
    this.text = text;
    const tokens = lex(this.open);
    const starts = tokens.flatMap((token, index) => (token.type === 'space' ? [] : index));
    let cut = starts.at(-OPEN_BLOCKS) ?? 0;
    const rest = tokens.slice(cut).reduce((source, token) => source + token.raw, '');
    // The lexer tidies white space at the very end, so find the open blocks by where they begin.
    const at = this.open.trimEnd().endsWith(rest.trimEnd()) ? this.open.trimEnd().length - rest.trimEnd().length : -1;
    if (at > 0) {
      this.open = this.open.slice(at);
    } else {
      cut = 0;
    }
    this.settled = append(this.settled, tokens.slice(0, cut));
    this.groups = append(this.settled, tokens.slice(cut));
  }
}

function append(groups: Token[][], tokens: Token[]): Token[][] {
  const grown = [...groups];
  for (const token of tokens.filter(({ type }) => type !== 'space')) {
    const last = grown.at(-1);
    if (last && last.length < GROUP_SIZE) {
      grown[grown.length - 1] = [...last, token];
    } else {
      grown.push([token]);
    }
  }
  return grown;
}
