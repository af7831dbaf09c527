"""Where in one conversation a search's words are, and which of those places is the best."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import Any

import sqlalchemy as sa

from ..chat.conversation import Conversation
from ..chat.message import text_of
from ..chat.shapes import MatchJson, StretchJson
from . import tree
from .schema import search_texts
from .search import KEPT, Query, folded, holds

BEFORE, AFTER = 30, 110  # characters of a snippet around its word

_AGE = sa.func.min(search_texts.c.number)


def all_ids(db: sa.Connection, conversation: Conversation, query: Query) -> list[str]:
    """The messages with any of the words, on every branch, oldest first."""
    return list(db.scalars(_holders(conversation, query).order_by(_AGE)))


def best(db: sa.Connection, conversation: Conversation, query: Query) -> MatchJson | None:
    """None when only the title or a tag has the words.

    What counts, in this order: the words as typed, each word from the rarest on, the active branch, being newer.
    """
    wanted = list(dict.fromkeys([query.phrase, *query.words]))
    merits = [sa.func.max(sa.cast(holds(word), sa.Integer)) for word in wanted]
    order: list[sa.ColumnElement[Any]] = [*merits, search_texts.c.message_id.in_(tree.BRANCH_IDS), _AGE]
    ranked = _holders(conversation, query).order_by(*map(sa.desc, order))
    message_id = db.scalar(ranked.limit(1), {"leaf_id": conversation.leaf_id})
    if message_id is None:
        return None
    text = text_of(tree.get(db, conversation.id, message_id).parts)
    return match_in(message_id, text, wanted)


def match_in(message_id: str, original: str, wanted: list[str]) -> MatchJson:
    """The snippet stands around the first of `wanted` that the text has. Each stretch of it is a hit or not."""
    text = " ".join(unicodedata.normalize("NFC", original).split())
    lower = folded(text)
    word = next((word for word in wanted if word in lower), "")
    # Folding can lengthen a character, as it does ß.
    lengths = {letter: len(folded(letter)) for letter in set(text)}
    ends = range(1, len(text) + 1) if len(lower) == len(text) else list(accumulate(map(lengths.__getitem__, text)))

    def span(start: int, end: int) -> tuple[int, int]:
        return bisect_right(ends, start), bisect_left(ends, end) + 1

    start, end = span(at := lower.find(word), at + len(word))
    position, stop = max(0, start - BEFORE), end + AFTER
    if position:
        position = text.find(" ", position - 1, start) + 1 or position  # at a whole word, if there is one
    pieces: list[StretchJson] = [{"text": "…" if position else "", "hit": False}]
    pattern = re.compile("|".join(map(re.escape, sorted(wanted, key=len, reverse=True))))
    for hit in pattern.finditer(lower, ends[position - 1] if position else 0):
        start, end = span(*hit.span())
        if start >= stop:
            break
        pieces += [
            {"text": text[position:start], "hit": False},
            {"text": text[max(start, position) : end], "hit": True},
        ]
        position = end
    pieces.append({"text": text[position:stop] + ("…" if max(stop, position) < len(text) else ""), "hit": False})
    return {"message_id": message_id, "word": word, "snippet": [piece for piece in pieces if piece["text"]]}


def _holders(conversation: Conversation, query: Query) -> sa.Select[Any]:
    """A long message has several rows."""
    here = search_texts.c.conversation_id == conversation.id, search_texts.c.message_id.is_not(None)
    any_word = sa.or_(sa.false(), *map(holds, query.words))
    return sa.select(search_texts.c.message_id).where(*here, any_word, KEPT).group_by(search_texts.c.message_id)
