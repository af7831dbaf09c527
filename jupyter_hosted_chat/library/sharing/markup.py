"""Markdown as HTML that needs no script and loads nothing. HTML in the source stays text."""

import re
from collections.abc import Sequence
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

LONGEST_MARKDOWN = 100_000  # characters; longer texts, code and formulas are shown as they were written
LONGEST_CODE = 20_000
LONGEST_FORMULA = 2000
FORMULA = re.compile(
    r"\\\((?P<a>(?:(?!\\\().){1,2000}?)\\\)"
    r"|\$(?P<b>[^\s$][^$`\n]{0,500})(?<!\s)\$(?!\d)"  # $5 and $6 are prices
    r"|\\\[(?P<display_a>\s(?:(?!\\\[\s).){1,2000}?)\\\]"  # \[1\] is a citation
    r"|\$\$(?P<display_b>[^$]{1,2000})\$\$",
    re.DOTALL,
)
CLOSING = {"$$": "$$", "\\[": "\\]"}
LANGUAGE = re.compile(
    r"python3?|py|pycon|r|julia|sql|bash|sh|shell|console|json|yaml|toml|ini|diff|javascript|js|typescript|ts"
    r"|html|css|c|cpp|java|scala|go|rust|matlab|latex|dockerfile"
)
MATHS_LAYOUT = re.compile(
    r"display|displaystyle|scriptlevel|mathvariant|stretchy|fence|form|accent|movablelimits|largeop"
    r"|linethickness|columnalign|[lr]space|m(in|ax)size|width"
)


def prose(markdown: str) -> str:
    return str(_MARKDOWN.render(markdown)) if len(markdown) <= LONGEST_MARKDOWN else code(markdown)


def code(source: str, language: str = "") -> str:
    if LANGUAGE.fullmatch(language) and len(source) <= LONGEST_CODE:
        html = highlight(source, get_lexer_by_name(language), HtmlFormatter(nowrap=True))
    else:
        html = escape(source)
    return f'<pre tabindex="0"><code>{html.rstrip()}</code></pre>\n'


def link(url: str, text: str) -> str:
    return f"{_anchor(url)}{escape(text)}</a>"


def _anchor(url: str) -> str:
    """A relative link would lead into the Jupyter server, so it leads nowhere."""
    if not re.match(r"https?://|mailto:", url, re.IGNORECASE):
        return "<a>"
    return f'<a href="{escape(url)}" target="_blank" rel="noopener noreferrer nofollow">'


def _link_open(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    return _anchor(str(tokens[index].attrs["href"]))


def _image(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    """Loading it would tell its host who is reading."""
    return link(str(tokens[index].attrs["src"]), f"[image: {tokens[index].content or 'not loaded'}]")


def _fence(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    return code(tokens[index].content, tokens[index].info.strip().lower().partition(" ")[0])


def _maths(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    source, inline = tokens[index].content, tokens[index].type == "math_inline"
    as_written = f"<code>{escape(source)}</code>"
    if len(source) > LONGEST_FORMULA or re.search(r"\\(\w*def|\w*newcommand|newenvironment|let)\b", source):
        return as_written  # macros can grow without bound
    try:
        formula = convert_to_element(source.replace("{aligned}", "{split}"), display="inline" if inline else "block")
    except Exception:  # the converter's errors have no common base
        return as_written
    for element in formula.iter():
        element.text = element.text and unescape(element.text)
        element.attrib = {name: value for name, value in element.attrib.items() if MATHS_LAYOUT.fullmatch(name)}
    return tostring(formula, encoding="unicode", short_empty_elements=False)


def _formula(state: StateInline, silent: bool) -> bool:
    if not (found := FORMULA.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        kind = "math_block" if str(found.lastgroup).startswith("display") else "math_inline"
        state.push(kind, "math", 0).content = found[str(found.lastgroup)]
    state.pos = found.end()
    return True


def _displayed(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Models start a formula right under a line of text, and its own lines can look like headings and lists."""
    lines = (state.src[state.bMarks[number] : state.eMarks[number]].strip() for number in range(start, end)[:60])
    closing = CLOSING.get(next(lines, ""))
    last = closing and next((number for number, line in enumerate(lines, start + 1) if line == closing), None)
    if last and not silent:
        state.push("math_block", "math", 0).content = state.getLines(start + 1, last, state.blkIndent, False)
        state.line = last + 1
    return bool(last)


def _markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("escape", "formula", _formula)
    parser.block.ruler.before("fence", "displayed", _displayed, {"alt": ["paragraph"]})
    formulas = dict.fromkeys(("math_inline", "math_block"), _maths)
    rules = {"link_open": _link_open, "image": _image, "fence": _fence, "code_block": _fence, **formulas}
    for name, rule in rules.items():
        parser.add_render_rule(name, rule)
    return parser


_MARKDOWN = _markdown()
