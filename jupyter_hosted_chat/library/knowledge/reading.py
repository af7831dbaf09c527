"""Turn a file into passages, without its secrets."""

import re
from collections.abc import Iterator
from pathlib import Path

from ...chat.errors import TooLarge
from ...chat.retrieved import PASSAGE
from ...chat.tokens import BYTES_PER_TOKEN, head
from ...masking.text import masked
from .documents import LARGEST_DOCUMENT, LONGEST_TEXT, plain, reader_for, without_noise

SECTION = 300  # bytes in a passage, from which on a heading or a definition begins the next

# Where to cut a text that is too long, from the best place to the worst; after these, between words.
# A line that ends in a hyphen stays with the next, or the word that they share could not be found.
_CUTS = [
    re.compile(cut)
    for cut in (r"(?<=\n\n)(?!\n)", r"(?<=\n)(?<![-\u00ad\u2010]\n)", r"(?<=\n)", r"(?<=[.!?] )|(?<=[。！？])")
]
_OPENS_SECTION = re.compile(r"#{1,6} |(?:async def|def|class|function) |@\w")


def passages_in(file: Path) -> tuple[list[str], str | None]:
    """With what they lack of the file, if anything."""
    with file.open("rb") as opened:
        read = reader_for(file.name, opened.peek())
        limit = LONGEST_TEXT if read is plain else LARGEST_DOCUMENT
        if len(data := opened.read(limit + 1)) > limit:
            raise TooLarge(f"It is over the limit of {limit // 10**6} MB. Split it.")
    passages, size, lacking = [], 0, None
    for raw, label, shortfall, _ in read(data):
        text, lacking = masked(without_noise(raw)), lacking or shortfall
        if (size := size + len(text.encode())) > LONGEST_TEXT:
            raise TooLarge(f"It has over {LONGEST_TEXT // 10**6} MB of text. Split it.")
        passages += [label + passage for passage in split(text)]
    return passages, lacking


def split(text: str) -> list[str]:
    passages, size = [""], 0
    for piece in _pieces(re.sub(r"\r\n?", "\n", text), _CUTS[0], _CUTS[1:]):
        length = len(piece.encode())
        if size + length > PASSAGE or (size >= SECTION and _OPENS_SECTION.match(piece)):
            passages.append("")
            size = 0
        passages[-1] += piece
        size += length
    return [passage.rstrip().lstrip("\n") for passage in passages if passage.strip()]


def _pieces(text: str, cut: re.Pattern[str], finer: list[re.Pattern[str]]) -> Iterator[str]:
    for piece in cut.split(text):
        if len(piece.encode()) <= PASSAGE:
            yield piece
        elif finer:
            yield from _pieces(piece, finer[0], finer[1:])
        else:
            start = 0
            while start < len(piece):
                yield (words := head(piece[start : start + 2 * PASSAGE], PASSAGE // BYTES_PER_TOKEN))
                start += len(words)
