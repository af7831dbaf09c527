"""How a model's Markdown is read, for cells, share pages and exports.

It is GitHub's Markdown without HTML, with formulas, and amended where that would drop what models mean to show.
The sidebar's `views/markdown/dialect.ts` has the same rules, and `tests/readings.toml` holds both to them.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from unicodedata import category

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis, strikethrough
from markdown_it.token import Token

DEEPEST = 60  # levels of lists and quotes; the parser drops what lies deeper
PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]+")  # it loads nothing

_DISPLAYED = (
    r"\$\$(?!\$)(?P<dollars>(?:(?!\$\$)[^`])+)\$\$(?!\$)"
    r"|\\\[(?=\s|[^\[\]\n]*?(?:[=^_]|\\[a-zA-Z]))(?P<brackets>(?:\\[^\[\]`]|[^\\`])+)\\\]"  # \[1\] is a citation
    r"|(?P<environment>\\begin\{(?P<name>(?:align(?:ed|at)?|equation|gather(?:ed)?|multline|eqnarray|cases|array|split"
    r"|[pbBvV]?matrix)\*?)\}(?:(?!\\begin\{(?P=name)\})[^`])+?\\end\{(?P=name)\})"
)
_IN_LINE = (
    r"\\\((?P<parentheses>(?:\\[^()`]|[^\\`])+)\\\)"
    r"|\$ (?=[^$\n]*[\\^]|[a-zA-Z] \$)(?P<spaced>[^$`\n]+) \$(?![\w$])"
    r"|(?:(?<![a-zA-Z0-9$])\$|\$(?=[_^\\]))"  # not df$a or 5$, but CO$_2$
    r"(?![\s$),]|[\d.,]++[kKM]?(?:[-–~]\$|[^$\\^_=\n]*? [a-z]{2,} ))"  # not $5-$ or $5 in US$
    r"""(?P<dollar>(?:\\.|[^\\$`\n])+)(?<![\s/:("])\$(?!(?!th\b)[\w{])"""  # not $A/$B or ${A}${B}, but $n$th
)
_FORMULA = re.compile(f"{_DISPLAYED}|{_IN_LINE}", re.ASCII)
_FORMULA_BLOCK = re.compile(rf"(?:{_DISPLAYED})[ \t]*$", re.MULTILINE)
_SPAN = re.compile(rf"(?<!`)(?P<ticks>`{{1,3}})(?!`).+?(?<!`)(?P=ticks)(?!`)|{_FORMULA.pattern}|\\[$`\\]", re.ASCII)

_LABEL = re.compile(r"\[([^\[\]^][^\[\]]*)\]")  # not a footnote's
_USED_LABEL = re.compile(f"{_LABEL.pattern}(?![:(])")

_RULE = re.compile(r"(?=.*\|)[ \t>]*+\|?(?>(?:[ \t]*+:?-++:?[ \t]*+(?:\||$))+)[ \t]*+")
_ROW = re.compile(r"([ \t>]*+(?:(?:[-*+]|\d+[.)]) +(?=\|))?\|?)(.*)")
_BAR = re.compile(r"(?<!\\)\|(?![ \t]*+$)")
_GROUPING = re.compile(r"(\\\||(?:(?:\bD|KL|JSD?)(?:[_}][\w\\{}]{0,24})?(?:\\[a-zA-Z]{3,5})?)?[(\[]|[)\]])", re.ASCII)
_HIDDEN_BAR = "\0"  # the parser has replaced any in the source

_CJK = re.compile("[\u1100-\u11ff\u2e80-\ua4cf\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef]")
_AS_WRITTEN = re.compile(r"__[a-z][a-z0-9_]{0,40}__")
_ARITHMETIC = re.compile(r"[a-zA-Z0-9)\]](?:\*[a-zA-Z0-9(]|\*\*-?[0-9(])")  # 2*x*y and x**2, but not e**X**treme
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_ADDRESS = re.compile(
    r"((?:https?://|www\.)[a-zA-Z0-9]"
    r"""(?:[?!.,:;_'~]*+(?:[^\s<>`*"\\()?!.,:;_'~“”\u3000-\u303f\uff00-\uff65]|\([^\s<>()]*\)))*)"""
)


def read(markdown: str) -> list[Token]:
    """Its formulas are the tokens `math_inline` and `math_block`. The latter can stand within a line, too."""
    tokens = _PARSER.parse(markdown, {"used": set(_USED_LABEL.findall(markdown.lower()))})
    if any(token.level >= DEEPEST - 1 for token in tokens):
        return [Token("code_block", "code", 0, content=markdown, block=True)]
    return tokens


def language_of(fence: Token) -> str:
    return str(re.findall(r"[\w+#-]*", fence.info.strip().lstrip(" {.").lower())[0])


def is_open(token: Token) -> bool:
    """Whether it is a block of code that lacks its closing fence."""
    start, end = token.map or (0, 0)
    return token.type == "fence" and end - start == 1 + token.content.count("\n") + (token.content[-1:] not in "\n")


def is_punctuation(character: str) -> bool:
    return category(character)[0] in "PS"


def _tex(found: re.Match[str]) -> str:
    return found[str(found.lastgroup)].strip()


def _formula(state: StateInline, silent: bool) -> bool:
    if not (found := _FORMULA.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        displayed = found.lastgroup in ("dollars", "brackets", "environment")
        token = state.push("math_block" if displayed else "math_inline", "math", 0)
        token.content, token.markup = _tex(found), found[0]
    state.pos = found.end()
    return True


def _formula_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Models start a formula right under a line of text, and its own lines can look like headings and lists."""
    found = _FORMULA_BLOCK.match(state.src, state.bMarks[start] + state.tShift[start], state.eMarks[end - 1])
    if not found or state.sCount[start] - state.blkIndent > 3:
        return False
    after = start + found[0].count("\n") + 1
    # Once more, without the marks of the quotes that it is in.
    found = _FORMULA_BLOCK.match(state.getLines(start, after, state.sCount[start], False).strip())
    if found and not silent:
        token = state.push("math_block", "math", 0)
        token.content, token.markup, state.line = _tex(found), found[0], after
    return bool(found)


def _definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One that no link uses is text, such as `[INFO]: started`, which would vanish."""
    label = _LABEL.match(state.src, state.bMarks[start] + state.tShift[start])
    return label is not None and label[1].lower() in state.env["used"] and reference(state, start, end, silent)


def _stress(state: StateInline, silent: bool) -> bool:
    """Bold, italics and strike-through."""
    start, known, after_text = state.pos, len(state.delimiters), bool(state.pending)
    if state.src[start] not in "*_~" or silent:
        return False
    if name := _AS_WRITTEN.match(state.src, start, state.posMax):
        state.push("text", "", 0).content, state.pos = name[0], name.end()
        return True
    if not (emphasis.tokenize(state, silent) or strikethrough.tokenize(state, silent)):
        return False
    marks, around = state.src[start : state.pos], state.src[start - 1 : start] + state.src[state.pos : state.pos + 1]
    # Chinese, Japanese and Korean put no space beside their punctuation, which CommonMark counts on.
    if marks[0] != "_" and start and re.fullmatch(r"\S\S", around) and _CJK.search(around):
        for delimiter in state.delimiters[known:]:
            delimiter.open = delimiter.close = True
    elif after_text and _ARITHMETIC.match(state.src, start - 1):
        for delimiter in state.delimiters[known:]:
            delimiter.open = False
    return True


def _break(state: StateInline, silent: bool) -> bool:
    """The only way to break a line in a table's cell."""
    if found := _BREAK.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("hardbreak", "br", 0)
        state.pos = found.end()
    return bool(found)


def _hide_bars(state: StateCore) -> None:
    """Those that divide no cells. The parser would cut at them, and drop what is beyond the last column."""
    if "|" not in state.src:
        return
    rows, columns = [], 0
    for line, following in pairwise([*state.src.split("\n"), ""]):
        if not columns and _RULE.fullmatch(following):
            columns = len(re.findall("-+", following))
        elif not line.strip(" \t>"):
            columns = 0
        rows.append(_row(line, columns) if columns else line)
    state.src = "\n".join(rows)


def _row(line: str, columns: int) -> str:
    margin, row = _ROW.findall(line)[0]
    bar = "|" if len(_BAR.findall(row)) >= columns else "\\|"
    row = _SPAN.sub(lambda span: span[0].replace(bar, bar.replace("|", _HIDDEN_BAR)), row)
    *cells, last = _BAR.split(row, columns - 1) if columns > 1 else [row]
    return str(margin + "|".join([*cells, _BAR.sub(_HIDDEN_BAR, last)]))


def _show_bars(state: StateCore) -> None:
    cell = False
    for token in state.tokens:
        token.content, token.markup = token.content.replace(_HIDDEN_BAR, "|"), token.markup.replace(_HIDDEN_BAR, "|")
        if cell and "\\|" in token.content:
            token.content = _SPAN.sub(_in_cell, token.content)
        cell = token.type in ("th_open", "td_open")


def _in_cell(span: re.Match[str]) -> str:
    r"""A table's `\|` is a bar, and TeX's a double one. Mathematics has that around a norm, so in pairs within the same
    brackets, and between the arguments of a divergence. Whoever writes each one twice means bars.
    """
    if span["ticks"] or "\\|" not in span[0].replace("\\|\\|", ""):
        return span[0].replace("\\|", "|")
    pieces, opened = _GROUPING.split(span[0]), [-1]
    bars = defaultdict[int, list[int]](list)  # by the bracket that they are in
    for at in range(1, len(pieces), 2):
        if pieces[at] == "\\|":
            bars[opened[-1]].append(at)
        elif pieces[at] not in ")]":
            opened.append(at)
        elif len(opened) > 1:
            opened.pop()
    for bracket, within in bars.items():
        if len(within) % 2 and (bracket < 0 or pieces[bracket] in "(["):
            pieces[within[0]] = "|"
    return "".join(pieces)


def _link_addresses(state: StateCore) -> None:
    for token in state.tokens:
        if token.children and _ADDRESS.search("".join(child.content for child in token.children)):
            token.children = list(_linked(token.children))


def _linked(tokens: list[Token]) -> Iterator[Token]:
    links = 0
    for token in tokens:
        links += token.nesting * (token.tag == "a")
        if links or token.type != "text":
            yield token
            continue
        for index, piece in enumerate(_ADDRESS.split(token.content)):
            text = Token("text", "", 0, content=piece)
            if index % 2:
                href = _PARSER.normalizeLink("http://" * piece.startswith("www") + piece)
                yield from (Token("link_open", "a", 1, {"href": href}), text, Token("link_close", "a", -1))
            else:
                yield text


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": DEEPEST}).enable(["table", "strikethrough"])
    parser.core.ruler.before("block", "hide_bars", _hide_bars)
    parser.core.ruler.after("block", "show_bars", _show_bars)
    parser.core.ruler.push("addresses", _link_addresses)
    parser.block.ruler.before("fence", "formula", _formula_block, {"alt": ["paragraph"]})
    parser.block.ruler.at("reference", _definition)
    parser.inline.ruler.before("escape", "formula", _formula)
    parser.inline.ruler.before("strikethrough", "stress", _stress)
    parser.inline.ruler.push("break", _break)
    parser.parse("a\n> b\n- c")  # it compiles its rules at first use, which two threads must not do at once
    return parser


_PARSER = _parser()
