"""Whether a server uses a store. Each holds a lock that all can share, and `restore --replace` needs it alone."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..chat.errors import Conflict, Unavailable
from . import locks

if TYPE_CHECKING:  # Jupyter's start imports this file
    import sqlalchemy as sa

    from .database import Database

LOCK_FILE = "hosted-chat.lock"  # beside SQLite's file
ADVISORY_LOCK = 0x6A6870  # in PostgreSQL, where a replica holds it on the connection that listens for news


def attend(folder: Path) -> ExitStack:
    """The server counts as using the SQLite store in that folder until this is closed."""
    held = ExitStack()
    try:
        with suppress(sqlite3.Error):  # where no file can be made, none can be replaced either
            held.enter_context(closing(locks.take(folder / LOCK_FILE, alone=False)))
    except locks.Taken:
        raise Unavailable("The chat's store is being restored from a backup. Try again when that has ended.") from None
    return held


@contextmanager
def alone(database: "Database") -> Iterator[None]:
    """No server uses the store. With SQLite none begins to either; with PostgreSQL, see `require_no_replica`."""
    if database.shared:
        database.read_now(require_no_replica)
        yield
        return
    file = database.file.with_name(LOCK_FILE)
    try:
        lock = locks.take(file, alone=True)
    except locks.Taken:
        raise _in_use() from None
    except sqlite3.Error as error:
        raise Unavailable(f"{file} cannot be locked ({error}). Check that this account may write it.") from None
    with closing(lock):
        yield


def require_no_replica(db: "sa.Connection") -> None:
    """It holds until the transaction ends."""
    locking = f"SELECT pg_try_advisory_xact_lock({ADVISORY_LOCK})"
    if db.dialect.name == "postgresql" and not db.exec_driver_sql(locking).scalar():
        raise _in_use()


def _in_use() -> Conflict:
    return Conflict("A server is using this store, so nothing was changed. Stop every such server first.")
