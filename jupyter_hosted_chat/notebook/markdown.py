"""Makes a model's Markdown safe to put in a cell's output, and finds its code.

JupyterLab trusts what a kernel displays: it runs the HTML in Markdown and loads its images. So outside a code block
that no parser can mistake, every rule here gives text that is harmless however it is parsed.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

FENCE = re.compile(r"(?P<indent>[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?)(?P<fence>`{3,}|~{3,})(?P<info>[^`]*)")
SPAN = re.compile(
    r"(?<!`)(?P<ticks>`{1,3})(?!`)(?P<code>[^\n]{1,2000}?)(?<!`)(?P=ticks)(?!`)"
    r"|(?P<maths>\$\$[^$]{1,2000}\$\$|\$[^\s$][^$\n]{0,500}(?<!\s)\$)"
)
# The first character of a tag, of an image, or of a link's target that has a scheme other than the web's.
# A pattern that begins with a class of characters is searched for five times as fast.
ACTIVE = re.compile(
    r"[<!(:](?:(?<=<)(?=[A-Za-z/!?])|(?<=!)(?=\[)"
    r"|(?<=\][(:])(?=[\s>]*+(?!https?://|mailto:)[^\s/#():&\\<]*+[:&\\<]))"
)
AUTOLINK = re.compile(r"<(https?://[^\s<>]+)>")
PYTHON = {"", "python", "python3", "py", "ipython", "ipython3"}


class Block(NamedTuple):
    source: str
    language: str | None = None  # None: it is prose
    code: str = ""


def inert(markdown: str) -> str:
    """The same Markdown, with its HTML shown as text, its images as links and its script links broken."""
    if not ACTIVE.search(markdown):  # as in most of a long export
        return re.sub(r"\r\n?", "\n", markdown)
    pieces, prose = [], ""
    for block in _blocks(markdown):
        if block.language is not None and ACTIVE.search(block.source):
            pieces += [_prose(prose), _sealed(block)]
            prose = ""
        else:
            prose += block.source
    return "".join([*pieces, _prose(prose)])


def literal(text: str) -> str:
    """One line that Markdown shows exactly as it is."""
    return re.sub(r"[\\`*_\[\]<>|&$~!#]", _entity, " ".join(text.split()))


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


def _sealed(block: Block) -> str:
    """At the margin, after a blank line and with a language, a fence can only open a block."""
    code = block.code.removesuffix("\n")
    if "```" in code or "~~~" in code:
        return f"\n\n<pre><code>{_entities(code)}</code></pre>\n\n"
    return f"\n\n```{block.language or 'text'}\n{code}\n```\n\n"


def _prose(text: str) -> str:
    text = AUTOLINK.sub(r"\1", text)
    spans = SPAN.finditer(text)
    span, pieces, done = next(spans, None), [], 0
    for active in ACTIVE.finditer(text):
        while span and span.end() <= active.start():
            span = next(spans, None)
        if active.start() < done:
            continue
        start, end = active.span()
        if not span or active.start() < span.start():
            harmless = _entity(active)
        elif span["maths"]:  # entities would show there, and spaces do not
            harmless = f"{active[0]} " if active[0] in "<!" else f" {active[0]}"
        else:
            (start, end), harmless = span.span(), f"<code>{_entities(span['code'])}</code>"
        pieces += [text[done:start], harmless]
        done = end
    return "".join([*pieces, text[done:]])


def _entities(code: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&$~!@\n]", _entity, code)


def _entity(character: re.Match[str]) -> str:
    return "&lt;" if character[0] == "<" else f"&#{ord(character[0])};"
