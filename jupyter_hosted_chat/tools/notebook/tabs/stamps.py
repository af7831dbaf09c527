"""Remembers when the tools last changed each notebook, for a tab that sleeps through a restart of the server."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from ..documents.locks import is_within


class Stamps:
    """A small file for each notebook holds its path, and has the time as its own. All methods block."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def note(self, path: str) -> None:
        self._folder.mkdir(exist_ok=True)
        self._file(path).write_text(path, "utf-8")

    def time(self, path: str) -> float | None:
        with suppress(OSError):
            return self._file(path).stat().st_mtime
        return None

    def follow(self, old: str, new: str | None) -> None:
        """After a rename the old stamp stays, for a tab that has yet to hear of it."""
        for file in list(self._folder.glob("*")):
            with suppress(OSError):
                if not is_within(path := file.read_text("utf-8"), old):
                    continue
                if new is None:
                    file.unlink()
                else:
                    self.note(moved := new + path.removeprefix(old))
                    os.utime(self._file(moved), (time := file.stat().st_mtime, time))

    def _file(self, path: str) -> Path:
        return self._folder / hashlib.sha256(path.encode(errors="replace")).hexdigest()
