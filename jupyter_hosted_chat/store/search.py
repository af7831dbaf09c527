"""Find conversations by literal words in their titles, tags and messages, in any letter case.

The index only narrows down: every hit is checked against the folded text, so both databases give the same answers.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import sqlalchemy as sa

from ..chat.errors import Invalid
from ..chat.message import Message, text_of
from ..chat.text import caseless
from . import tags
from .hidden import not_cut
from .portions import Step, portions
from .schema import conversations, search_texts

MOST_WORDS = 12
COMMON = 400  # hits, from which on it is quicker to look through the newest conversations than through the index
MARK = "\x01"
STRETCH, OVERLAP = 2**16, 2000  # characters in a row, and of the next row in it too, so that no word falls between
KEPT = not_cut(search_texts.c.message_id)

_TRIGRAMS = sa.table("search_index", sa.column("rowid"), sa.column("search_index"))


@dataclass(frozen=True)
class Query:
    phrase: str  # the words as they were typed, folded
    words: list[str]  # first those that are rarest in what the user has stored
    condition: sa.ColumnElement[bool]  # on `conversations`


def words_of(query: str) -> list[str]:
    words = list(dict.fromkeys(folded(query).split()))
    if len(words) > MOST_WORDS:
        raise Invalid(f"A search takes up to {MOST_WORDS} different words. Leave some out.")
    return words


def folded(text: str) -> str:
    return caseless(text.replace("\0", " ").replace(MARK, " "))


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


def query(db: sa.Connection, owner: str, words: Sequence[str]) -> Query:
    holders = {word: _some_holders(db, owner, word) for word in words}
    rarest_first = sorted(words, key=lambda word: (len(holders[word]), -len(word)))
    spellings = tags.spellings(db, owner) if words else {}

    def has(word: str) -> sa.ColumnElement[bool]:
        in_text: sa.ColumnElement[bool] = conversations.c.id.in_(set(holders[word]))
        if len(holders[word]) == COMMON:
            in_text = sa.exists().where(search_texts.c.conversation_id == conversations.c.id, holds(word), KEPT)
        in_tags = [name for tag, names in spellings.items() if word in tag for name in names]
        return in_text | tags.spelled(in_tags) if in_tags else in_text

    return Query(" ".join(words), rarest_first, sa.and_(sa.true(), *map(has, rarest_first)))


def holds(word: str, texts: sa.FromClause = search_texts) -> sa.ColumnElement[bool]:
    return texts.c.folded.contains(word, autoescape=True)


def _some_holders(db: sa.Connection, owner: str, word: str) -> Sequence[str]:
    """The conversation of each text that holds the word, up to `COMMON`."""
    own = sa.exists().where(conversations.c.id == search_texts.c.conversation_id, conversations.c.owner == owner)
    hits = sa.select(search_texts.c.conversation_id).where(holds(word), KEPT, own)
    if db.dialect.name == "sqlite" and (trigrams := _trigram_query(word)):
        hits = hits.select_from(_TRIGRAMS).where(
            _TRIGRAMS.c.search_index.match(trigrams), search_texts.c.number == _TRIGRAMS.c.rowid
        )
    return db.scalars(hits.limit(COMMON)).all()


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
