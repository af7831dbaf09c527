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
  type Tokens,
  type TokensList
} from 'marked';

export type MathToken = { type: 'math'; raw: string; tex: string; display: boolean };

export function lex(source: string): Token[] {
  try {
    return new ReplyLexer({ ...defaults }).lex(source);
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

const USED_LABEL = /\[([^[\]^][^[\]]*)\](?![:(])/g; // not a footnote's

const BAR = /(?<!\\)\|/;
const GROUPING = /(\\\||(?:(?:\bD|KL|JSD?)(?:[_}][\w\\{}]{0,24})?(?:\\[a-zA-Z]{3,5})?)?[([]|[)\]])/;
const HIDDEN_BAR = '\0';

const CJK = /[\u1100-\u11ff\u2e80-\ua4cf\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef]/;
const AS_WRITTEN = /__[a-z][a-z0-9_]{0,40}__/g;
const ARITHMETIC = /^[a-zA-Z0-9)\]](?:\*[a-zA-Z0-9(]|\*\*-?[0-9(])/; // 2*x*y and x**2, but not e**X**treme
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
    start: source => found(source.indexOf('$')), // text stops at a backslash anyway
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

/**
 * A table's `\|` is a bar, and TeX's a double one. Mathematics has that around a norm, so in pairs within the same
 * brackets, and between the arguments of a divergence. Whoever writes each one twice means bars.
 */
function hideEscapedBars(span: string): string {
  if (span.startsWith('`') || !span.replaceAll('\\|\\|', '').includes('\\|')) {
    return span.replaceAll('\\|', HIDDEN_BAR);
  }
  const pieces = span.split(GROUPING);
  const groups = [{ divergence: false, bars: [] as number[] }];
  const opened = [...groups];
  for (let at = 1; at < pieces.length; at += 2) {
    if (pieces[at] === '\\|') {
      opened.at(-1)!.bars.push(at);
    } else if (!')]'.includes(pieces[at])) {
      groups.push({ divergence: pieces[at].length > 1, bars: [] });
      opened.push(groups.at(-1)!);
    } else if (opened.length > 1) {
      opened.pop();
    }
  }
  for (const { divergence, bars } of groups) {
    if (bars.length % 2 && !divergence) {
      pieces[bars[0]] = HIDDEN_BAR;
    }
  }
  return pieces.join('').replaceAll('\\|', `\\${HIDDEN_BAR}`);
}

/** Bars in code and formulas divide no cells, and nor do those beyond the last column, where marked would drop text. */
function cellsOf(line: string, columns: number): string[] {
  const row = line.trim().replace(/^\||(?<!\\)\|$/g, '');
  const crowded = row.split(BAR).length > columns;
  const hidden = row.replace(SPAN, span => {
    const plain = hideEscapedBars(span);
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

/** From each mark that is never closed, marked would search to the end of a huge paragraph. */
function withinReach(source: string, masked: string): [string, string] {
  const reach = source.length > 4000 ? 400 : undefined;
  return [source.slice(0, reach), masked.slice(-source.length).slice(0, reach)];
}

const standard = Tokenizer.prototype;

const tokenizer: TokenizerObject = {
  html: () => undefined,
  def(source) {
    // One that no link uses is text, such as "[INFO]: started", which would vanish.
    const definition = standard.def.call(this, source);
    return definition && (this.lexer as ReplyLexer).used.has(definition.tag) ? definition : undefined;
  },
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
    const raw = source[0] === '*' && ARITHMETIC.exec(before + source.slice(0, 4))?.[0].replace(/[^*]/g, '');
    if (raw) {
      return { type: 'escape', raw, text: raw } as unknown as Tokens.Em;
    }
    const near = withinReach(source, masked);
    return standard.emStrong.call(this, ...near, source[0] === '*' && besideCjk(near[0], before) ? '' : before);
  },
  del(source, masked, before = '') {
    // One tilde is a range, a home folder or "about".
    return source.startsWith('~~')
      ? standard.del.call(this, ...withinReach(source, masked), besideCjk(source, before) ? '' : before)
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

class ReplyLexer extends Lexer {
  /** The labels of links. */
  used = new Set<string>();

  lex(source: string): TokensList {
    this.used = new Set(Array.from(source.toLowerCase().matchAll(USED_LABEL), ([, label]) => label));
    return super.lex(source);
  }

  /** By itself, marked shows its hook only what it has masked already, in which formulas have lost their backslashes. */
  inlineTokens(source: string, tokens?: Token[]): Token[] {
    this.options.hooks = Object.assign(new Hooks(), { emStrongMask: (masked: string) => mask(masked, source) });
    return super.inlineTokens(source, tokens);
  }
}
