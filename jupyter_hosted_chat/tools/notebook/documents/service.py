"""Hands out one document for each notebook, and keeps it with its file when that is renamed."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import cached_property
from typing import TypeVar
from weakref import WeakValueDictionary

from ..jupyter import Jupyter
from ..unbroken import unbroken
from .file import Gone, NotebookFile
from .locks import is_within, locks_of
from .model import Document, Edit, Notebook
from .paths import resolved
from .storage import Storage, storage_of

T = TypeVar("T")

_log = logging.getLogger(__name__)


class Documents:
    def __init__(self, jupyter: Jupyter) -> None:
        self.listeners: list[Callable[[Document, Sequence[Edit]], None]] = []  # called after each apply
        self._jupyter = jupyter
        self._open = WeakValueDictionary[str, OpenNotebook]()

    async def at(self, path: str, create: bool = False) -> "OpenNotebook":
        """The same object for as long as anybody holds it. Its file is neither read nor made."""
        path = await resolved(self._jupyter.contents, path, create)
        return self._open.setdefault(path, OpenNotebook(self, path, NotebookFile(self._storage)))

    async def open(self, path: str, create: bool = False) -> "OpenNotebook":
        """One that can be read. `create` makes an empty one if there is none."""
        document = await self.at(path, create)
        if create:
            async with self.holding(document):
                await unbroken(document.file.create(document.path))
        await document.read()
        return document

    def is_shared(self, document: Document) -> bool:
        return False

    @asynccontextmanager
    async def holding(self, document: Document) -> AsyncIterator[None]:
        """Nobody else reads, saves, renames or deletes its file meanwhile. It may be entered again from within."""
        while True:
            path = document.path
            async with locks_of(self._jupyter.contents).hold(path):
                if path == document.path:
                    yield
                    return

    @cached_property
    def _storage(self) -> Storage:
        """Jupyter's manager is not looked at before a notebook is needed."""
        locks_of(self._jupyter.contents).followers.append(self._follow)
        return storage_of(self._jupyter.contents)

    def _follow(self, old: str, new: str) -> None:
        for path in [path for path in self._open if is_within(path, old)]:
            if document := self._open.pop(path, None):
                document.path = new + path.removeprefix(old)
                self._open[document.path] = document


class OpenNotebook:
    """The `Document` that callers hold. Where the notebook's truth is may change from one call to the next."""

    def __init__(self, documents: Documents, path: str, file: NotebookFile) -> None:
        self._documents, self.path, self.file = documents, path, file

    async def read(self) -> Notebook:
        return await self._at_its_path(lambda: self.file.read(self.path))

    async def apply(self, *edits: Edit) -> None:
        await self._at_its_path(lambda: unbroken(self._apply(edits)))

    async def _at_its_path(self, work: Callable[[], Awaitable[T]]) -> T:
        while True:
            async with self._documents.holding(self):
                path = self.path
                try:
                    return await work()
                except Gone:
                    if path == self.path:  # else a manager that cannot wait for the lock has renamed it meanwhile
                        raise

    async def _apply(self, edits: Sequence[Edit]) -> None:
        await self.file.apply(self.path, edits)
        for listener in self._documents.listeners:
            try:
                listener(self, edits)
            except Exception:  # the change is made, so the caller must not be told that it failed
                _log.exception("Telling of a change to %s failed", self.path)
