"""A notebook whose truth is its file."""

import errno
import posixpath
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from jupyter_core.utils import ensure_async
from tornado.web import HTTPError

from ....chat.errors import ChatError, Forbidden, Invalid, Unavailable
from ....chat.heavy import heavy
from . import format
from .edits import applied
from .model import Edit, Notebook
from .storage import Overtaken, Storage, Stored
from .trust import Trust


class Gone(ChatError):
    status = 404


class NotebookFile:
    """Whoever calls it holds the lock of its path. It remembers what the file held last, and may be `Overtaken`."""

    def __init__(self, storage: Storage) -> None:
        self._storage, self.trust = storage, Trust(storage.signatures)
        self._stored: Stored | None = None
        self.replaced: Stored | None = None  # what the file held before the last change

    @property
    def version(self) -> str | None:
        """The contents manager's hash of the file, as it was last read or written."""
        return self._stored.version if self._stored else None

    async def read(self, path: str) -> Notebook:
        with self._explained(path, "read"):
            return (await self._load(path)).notebook

    async def apply(self, path: str, edits: Sequence[Edit]) -> None:
        with self._explained(path, "read"):
            old = await self._load(path)
        with self._explained(path, "saved"):
            await self._save(path, old, edits)

    async def replace(self, path: str, new: Stored) -> None:
        """Of the file as it was just read."""
        old = self._stored
        with self._explained(path, "saved"):
            if not old or await heavy(lambda: (old.notebook, old.minor) != (new.notebook, new.minor)):
                self._stored = await self._storage.save(path, new, old)

    async def trusted_cells(self) -> set[str]:
        """Those whose outputs may run scripts, in the file as it was last read or written."""
        if not (stored := self._stored):
            return set()
        if stored.trusted or await self._storage.signatures.has(format.content_of(stored.notebook, stored.minor)):
            return {cell.id for cell in stored.notebook.cells}
        return await heavy(self.trust.safe_cells, stored.notebook)

    async def create(self, path: str) -> None:
        """A file that is there stays as it is."""
        manager, folders = self._storage.manager, path.split("/")[:-1]
        with self._explained(path, "created"):
            if await ensure_async(manager.exists(path)):
                return
            for depth in range(len(folders)):
                folder = posixpath.join(*folders[: depth + 1])
                if await ensure_async(manager.file_exists(folder)):
                    raise Invalid(f"{folder} is a file, so no notebook can be made in it. Use another path.")
                if not await ensure_async(manager.dir_exists(folder)):
                    await ensure_async(manager.save({"type": "directory"}, folder))
            empty = Stored(Notebook([], {}, writable=True), format.FIRST_WITH_IDS, None, trusted=True)
            try:
                self._stored = await self._storage.save(path, empty, None)
            except Overtaken:
                return

    async def _load(self, path: str) -> Stored:
        self._stored = await self._storage.load(path, self._stored)
        return self._stored

    async def _save(self, path: str, old: Stored, edits: Sequence[Edit]) -> None:
        notebook = await heavy(edited, path, old, edits)
        if notebook is old.notebook:
            return
        was_trusted = old.trusted or await self._storage.signatures.has(format.content_of(old.notebook, old.minor))
        trusted = await self.trust.after(old.notebook, was_trusted, edits, notebook)
        self._stored = await self._storage.save(path, replace(old, notebook=notebook, trusted=trusted), old)
        self.replaced = old

    @contextmanager
    def _explained(self, path: str, done: str) -> Iterator[None]:
        """The words of the manager and of the system name paths on the server, so only the log gets them."""
        try:
            yield
        except (ChatError, Overtaken):
            raise
        except Exception as error:
            if refusal := _refusal(path, done, error):
                raise refusal from None
            self._storage.manager.log.exception("%s could not be %s", path, done)
            raise Unavailable(f"{path} could not be {done}. Jupyter's log says why; try again after that.") from None


def edited(path: str, old: Stored, edits: Sequence[Edit]) -> Notebook:
    notebook = applied(old.notebook, edits)
    if notebook is not old.notebook:
        if not notebook.writable:
            raise Forbidden(f"{path} is read-only. Make it writable, or work in a copy or a new notebook.")
        format.check_change(old.notebook, notebook, old.minor)
    return notebook


def _refusal(path: str, done: str, error: Exception) -> ChatError | None:
    status = error.status_code if isinstance(error, HTTPError) else None
    cause = error if isinstance(error, OSError) else error.__cause__
    code = cause.errno if isinstance(cause, OSError) else None
    if status == 404 or code in (errno.ENOENT, errno.ENOTDIR):
        return Gone(f"There is no notebook at {path}. If it was moved, open it by its new path; or create a new one.")
    if status == 403 or code in (errno.EACCES, errno.EPERM, errno.EROFS):
        return Forbidden(f"{path} could not be {done}: Jupyter has no permission. Grant it, or use another folder.")
    if code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return Unavailable(f"{path} could not be {done}: the disk or your quota is full. Make room, and try again.")
    if code == errno.ENAMETOOLONG:
        return Invalid("That name is too long for the file system. Use a shorter one.")
    if status == 400 and done == "read":
        return Invalid(f"{path} is not a valid notebook: Jupyter cannot read it. Mend it, or use another notebook.")
    return None
