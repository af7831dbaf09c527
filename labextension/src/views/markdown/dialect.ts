/**
 * How a model's Markdown is read: GitHub's without HTML, with formulas, and amended where that would drop what models
 * mean to show. `notebook/dialect.py` has the same rules, and `tests/readings.toml` holds both to them.
 */

import {
  Hooks,
  Lexer,
  Marked,
  type Token,
  Tokenizer,
  type TokenizerExtension,
  type TokenizerObject,
  type Tokens
} from 'marked';

export type MathToken = { type: 'math'; raw: string; tex: string; display: boolean };

export function lex(source: string): Token[] {
  try {
    return new MaskingLexer({ ...defaults }).lex(source);
  } catch {
    // Nesting deep enough to overflow the stack.
    return [{ type: 'html', raw: source, text: source, block: true }];
  }
}

const anyOf = (...patterns: RegExp[]) => patterns.map(({ source }) => source).join('|');

const DISPLAYED = anyOf(
  /\$\$(?!\$)(?<dollars>(?:(?!\$\$)[^`])+)\$\$(?!\$)/,
  /\\\[(?=\s|[^[\]\n]*?(?:[=^_]|\\[a-zA-Z]))(?<brackets>(?:\\[^[\]`]|[^\\`])+)\\\]/, // \[1\] is a citation
  /(?<environment>\\begin\{(?<name>(?:align(?:ed|at)?|equation|gather(?:ed)?|multline|eqnarray|cases|array|split|[pbBvV]?matrix)\*?)\}(?:(?!\\begin\{\k<name>\})[^`])+?\\end\{\k<name>\})/
);
const DOLLAR = [
  /(?:(?<![a-zA-Z0-9$])\$|\$(?=[_^\\]))/, // not df$a or 5$, but CO$_2$
  /(?![\s$),]|[\d.,]+(?![\d.,])[kKM]?(?:[-–~]\$|[^$\\^_=\n]*? [a-z]{2,} ))/, // not $5-$ or $5 in US$
  /(?<dollar>(?:\\.|[^\\$`\n])+)(?<![\s/:("])\$(?!(?!th\b)[\w{])/ // not $A/$B or ${A}${B}, but $n$th
];
const IN_LINE = anyOf(
  /\\\((?<parentheses>(?:\\[^()`]|[^\\`])+)\\\)/,
  /\$ (?=[^$\n]*[\\^]|[a-zA-Z] \$)(?<spaced>[^$`\n]+) \$(?![\w$])/,
  new RegExp(DOLLAR.map(({ source }) => source).join(''))
);
const FORMULA = new RegExp(`${DISPLAYED}|${IN_LINE}`, 'y');
const FORMULA_BLOCK = new RegExp(`^ {0,3}(?:${DISPLAYED})[ \\t]*(?:\\n|$)`);
const NEXT_FORMULA_BLOCK = new RegExp(`(?<=\\n) {0,3}(?:${DISPLAYED})[ \\t]*(?:\\n|$)`);
const SPAN = new RegExp(anyOf(/(?<!`)(?<ticks>`{1,3})(?!`).+?(?<!`)\k<ticks>(?!`)/, FORMULA, /\\[$`\\]/), 'g');

const BAR = /(?<!\\)\|/;
const HIDDEN_BAR = '\0';

const CJK = /[\u1100-\u11ff\u2e80-\ua4cf\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef]/;
const AS_WRITTEN = /__[a-z][a-z0-9_]{0,40}__/g;
const ADDRESS = /^[^\s<>`*"\\“”\u3001-\u303f\uff00-\uff65]*/;

function mathToken(match: RegExpExecArray | null): MathToken | undefined {
  const { dollars, brackets, environment, parentheses, spaced, dollar } = match?.groups ?? {};
  const displayed = dollars ?? brackets ?? environment;
  const tex = displayed ?? parentheses ?? spaced ?? dollar;
  return match ? { type: 'math', raw: match[0], tex: tex.trim(), display: !!displayed } : undefined;
}

function found(index: number): number | undefined {
  return index < 0 ? undefined : index;
}

const nextFormulaBlock = (source: string) => found(source.slice(0, 2000).search(NEXT_FORMULA_BLOCK));

const extensions: TokenizerExtension[] = [
  {
    name: 'math',
    level: 'block',
    start: nextFormulaBlock,
    tokenizer: source => mathToken(FORMULA_BLOCK.exec(source))
  },
  {
    name: 'math',
    level: 'inline',
    start: source => found(source.search(/[$\\]/)),
    tokenizer(source, before) {
      FORMULA.lastIndex = 1;
      return /^[$\\]/.test(source) ? mathToken(FORMULA.exec((before.at(-1)?.raw.at(-1) ?? ' ') + source)) : undefined;
    }
  },
  {
    name: 'name',
    level: 'inline',
    tokenizer(source) {
      const raw = source.startsWith('__') && new RegExp(AS_WRITTEN, 'y').exec(source)?.[0];
      return raw ? { type: 'escape', raw, text: raw } : undefined;
    }
  }
];

/** Bars in code and formulas divide no cells, and nor do those beyond the last column, where marked would drop text. */
function cellsOf(line: string, columns: number): string[] {
  const row = line.trim().replace(/^\||(?<!\\)\|$/g, '');
  const crowded = row.split(BAR).length > columns;
  const hidden = row.replace(SPAN, span => {
    // A table's \| is a bar. TeX's is a double one, which comes in pairs for a norm, or alone in a divergence.
    const double = !span.startsWith('`') && (span.split('\\|').length % 2 === 1 || span.includes('KL'));
    const plain = span.replaceAll('\\|', double ? `\\${HIDDEN_BAR}` : HIDDEN_BAR);
    return crowded ? plain.replaceAll('|', HIDDEN_BAR) : plain;
  });
  const cells = hidden.split(BAR).map(cell => cell.replaceAll('\\|', '|').replaceAll(HIDDEN_BAR, '|'));
  return [...cells.slice(0, columns - 1), ...(cells.length < columns ? [] : [cells.slice(columns - 1).join('|')])];
}

