"""Find conversations by literal words in their titles and messages, in any letter case.

The index only narrows down: every hit is checked against the folded text, so both databases give the same answers.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

import sqlalchemy as sa

from ..chat.errors import Invalid
from ..chat.message import Message, text_of
from ..chat.shapes import MatchJson, StretchJson
from .hidden import not_cut
from .portions import Step, portions
from .schema import conversations, messages, search_texts

MOST_WORDS = 12
COMMON = 400  # hits, from which on it is quicker to look through the newest conversations than through the index
MARK = "\x01"
STRETCH, OVERLAP = 2**16, 2000  # characters in a row, and of the next row in it too, so that no word falls between
BEFORE, AFTER = 30, 110  # characters of a snippet around its first hit

_TRIGRAMS = sa.table("search_index", sa.column("rowid"), sa.column("search_index"))
_KEPT = not_cut(search_texts.c.message_id)
_DOTTED = str.maketrans({"İ": "i", "ı": "i", "\0": " ", MARK: " "})


def words_of(query: str) -> list[str]:
    words = list(dict.fromkeys(folded(query).split()))
    if len(words) > MOST_WORDS:
        raise Invalid(f"A search takes up to {MOST_WORDS} different words. Leave some out.")
    return words


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_DOTTED).casefold()


def indexing(conversation_id: str, new: Iterable[Message]) -> Iterator[Step]:
    rows = (row for message in new for row in rows_of(conversation_id, message.id, text_of(message.parts)))
    return (partial(_index, rows=portion) for portion in portions(rows, lambda row: len(row["folded"])))


def index_title(db: sa.Connection, conversation_id: str, title: str) -> None:
    db.execute(search_texts.delete().filter_by(conversation_id=conversation_id, message_id=None))
    if title:
        _index(db, list(rows_of(conversation_id, None, title)))


def rows_of(conversation_id: str, message_id: str | None, text: str) -> Iterator[dict[str, Any]]:
    for start in range(0, len(text), STRETCH):
        stretch = _with_singles(folded(text[start : start + STRETCH + OVERLAP]))
        yield {"conversation_id": conversation_id, "message_id": message_id, "folded": stretch}


def matching(db: sa.Connection, owner: str, words: Sequence[str]) -> sa.ColumnElement[bool]:
    """A condition on `conversations`."""
    conditions: list[sa.ColumnElement[bool]] = []
    for word in words:
        hits = sa.select(search_texts.c.conversation_id).where(_holds(word), _KEPT)
        hits = hits.where(
            sa.exists().where(conversations.c.id == search_texts.c.conversation_id, conversations.c.owner == owner)
        )
        if db.dialect.name == "sqlite" and (query := _trigram_query(word)):
            hits = hits.select_from(_TRIGRAMS).where(
                _TRIGRAMS.c.search_index.match(query), search_texts.c.number == _TRIGRAMS.c.rowid
            )
        found = db.scalars(hits.limit(COMMON)).all()
        if len(found) < COMMON:
            conditions.insert(0, conversations.c.id.in_(set(found)))
        else:
            its_own = search_texts.c.conversation_id == conversations.c.id
            conditions.append(sa.exists().where(its_own, _holds(word), _KEPT))
    return sa.and_(sa.true(), *conditions)


def best_match(db: sa.Connection, conversation_id: str, words: Sequence[str]) -> MatchJson | None:
    """The newest message with all the words, or else with any; None when only the title has them."""
    here = sa.select(messages.c.id, messages.c.parts).join(search_texts, search_texts.c.message_id == messages.c.id)
    here = here.where(search_texts.c.conversation_id == conversation_id).order_by(search_texts.c.number.desc()).limit(1)
    same = search_texts.alias()  # another row of the same message, or this one
    others = (sa.exists().where(same.c.message_id == messages.c.id, _holds(word, same)) for word in words[1:])
    for condition in (sa.and_(*map(_holds, words[:1]), *others), sa.or_(*map(_holds, words)))[: len(words)]:
        if row := db.execute(here.where(condition, _KEPT)).first():
            return {"message_id": row.id, "snippet": snippet(text_of(row.parts), words)}
    return None


def snippet(original: str, words: Sequence[str]) -> list[StretchJson]:
    """Stretches of text, each marked as a hit or not."""
    text = " ".join(unicodedata.normalize("NFC", original).split())
    lower = folded(text)
    # Folding can lengthen a character, as it does ß.
    lengths = map(len, map(str.casefold, text.translate(_DOTTED)))
    ends = range(1, len(text) + 1) if len(lower) == len(text) else list(accumulate(lengths))
    pattern = re.compile("|".join(map(re.escape, sorted(words, key=len, reverse=True))))
    pieces: list[StretchJson] = []
    position = stop = 0
    for hit in pattern.finditer(lower):
        start, end = bisect_right(ends, hit.start()), bisect_left(ends, hit.end()) + 1
        if not pieces:
            position, stop = max(0, start - BEFORE), end + AFTER
            if position:
                position = text.find(" ", position - 1, start) + 1 or position  # at a whole word, if there is one
            pieces.append({"text": "…" if position else "", "hit": False})
        if start >= stop:
            break
        pieces += [
            {"text": text[position:start], "hit": False},
            {"text": text[max(start, position) : end], "hit": True},
        ]
        position = end
    stop = max(stop or AFTER, position)
    pieces.append({"text": text[position:stop] + ("…" if stop < len(text) else ""), "hit": False})
    return [piece for piece in pieces if piece["text"]]


def _index(db: sa.Connection, rows: list[dict[str, Any]]) -> None:
    if db.dialect.name == "sqlite":  # as one statement, since the index is slow to end each
        values = tuple(row[name] for row in rows for name in ("conversation_id", "message_id", "folded"))
        marks = ", ".join(["(?, ?, ?)"] * len(rows))
        db.exec_driver_sql(f"INSERT INTO search_texts (conversation_id, message_id, folded) VALUES {marks}", values)
    else:
        db.execute(search_texts.insert(), rows)


def _with_singles(text: str) -> str:
    """A trigram index cannot find one character, so each that is rare enough to look for is added as a trigram."""
    return f"{text}\n{MARK}{MARK.join(_singles(text))}{MARK}"


def _singles(text: str) -> list[str]:
    return sorted(char for char in set(text) if not (char.isspace() or (char.isascii() and char.isalnum())))


def _trigram_query(word: str) -> str:
    trigrams = [word[start : start + 3] for start in range(len(word) - 2)] or [
        MARK + char + MARK for char in _singles(word)
    ]
    return " AND ".join('"{}"'.format(trigram.replace('"', '""')) for trigram in list(dict.fromkeys(trigrams))[:24])


def _holds(word: str, texts: sa.FromClause = search_texts) -> sa.ColumnElement[bool]:
    return texts.c.folded.contains(word, autoescape=True)
