"""Hands out one document for each notebook, and keeps it with its file when that is renamed."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakValueDictionary

from ....chat.errors import Conflict
from ..jupyter import Jupyter
from ..unbroken import unbroken
from .file import Gone, NotebookFile
from .locks import is_within, locks_of
from .model import Document, Edit, Notebook, SetOutputs
from .paths import resolved
from .rooms import Room, Rooms
from .storage import Overtaken, Storage, storage_of

if TYPE_CHECKING:
    from .shared import SharedNotebook

ATTEMPTS = 5

T = TypeVar("T")

_log = logging.getLogger(__name__)


class Documents:
    def __init__(self, jupyter: Jupyter) -> None:
        self.listeners: list[Callable[[Document, Sequence[Edit]], None]] = []  # called after each apply
        self._jupyter, self.rooms = jupyter, Rooms(jupyter)
        self._open = WeakValueDictionary[str, OpenNotebook]()

    async def at(self, path: str, create: bool = False) -> "OpenNotebook":
        """The same object for as long as anybody holds it. Its file is neither read nor made."""
        return self._document(await resolved(self._jupyter.contents, path, create))

    async def open(self, path: str, create: bool = False) -> "OpenNotebook":
        """One that can be read. `create` makes an empty one if there is none."""
        document = await self.at(path, create)
        if create:
            async with self.holding(document):
                await unbroken(document.file.create(document.path))
        await document.read()
        return document

    def start(self) -> None:
        self.rooms.on_joining(lambda path: self._document(path).show_running())

    @asynccontextmanager
    async def holding(self, document: Document) -> AsyncIterator[None]:
        """Nobody else reads, saves, renames or deletes its file meanwhile. Within it, use `document.file` only."""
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

    def _document(self, path: str) -> "OpenNotebook":
        return self._open.setdefault(path, OpenNotebook(self, path, NotebookFile(self._storage)))

    def _follow(self, old: str, new: str) -> None:
        for path in [path for path in self._open if is_within(path, old)]:
            if document := self._open.pop(path, None):
                document.path = new + path.removeprefix(old)
                self._open[document.path] = document


class OpenNotebook:
    """The `Document` that callers hold. Where the notebook's truth is may change from one call to the next."""

    def __init__(self, documents: Documents, path: str, file: NotebookFile) -> None:
        self._documents, self.path, self.file = documents, path, file
        self.running: set[str] = set()  # cells

    async def read(self) -> Notebook:
        return await self._at_its_truth(lambda shared: (shared or self.file).read(self.path))

    async def apply(self, *edits: Edit) -> None:
        # A room that has closed is opened again: a tab that is offline can merge with its history, not with a file.
        await self._at_its_truth(lambda shared: unbroken(self._apply(shared, edits)), reopen=True)

    async def show_running(self) -> None:
        """In a room that has opened during a run, or after a kill."""

        async def show(shared: "SharedNotebook | None") -> None:
            if shared:
                await shared.mark(self.running)

        await self._at_its_truth(show)

    async def _at_its_truth(self, work: Callable[["SharedNotebook | None"], Awaitable[T]], reopen: bool = False) -> T:
        rooms, overtaken = self._documents.rooms, 0
        while overtaken < ATTEMPTS:
            name = await rooms.name_for(self.path)
            async with rooms.entered(name, reopen) as room, self._documents.holding(self):
                if name != await rooms.name_for(path := self.path):
                    continue
                try:
                    return await work(self._shared_in(room) if room else None)
                except Overtaken:
                    overtaken += 1
                except Gone:
                    if path == self.path:  # else a manager that cannot wait for the lock has renamed it meanwhile
                        raise
        raise Conflict(f"Another program keeps writing {path}, so nothing was changed. Try again when it has finished.")

    def _shared_in(self, room: Room) -> "SharedNotebook":
        from .shared import SharedNotebook

        return SharedNotebook(room, self.file)

    async def _apply(self, shared: "SharedNotebook | None", edits: Sequence[Edit]) -> None:
        for edit in edits:
            if isinstance(edit, SetOutputs):
                (self.running.add if edit.running else self.running.discard)(edit.cell_id)
        try:
            await (shared or self.file).apply(self.path, edits)
        finally:
            if shared:
                await shared.mark(self.running)
        for listener in self._documents.listeners:
            try:
                listener(self, edits)
            except Exception:  # the change is made, so the caller must not be told that it failed
                _log.exception("Telling of a change to %s failed", self.path)
