"""The full-text index of attached files.

It holds nothing that the files do not, so it is a SQLite file of its own whatever the database is: indexing never
delays a turn's writes, and each replica indexes the disk that it sees.

Several processes write to it, so each transaction is short. A file's row has no path while its passages are being
added or removed, and no search sees it then.
"""

import json
import math
import re
import sqlite3
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from time import monotonic, time
from typing import NamedTuple

from ..chat.errors import Unavailable
from .terms import terms_of

FILE_NAME = "knowledge-2.sqlite"  # a new format takes a new name
EARLIER_FILES = "knowledge-1.sqlite*"  # they may hold key-like files, and outputs that were cut within a number
CANDIDATES = 40
KEPT = 30 * 24 * 3600  # seconds; a file that is wanted after that is indexed again
BATCH = 100  # passages in one transaction
ABANDONED = 60  # seconds without a batch, after which a half-added file's process counts as dead
SHIFT = 20  # a passage's rowid is its file's number, shifted, plus its place in the file
REPEAT = "¶"  # a term that no text has, for a passage with no word that its neighbours lack

_TABLES = """
    CREATE TABLE IF NOT EXISTS files(
        number INTEGER PRIMARY KEY, path TEXT UNIQUE, stamp TEXT, passages INTEGER, problem TEXT, indexed_at REAL);
    CREATE VIRTUAL TABLE IF NOT EXISTS passages USING fts5(terms, text UNINDEXED, tokenize='porter ascii');
"""
_STILL_ADDING = "UPDATE files SET indexed_at = ? WHERE number = ? AND stamp = ? AND path IS NULL AND indexed_at > 0"
_DISCARD = "UPDATE files SET path = NULL, indexed_at = 0 WHERE path = ?"
_MATCHING = f"FROM passages WHERE passages MATCH :query AND rowid >> {SHIFT} IN (SELECT value FROM json_each(:files))"


class Entry(NamedTuple):
    number: int
    path: str
    stamp: str  # tells whether the file has changed since
    passages: int
    problem: str | None  # why it has no passages, or what they lack


class Hit(NamedTuple):
    path: str
    text: str
    score: float
    part: int  # which of its file's passages it is, from 1
    parts: int


class PassageIndex:
    """Every method blocks. Paths are absolute."""

    def __init__(self, file: Path) -> None:
        self.file = file

    def remove_earlier(self) -> None:
        for file in self.file.parent.glob(EARLIER_FILES):
            file.unlink(missing_ok=True)

    def create(self, journal_mode: str) -> None:
        if not self.file.exists():
            self.file.touch(0o600)
        with self._connected() as db:
            db.executescript(f"PRAGMA journal_mode={journal_mode}; {_TABLES}")

    def current(self, stamps: Mapping[str, str]) -> dict[str, Entry]:
        """The entries of those files that have not changed since they were indexed."""
        with self._connected() as db:
            return _current(db, stamps)

    def put(self, path: str, stamp: str, passages: Sequence[str], problem: str | None = None) -> None:
        marks = _repeats(passages)
        with self._connected() as db:
            number = (
                db.execute(
                    "INSERT INTO files VALUES (NULL, NULL, ?, ?, ?, ?)", (stamp, len(passages), problem, time())
                ).lastrowid
                or 0
            )
            for first in range(0, len(passages) + 1, BATCH):
                rows = [
                    ((number << SHIFT) + place, " ".join([*terms_of(f"{Path(path).name} {text}"), marks[place]]), text)
                    for place, text in enumerate(passages[first : first + BATCH], first)
                ]
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    if not db.execute(_STILL_ADDING, (time(), number, stamp)).rowcount:
                        return  # it stood still for so long that it was swept away
                    db.executemany("INSERT INTO passages(rowid, terms, text) VALUES (?, ?, ?)", rows)
                    if len(rows) < BATCH:
                        db.execute(_DISCARD, (path,))
                        db.execute("UPDATE files SET path = ? WHERE number = ?", (path, number))
            while _sweep(db):
                pass

    def search(self, stamps: Mapping[str, str], terms: Sequence[str], most: int) -> list[Hit]:
        """The best passages of the unchanged files. Where none has any of the terms, how the files begin."""
        with self._connected() as db:
            db.execute("BEGIN")
            entries = {entry.number: entry for entry in _current(db, stamps).values() if entry.passages}
            ranked = _ranked(db, entries, terms) or _openings(entries, most)
            hits = []
            for rowid, score in ranked[:most]:
                (text,) = db.execute("SELECT text FROM passages WHERE rowid = ?", (rowid,)).fetchone()
                entry = entries[rowid >> SHIFT]
                hits.append(Hit(entry.path, text, score, rowid - (entry.number << SHIFT) + 1, entry.passages))
            return hits

    def prune(self, in_use: Container[str], seconds: float, barred: Callable[[str], bool] = lambda _: False) -> bool:
        """Drop the files that are gone or barred, and those indexed long ago. False if the time ran out first."""
        deadline = monotonic() + seconds
        with self._connected() as db:
            for path, indexed_at in db.execute("SELECT path, indexed_at FROM files WHERE path IS NOT NULL").fetchall():
                if path not in in_use and (indexed_at < time() - KEPT or not _exists(path) or barred(path)):
                    db.execute(_DISCARD, (path,))
                    if monotonic() > deadline:
                        return False
            while _sweep(db):
                if monotonic() > deadline:
                    return False
        return True

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.file, timeout=30, isolation_level=None)) as db, db:
                db.execute("PRAGMA synchronous=NORMAL")
                db.execute("PRAGMA secure_delete=ON")
                yield db
        except sqlite3.Error as error:
            raise Unavailable(
                f"The index of attached files cannot be used ({error}). Check that its disk has room. "
                f"If it is damaged, delete {FILE_NAME} in the state directory; it is built again."
            ) from error


