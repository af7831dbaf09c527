"""Makes a model's Markdown safe to put in a cell's output, and finds its code.

JupyterLab trusts what a kernel displays: it runs the HTML in Markdown and loads its images, and has its formulas and
diagrams drawn. So outside a code block that no parser can mistake, every rule here gives text that is harmless however
it is parsed.
"""

import re
from collections.abc import Iterable, Iterator
from heapq import merge
from html import unescape
from typing import NamedTuple

from .diagrams import is_plain_diagram
from .maths import may_hold_commands, only_draws

FENCE = re.compile(r"(?P<indent>[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?)(?P<fence>`{3,}|~{3,})(?P<info>[^`]*)")
SPAN = re.compile(
    r"(?<!`)(?P<ticks>`{1,3})(?!`)(?P<code>[^\n]{1,2000}?)(?<!`)(?P=ticks)(?!`)"
    r"|(?P<maths>\$\$[^$]{1,2000}\$\$|\$[^\s$][^$\n]{0,500}(?<!\s)\$)"
)
BACKSLASH = "<span>&#92;</span>"  # MathJax reads no formula across an element, and this one shows only the character
# A link's definition runs on over blank lines and fences, until its label and its title close. A formula, an escape or
# a span of code may hide a bracket or a space from it.
OPEN_TITLE = r"""[ \t\n]*+[^ \t\n$\\`]{0,2000}+(?:[^ \t\n]|[ \t\n]++(?:"(?![^"$\\`\n]*+")|\((?![^()$\\`\n]*+\))))"""
ENDS_LABEL = re.compile(r"(?:\A|[$\\][\[\]]?)[^\[\]$\\]*+\]:")
# The first character of a tag, of an image, or of a link's target that has a scheme other than the web's; the colon of
# a definition that stays open; the end of a diagram's fence, or of one whose line could break out of the attribute that
# JupyterLab makes of it; an entity. A pattern that begins with a class of characters is searched five times as fast.
SUSPECT = re.compile(
    rf"[<!(:`~&\\](?:(?<=<)(?<!\\<)(?P<harmless>{BACKSLASH[1:]})|(?<=<)(?=[A-Za-z/!?])|(?<=!)(?=\[)"
    r"|(?<=\][(:])(?=[\s>]*+(?!https?://|mailto:)[^\s/#():&\\<]*+[:&\\<])"
    rf"|(?<=\]:)(?={OPEN_TITLE})"
    r'|(?<=[`~]{3})(?=[^\w\n`~]*+(?i:mermaid)|[^\n"$\\]{0,200}+[^\n])'
    r"|(?<=&)(?=(?P<entity>#?\w{1,32};))"
    r"|(?<=\\)(?<!\\\\)(?P<command>\\*+)(?=[A-Za-z]))"
)
# JupyterLab takes formulas out before it parses, and puts them back into the HTML with their quotation marks as they
# are, even into an attribute. This is the rest of a paragraph from where it could find one.
FROM_FORMULA = re.compile(r"[$\\](?:(?<=\$)|\\[(\[]|begin\{)(?:[^\n]++|\n(?![ \t]*+\n))*+")
QUOTE = re.compile('"')
AUTOLINK = re.compile(r"<(https?://[^\s<>]+)>")
PYTHON = {"", "python", "python3", "py", "ipython", "ipython3"}


class Block(NamedTuple):
    source: str
    language: str | None = None  # None: it is prose
    code: str = ""


def inert(markdown: str) -> str:
    """The same Markdown, with its images as links, its script links broken, and all else that could load as text."""
    markdown = re.sub(r"\r\n?", "\n", markdown).replace("\0", "\ufffd")  # a browser drops NUL, joining its neighbours
    with_maths = may_hold_commands(markdown)
    if not any(_active(markdown, with_maths)):  # as in most of a long export
        return markdown
    pieces, prose, end = [], "", 0
    quotes = {quote.start() for quote in _quotes_in_formulas(markdown)}  # a formula may begin and end outside a block
    for block in _blocks(markdown):
        extent = range(end, end := end + len(block.source))
        if block.language is not None and (any(_active(block.source, with_maths)) or not quotes.isdisjoint(extent)):
            pieces += [_prose(prose, with_maths), _sealed(block)]
            prose = ""
        else:
            prose += block.source
    return "".join([*pieces, _prose(prose, with_maths)])


def literal(text: str) -> str:
    """One line that Markdown shows exactly as it is."""
    return re.sub(r"[\\`*_\[\]<>|&$~!#]", _entity, " ".join(text.split()))


def worded(message: str) -> str:
    """As `literal`, but a name that the server has put in backticks shows as code."""
    quoted = r"&#96;((?:[\w .=:/-]|&#95;)+)&#96;"
    return re.sub(quoted, lambda name: f"`{name[1].replace('&#95;', '_')}`", literal(message))


