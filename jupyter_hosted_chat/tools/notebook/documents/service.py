"""Hands out one document for each notebook, and keeps it with its file when that is renamed."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager, suppress
from functools import cached_property
from typing import Any
from weakref import WeakValueDictionary

from jupyter_core.utils import ensure_async
from tornado.web import HTTPError

from ..jupyter import Jupyter
from .file import NotebookFile
from .locks import is_within, locks_of
from .model import Document, Edit, Notebook
from .paths import resolved
from .storage import Storage, storage_of


class Documents:
    def __init__(self, jupyter: Jupyter) -> None:
        self.listeners: list[Callable[[Document, Sequence[Edit]], None]] = []  # called after each apply
        self._jupyter = jupyter
        self._open = WeakValueDictionary[str, OpenNotebook]()

    async def open(self, path: str, create: bool = False) -> "OpenNotebook":
        """The same object for as long as anybody holds it. `create` makes an empty one if there is none."""
        path = await resolved(self._jupyter.contents, path)
        document = self._open.setdefault(path, OpenNotebook(self, path, NotebookFile(self._storage)))
        if create:
            async with self.holding(document):
                await _whole(document.file.create(document.path))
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

    def _follow(self, old: str, new: str) -> Awaitable[None]:
        for path in [path for path in self._open if is_within(path, old)]:
            if document := self._open.pop(path, None):
                document.path = new + path.removeprefix(old)
                self._open[document.path] = document
        return self._move_sessions(old, new)

    async def _move_sessions(self, old: str, new: str) -> None:
        """Jupyter leaves this to the notebook's tab. With none open, the notebook would lose its kernel."""
        sessions = self._jupyter.sessions
        for session in await ensure_async(sessions.list_sessions()):
            if session["type"] == "notebook" and is_within(session["path"], old):
                path = new + session["path"].removeprefix(old)
                with suppress(HTTPError, KeyError):  # it has ended meanwhile
                    await ensure_async(sessions.update_session(session["id"], path=path, name=path.rpartition("/")[2]))


class OpenNotebook:
    """The `Document` that callers hold. Where the notebook's truth is may change from one call to the next."""

    def __init__(self, documents: Documents, path: str, file: NotebookFile) -> None:
        self._documents, self.path, self.file = documents, path, file

    async def read(self) -> Notebook:
        async with self._documents.holding(self):
            return await self.file.read(self.path)

    async def apply(self, *edits: Edit) -> None:
        async with self._documents.holding(self):
            await _whole(self._apply(edits))

    async def _apply(self, edits: Sequence[Edit]) -> None:
        await self.file.apply(self.path, edits)
        for listener in self._documents.listeners:
            listener(self, edits)


async def _whole(work: Coroutine[Any, Any, None]) -> None:
    """A cancellation takes effect when the work has ended, so the lock is held for as long as a thread writes."""
    task, cancelled = asyncio.create_task(work), None
    while not task.done():
        try:
            await asyncio.wait([task])
        except asyncio.CancelledError as error:
            cancelled = error
    if cancelled:
        raise cancelled from task.exception()
    task.result()