def _repeats(passages: Sequence[str]) -> list[str]:
    words = [set(re.findall(r"[^\W\d]+", text)) for text in ("", *passages, "")]
    return [REPEAT * (own <= before & after) for before, own, after in zip(words, words[1:], words[2:], strict=False)]


def _current(db: sqlite3.Connection, stamps: Mapping[str, str]) -> dict[str, Entry]:
    rows = db.execute(
        "SELECT number, path, stamp, passages, problem FROM files WHERE path IN (SELECT value FROM json_each(?))",
        (json.dumps(list(stamps), ensure_ascii=False),),
    )
    return {entry.path: entry for entry in map(Entry._make, rows) if entry.stamp == stamps[entry.path]}


def _ranked(db: sqlite3.Connection, entries: Mapping[int, Entry], terms: Sequence[str]) -> list[tuple[int, float]]:
    """BM25 picks the candidates, but gives no weight to a term that half the passages have, as is usual in a few files.

    So the score is the share of the question that a passage covers, where rarer terms count for more. Repeats are
    picked apart and lose a tie, or the thousand lines of a training log would crowd out the result after them.
    """
    if not terms or not entries:
        return []
    files, phrases = json.dumps(list(entries)), [f'"{term}"' for term in terms]
    best = f"SELECT rowid {_MATCHING} ORDER BY bm25(passages) LIMIT {CANDIDATES}"
    wanted = " OR ".join(phrases)
    queries = f'({wanted}) NOT "{REPEAT}"', f'({wanted}) AND "{REPEAT}"'
    covered = {rowid: 0.0 for query in queries for (rowid,) in db.execute(best, {"query": query, "files": files})}
    holders = f"SELECT count(*), json_group_array(rowid) FILTER (WHERE rowid IN ({','.join(map(str, covered))}))"
    size, whole = sum(entry.passages for entry in entries.values()), 0.0
    for phrase in phrases:
        count, candidates = db.execute(f"{holders} {_MATCHING}", {"query": phrase, "files": files}).fetchone()
        weight = math.log(1 + (size - count + 0.5) / (count + 0.5)) if count else 0
        whole += weight
        for rowid in json.loads(candidates):
            covered[rowid] += weight
    return sorted(((rowid, weight / whole) for rowid, weight in covered.items()), key=lambda hit: -hit[1])


def _openings(entries: Mapping[int, Entry], most: int) -> list[tuple[int, float]]:
    first = sorted(entries.values(), key=lambda entry: (len(Path(entry.path).parts), entry.path))[:most]
    return [((entry.number << SHIFT) + place, 0) for place in range(most) for entry in first if place < entry.passages]


def _sweep(db: sqlite3.Connection) -> bool:
    """Removes one batch of a file that was discarded or abandoned. False if there is none."""
    unwanted = "SELECT number FROM files WHERE path IS NULL AND indexed_at < ? LIMIT 1"
    if not db.execute(unwanted, (time() - ABANDONED,)).fetchall():
        return False
    with db:
        db.execute("BEGIN IMMEDIATE")
        for (number,) in db.execute(
            unwanted, (time() - ABANDONED,)
        ).fetchall():  # another process may have been quicker
            db.execute("UPDATE files SET indexed_at = 0 WHERE number = ?", (number,))
            batch = f"SELECT rowid FROM passages WHERE rowid >= ? AND rowid < ? LIMIT {BATCH}"
            rowids = db.execute(batch, (number << SHIFT, (number + 1) << SHIFT)).fetchall()
            db.executemany("DELETE FROM passages WHERE rowid = ?", rowids)
            if len(rowids) < BATCH:
                db.execute("DELETE FROM files WHERE number = ?", (number,))
    return True


def _exists(path: str) -> bool:
    try:
        return Path(path).exists()
    except OSError:
        return False