def python_code(markdown: str) -> str:
    """The Python blocks of a reply, joined. Blocks that name no language count only when none names Python."""
    blocks = [block for block in _blocks(markdown) if block.language in PYTHON and block.code.strip()]
    named = [block for block in blocks if block.language]
    return "\n\n".join(block.code.strip("\n") for block in named or blocks)


def _blocks(markdown: str) -> Iterator[Block]:
    lines = iter(re.findall(r"[^\n]*\n|[^\n]+", re.sub(r"\r\n?", "\n", markdown)))
    for line in lines:
        if not (opening := FENCE.fullmatch(line)):
            yield Block(line)
            continue
        indent, fence = opening["indent"], opening["fence"]
        margin = re.compile(rf"[ \t{'>' * ('>' in indent)}]{{0,{len(indent)}}}")
        closing = re.compile(rf" {{0,3}}{fence}{fence[0]}*\s*")
        source, code = [line], []
        for inner in lines:
            source.append(inner)
            bare = margin.sub("", inner, count=1)
            if closing.fullmatch(bare):
                break
            code.append(bare)
        language = re.findall(r"[\w+#-]*", opening["info"].strip().lower())[0]
        yield Block("".join(source), language, "".join(code))


def _active(text: str, with_maths: bool) -> Iterable[re.Match[str]]:
    if "$" in text or "\\" in text:
        return merge(_markup(text, with_maths), _quotes_in_formulas(text), key=re.Match.start)
    return _markup(text, with_maths)


def _quotes_in_formulas(text: str) -> Iterator[re.Match[str]]:
    for found in FROM_FORMULA.finditer(text):
        yield from QUOTE.finditer(
            text, found.start(), max(text.rfind(end, *found.span()) for end in ("$", "\\end", "\\\\"))
        )


def _markup(text: str, with_maths: bool) -> Iterator[re.Match[str]]:
    for found in SUSPECT.finditer(text):
        if found["entity"]:  # it could spell a command or a fence's language
            if re.fullmatch(r"[A-Za-z\\]*", unescape(f"&{found['entity']}")):
                yield found
        elif found["command"] is not None:  # after any number of backslashes, since Markdown may halve them
            if with_maths and not only_draws(text, found.end()):
                yield found
        elif not found["harmless"]:
            yield found


def _sealed(block: Block) -> str:
    """At the margin, after a blank line and with a language, a fence can only open a block."""
    code, language = block.code.removesuffix("\n"), block.language or "text"
    if "```" in code or "~~~" in code or ENDS_LABEL.search(code):
        return f"\n\n<pre><code>{_entities(code)}</code></pre>\n\n"
    if language.startswith("mermaid") and not is_plain_diagram(code):
        language = "text"
    return f"\n\n```{language}\n{code}\n```\n\n"


def _prose(text: str, with_maths: bool) -> str:
    text = AUTOLINK.sub(r"\1", text)
    spans = SPAN.finditer(text)
    span, pieces, done = next(spans, None), list[str](), 0
    before_span = 0, 0  # the pieces and the characters that were done when the span was first met
    for active in _active(text, with_maths):
        while span and span.end() <= active.start():
            span = next(spans, None)
        if active.start() < done:
            continue
        start, end = active.span()
        if not span or start < span.start():
            harmless = _in_prose(active)
        else:
            before_span = (len(pieces), done) if done <= span.start() else before_span
            if not (harmless := _in_formula(active) if span["maths"] else ""):
                kept, done = before_span
                del pieces[kept:]
                (start, end), harmless = span.span(), f"<code>{_entities(span['code'] or span['maths'])}</code>"
        pieces += [text[done:start], harmless]
        done = end
    return "".join([*pieces, text[done:]])


def _in_prose(found: re.Match[str]) -> str:
    if found[0] == '"':  # no entity, since this may be in a formula after all
        return "“" if found.string[found.start() - 1] in " \n([{$" else "”"
    return BACKSLASH * ((len(found[0]) + 1) // 2) if found[0][0] == "\\" else _entity(found)


def _in_formula(found: re.Match[str]) -> str:
    """Entities would show there, and spaces do not. Empty if no space would help."""
    if (active := found[0]) == '"':
        return _in_prose(found)
    if active in ("<", "!") or (active[0] == "\\" and len(active) % 2 == 0):  # the latter ends a row
        return f"{active} "
    return f" {active}" if active in ("(", ":") else ""


def _entities(code: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&$~!@\n\"]", _entity, code)


def _entity(character: re.Match[str]) -> str:
    return {"<": "&lt;", "\\": BACKSLASH}.get(character[0]) or f"&#{ord(character[0])};"
