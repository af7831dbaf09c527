"""Locks that end with their process, however it ends. They are SQLite's, so they work wherever the database does."""

import sqlite3
from pathlib import Path


class Taken(Exception):
    """Another holds the lock."""


def take(file: Path, *, alone: bool) -> sqlite3.Connection:
    """It is held until that is closed. Any number can hold it at once, unless one holds it alone."""
    lock = sqlite3.connect(file, timeout=0, isolation_level=None, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
        lock.execute("SELECT 1 FROM sqlite_master").fetchall()
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Taken from None
        raise
    return lock
