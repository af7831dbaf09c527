"""Find the fenced code blocks in Markdown, as CommonMark does."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt

_PARSER = MarkdownIt().disable(["inline", "html_block"])
_OPENING = re.compile(r"( {0,3})(`{3,}(?=[^`]*$)|~{3,})(.*)")


class Fence(NamedTuple):
    start: int  # its first line
    end: int  # the line after its last
    mark: str
    info: str
    code: str

    @property
    def language(self) -> str:
        return str(re.findall(r"[\w+#-]*", self.info.strip().lstrip(" {.").lower())[0])


def lines_of(markdown: str) -> list[str]:
    return markdown.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def fences_in(markdown: str) -> list[Fence]:
    if not _has_mark(markdown):
        return []
    found = _scanned(lines_of(markdown))
    return parsed(markdown) if found is None else found


def parsed(markdown: str) -> list[Fence]:
    return [
        Fence(token.map[0], token.map[1], token.markup, token.info, token.content)
        for token in _PARSER.parse(markdown)
        if token.type == "fence" and token.map
    ]


def closed(markdown: str) -> str:
    """A reply that was stopped inside a code block would swallow all that follows it."""
    probe = "\n\nwhat follows\n"
    last = fences_in(markdown + probe)[-1:]
    return f"{markdown.rstrip()}\n{last[0].mark}" if last and last[0].code.endswith(probe[1:]) else markdown


def _scanned(lines: list[str]) -> list[Fence] | None:
    """The usual case, without the parser's cost. None if any block is deeply indented, ragged or left open.

    A fence within three spaces of the margin opens a block whatever came before it, and lines that keep its indent
    cannot leave a list that it is in.
    """
    found = []
    marked = (number for number, line in enumerate(lines) if _has_mark(line))
    for start in marked:
        opening, end = _OPENING.fullmatch(lines[start]), next(marked, None)
        if not opening or end is None:
            return None
        indent, mark, info = opening.groups()
        inner = lines[start + 1 : end]
        if lines[end] != indent + mark or not all(line.startswith(indent) for line in inner if line):
            return None
        found.append(Fence(start, end + 1, mark, info, "".join(f"{line[len(indent) :]}\n" for line in inner)))
    return found


def _has_mark(text: str) -> bool:
    return any(mark in text and mark * 3 in text for mark in "`~")  # one character is found far quicker