/** Chinese, Japanese and Korean put no space beside their punctuation, which CommonMark counts on. */
function besideCjk(source: string, before: string): boolean {
  return CJK.test(before + (/^(?:\*+|~~)(.)/.exec(source)?.[1] ?? ''));
}

/** What marked looks at to find the end of bold or italic text. It must keep its length. */
function mask(masked: string, source: string): string {
  const letters = (text: string) => 'a'.repeat(text.length);
  let done = '';
  for (const { 0: span, index } of source.matchAll(SPAN)) {
    done += `${masked.slice(done.length, index)}[${letters(span.slice(2))}]`;
  }
  const characters = (done + masked.slice(done.length)).replace(AS_WRITTEN, letters).split('');
  for (const { 0: marks, index } of source.matchAll(/(?<=[^\s*])\*+(?=[^\s*])|(?<=[^\s~])~~(?=[^\s~])/g)) {
    const sides = [index - 1, index + marks.length];
    if (sides.some(at => CJK.test(source[at]))) {
      sides.forEach(at => (characters[at] = characters[at].replace(/[^*_~]/, 'a')));
    }
  }
  return characters.join('');
}

const standard = Tokenizer.prototype;

const tokenizer: TokenizerObject = {
  html: () => undefined,
  lheading(source) {
    // A formula right under a line of text may have a line that is only "=".
    const heading = this.rules.block.lheading.exec(source)?.[0];
    return heading && (nextFormulaBlock(source) ?? Infinity) < heading.length ? undefined : false;
  },
  tag(source) {
    const raw = /^<br ?\/?>/i.exec(source)?.[0]; // the only way to break a line in a table's cell
    return raw ? ({ type: 'br', raw } as unknown as Tokens.Tag) : undefined;
  },
  url(source) {
    return standard.url.call(this, ADDRESS.exec(source.slice(0, 4000))![0]);
  },
  emStrong(source, masked, before = '') {
    if (/^[a-zA-Z0-9)]\*[a-zA-Z0-9(]/.test(before + source.slice(0, 2))) {
      return undefined; // 2*x*y
    }
    return standard.emStrong.call(this, source, masked, source[0] === '*' && besideCjk(source, before) ? '' : before);
  },
  del(source, masked, before = '') {
    // One tilde is a range, a home folder or "about".
    return source.startsWith('~~')
      ? standard.del.call(this, source, masked, besideCjk(source, before) ? '' : before)
      : undefined;
  },
  table(source) {
    const [raw, head, rule, body] = this.rules.block.table.exec(source) ?? [];
    const marks = rule?.includes('|') ? rule.match(/:?-+:?/g)! : [];
    if (!raw || !marks.length || cellsOf(head, marks.length).length < marks.length) {
      return undefined;
    }
    const align: Tokens.Table['align'] = marks.map(mark =>
      mark.endsWith(':') ? (mark.startsWith(':') ? 'center' : 'right') : mark.startsWith(':') ? 'left' : null
    );
    const row = (line: string, header: boolean) => {
      const texts = cellsOf(line, marks.length);
      return align.map((side, index) => {
        const text = texts[index]?.trim() ?? '';
        return { text, tokens: this.lexer.inline(text), header, align: side };
      });
    };
    const lines = (body ?? '').split('\n').filter(line => line.trim());
    return { type: 'table', raw, align, header: row(head, true), rows: lines.map(line => row(line, false)) };
  }
};

const { defaults } = new Marked({ gfm: true, breaks: true, extensions, tokenizer });

/** By itself, marked shows its hook only what it has masked already, in which formulas have lost their backslashes. */
class MaskingLexer extends Lexer {
  inlineTokens(source: string, tokens?: Token[]): Token[] {
    this.options.hooks = Object.assign(new Hooks(), { emStrongMask: (masked: string) => mask(masked, source) });
    return super.inlineTokens(source, tokens);
  }
}
