"""Which web pages a reply cites, among all that were found or fetched for it."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from urllib.parse import unquote

from .message import Message, SourcePart, text_of

MOST_BREAKS = 4  # in one address

_ADDRESS = re.compile(r"https?://(?:(?!\]\(|[^!-~]https?://)[^\s<>\"`|“”‘’«»，。、；（）]){1,2000}", re.IGNORECASE)
_CLOSING = ".,;:!?')]}*_~"
_BREAK = re.compile(r"[)\[\]]|(?<=[0-9A-Za-z])[\u2010-\uffff]")  # a link's markup, or words without a space
_NUMBER = re.compile(r"\[(\d{1,3})\]")


def citations(messages: Iterable[Message]) -> Iterator[list[SourcePart]]:
    """For each message: the pages that its endpoint names as citations, and those met so far that its text links to."""
    met: dict[str, SourcePart] = {}
    fetched, searched = set[str](), False
    for message in messages:
        acts = [part for part in message.parts if part["type"] == "web"]
        fetched |= {_place(act["target"]) for act in acts}
        searched = message.role == "assistant" and (searched or bool(acts))  # results may come after a pause
        own = [part for part in message.parts if part["type"] == "source" and "url" in part]
        met |= {_place(part["url"]): part for part in own}
        found = []
        if message.role == "assistant" and met:
            linked = (met[place] for place in _places_in(text_of(message.parts)) if place in met)
            found = [*linked, *_named(message, own, fetched, searched)]
        yield list({part["url"]: _bare(part) for part in found}.values())


def _named(message: Message, own: list[SourcePart], fetched: set[str], searched: bool) -> Iterator[SourcePart]:
    """Older and imported sources do not say if they are cited. Beside a search or a fetch, they may be its results."""
    prose = " ".join(re.split("`+", text_of(message.parts))[::2]) if own and not searched else ""
    numbers = set(map(int, _NUMBER.findall(prose)))
    for number, part in enumerate(own, 1):
        if part.get("cited", not searched and _place(part["url"]) not in fetched):
            yield part
        elif number in numbers:  # as Perplexity cites its list of results
            yield {**part, "title": f"[{number}] {part['title']}"}


def _places_in(text: str) -> Iterator[str]:
    """A closing bracket or a full stop may belong to the address, or to the sentence around it."""
    for address in _ADDRESS.findall(text):
        bare = len(address.rstrip(_CLOSING))
        breaks = (found.start() for found in islice(_BREAK.finditer(address), MOST_BREAKS))
        for end in (*range(bare, min(bare + 3, len(address)) + 1), *breaks):
            yield _place(address[:end])


def _place(url: str) -> str:
    return unquote(url.partition("#")[0]).removesuffix("/")


def _bare(part: SourcePart) -> SourcePart:
    """The snippet is a tool's output."""
    return {"type": "source", "title": part["title"], "url": part["url"], "cited": True}
