"""Rid SQLite's search index and log of text whose rows are deleted. `secure_delete` sees to the rows themselves."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from ..chat.errors import Unavailable
from ..chat.lanes import in_thread
from .database import Database
from .portions import Step

PAGES = 100  # of the index, in one step
TRIES, BETWEEN = 10, 0.02  # enough to get past the server's own transactions


def purging() -> list[Step]:
    """Rewrite the index. A negative size begins a merge of all its parts, and a positive one goes on with it."""

    def merge(db: sa.Connection, pages: int) -> bool:
        before = db.exec_driver_sql("SELECT total_changes()").scalar_one()
        db.exec_driver_sql("INSERT INTO search_index(search_index, rank) VALUES ('merge', ?)", (pages,))
        return bool(db.exec_driver_sql("SELECT total_changes()").scalar_one() - before > 1)

    def begin(db: sa.Connection) -> None:
        # By default SQLite turns to three new parts before a merge of two, finds them too few, and reports no work.
        db.exec_driver_sql("INSERT INTO search_index(search_index, rank) VALUES ('usermerge', 2)")
        merge(db, -PAGES)

    return [begin, lambda db: merge(db, PAGES)]


def index_size(db: sa.Connection) -> int:
    """In pages. It grows as text is deleted, until the next purge."""
    return int(db.exec_driver_sql("SELECT count(*) FROM search_index_data").scalar_one())


def is_overgrown(size: int, earlier: int) -> bool:
    """A step of a purge ends only after it has written its pages, however much deleted text it must pass for that.

    So a long delete purges as it goes, while there is still about as much to keep as to drop.
    """
    return size > earlier * 1.5 + 5 * PAGES


async def empty_log(database: Database, tries: int = TRIES) -> bool:
    """False while something reads the log, such as a backup. Waiting for that would hold every write up."""
    for number in range(tries):
        await asyncio.sleep(BETWEEN if number else 0)
        if database.shared or await in_thread(_checkpoint, database.file):
            return True
    return False


def _checkpoint(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=rw", timeout=0, uri=True)) as db:
            _, frames, copied = db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()  # the bulk, beside the writers
            return frames == copied and not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            return False
        raise Unavailable(f"The chat database's log cannot be emptied ({error}). Check the disk's room.") from error
