"""Loads and saves a notebook through Jupyter's contents manager, whichever the site has."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any

from jupyter_core.utils import ensure_async
from jupyter_server.services.contents.fileio import FileManagerMixin
from jupyter_server.services.contents.filemanager import AsyncFileContentsManager
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from ....chat.errors import ChatError, Invalid, TooLarge
from ....chat.heavy import heavy
from ....chat.lanes import in_thread
from ....chat.message import Json
from . import format, piecemeal
from .conditional import described
from .model import Notebook
from .replacing import replacing
from .trust import Signatures

LARGEST = 200 * 1000**2

_saving: ContextVar[bool] = ContextVar("saving", default=False)


class Overtaken(Exception):
    """Another program changed the file after it was read. Nothing was written."""


@dataclass(frozen=True)
class Stored:
    notebook: Notebook
    minor: int  # of its format
    version: str | None  # the manager's hash of the file, if it has one
    trusted: bool = False  # if not, it may be all the same: a notebook is signed without a change to its file
    modified: object = None  # all that tells of a change where there is no hash


def storage_of(manager: Any) -> "Storage":
    return Disk(manager) if type(manager) in (AsyncLargeFileManager, AsyncFileContentsManager) else Storage(manager)


class Storage:
    """Any manager, by its `get` and `save`. What they do on the event loop is theirs to answer for."""

    def __init__(self, manager: Any) -> None:
        self.manager, self.signatures = manager, Signatures(manager.notary)
        if type(self) is Storage and isinstance(manager, FileManagerMixin) and manager.use_atomic_writing:
            _replace_in_our_saves(manager)

    async def load(self, path: str, known: Stored | None) -> Stored:
        model = await self._described(path)
        _check_kind(path, model)
        # Not in a thread: the manager has just looked at the file, and a rename might come between the two.
        is_local = isinstance(self.manager, FileManagerMixin)
        writable = model["writable"] and (not is_local or _is_writable(self._file(path)))
        if known and known.version and known.version == model.get("hash"):
            return _as_writable(known, writable)
        whole = await ensure_async(self.manager.get(path, type="notebook"))
        marks = [cell["metadata"].get("trusted") for cell in whole["content"]["cells"] if cell["cell_type"] == "code"]
        notebook, minor = await heavy(format.notebook_of, path, whole["content"], writable=writable)
        return Stored(notebook, minor, model.get("hash"), all(marks), model["last_modified"])

    async def save(self, path: str, new: Stored, old: Stored | None) -> Stored:
        """Returns what the file holds now, which a site's hook may have changed. `old` is None for a new file."""
        model = await heavy(_model_of, new)
        if old:
            now = await self._described(path)
            if now.get("hash") != old.version or (not old.version and now["last_modified"] != old.modified):
                raise Overtaken
        token = _saving.set(True)
        try:
            await ensure_async(self.manager.save(model, path))
        except Exception:
            if not await self._holds(path, new, old):
                raise
        finally:
            _saving.reset(token)
        version = (await self._described(path)).get("hash")
        return replace(await heavy(_after_hooks, path, model, new), version=version)

    def _file(self, path: str) -> Path:
        return Path(self.manager._get_os_path(path))

    async def _described(self, path: str) -> Json:
        model: Json = await ensure_async(described(self.manager, path))
        return model

    async def _holds(self, path: str, new: Stored, old: Stored | None) -> bool:
        """A save also fails after the file is written, in a hook or for a checkpoint. The change is made then."""
        with suppress(Exception):
            now = (await self.load(path, None)).notebook.cells
            is_new = old is None or now != old.notebook.cells
            return is_new and [cell.source for cell in now] == [cell.source for cell in new.notebook.cells]
        return False


class Disk(Storage):
    """Jupyter's own manager, whose `get` and `save` hold the event loop for as long as a notebook is large.

    This takes the steps of its `save` one by one, in its order, and the long ones in a thread.
    """

    async def load(self, path: str, known: Stored | None) -> Stored:
        file = self._file(path)
        version, writable = await in_thread(self._look, path, file)
        if known and known.version == version:
            return _as_writable(known, writable)
        return await heavy(self._read, path, file, writable)

    async def save(self, path: str, new: Stored, old: Stored | None) -> Stored:
        manager, file = self.manager, self._file(path)
        if manager.pre_save_hook or manager._pre_save_hooks:
            model = await heavy(_model_of, new)
            manager.run_pre_save_hooks(model=model, path=path)
            new = await heavy(_after_hooks, path, model, new)
        if new.trusted:
            await self.signatures.add(format.content_of(new.notebook, new.minor))
        version = await heavy(self._write, path, file, new, old)
        try:
            if not await manager.checkpoints.list_checkpoints(path):
                await manager.create_checkpoint(path)
            manager.run_post_save_hooks(model=await manager.get(path, content=False), os_path=str(file))
        except Exception:  # the file has the change, so the caller must not be told that it failed
            manager.log.exception("A step after saving %s failed", path)
        manager.emit(data={"action": "save", "path": path})
        return replace(new, version=version)

    def _look(self, path: str, file: Path) -> tuple[str, bool]:
        """A file's times cannot tell two changes in one tick of the clock apart, so its bytes are hashed."""
        status = file.stat()
        kind = "directory" if file.is_dir() else "notebook" if file.is_file() and path.endswith(".ipynb") else "file"
        _check_kind(path, {"type": kind, "size": status.st_size})
        with file.open("rb") as opened:
            version = hashlib.file_digest(opened, self.manager.hash_algorithm).hexdigest()
        return version, _is_writable(file)

    def _read(self, path: str, file: Path, writable: bool) -> Stored:
        data = file.read_bytes()
        notebook, minor = format.notebook_of(path, format.parsed(path, data), writable=writable)
        return Stored(notebook, minor, self._hash(data))

    def _write(self, path: str, file: Path, new: Stored, old: Stored | None) -> str:
        pieces, size = [], 0
        for piece in format.encoded(new.notebook, new.minor):
            pieces.append(piece)
            if (size := size + len(piece)) > LARGEST:
                raise _too_large(f"With this change, {path} would be")

        def check() -> None:
            if (self._look(path, file)[0] if file.exists() else None) != (old and old.version):
                raise Overtaken

        if self.manager.use_atomic_writing:
            writing = replacing(file, self.manager.atomic_writing, check=check)
        else:
            check()
            writing = self.manager.atomic_writing(str(file), text=False)
        with writing as opened:
            opened.writelines(pieces)
        return self._hash(*pieces)

    def _hash(self, *pieces: bytes) -> str:
        digest = hashlib.new(str(self.manager.hash_algorithm))
        for piece in pieces:
            digest.update(piece)
        return digest.hexdigest()


def _replace_in_our_saves(manager: Any) -> None:
    in_place = manager.atomic_writing

    @contextmanager
    def atomic_writing(os_path: str, text: bool = True, **options: Any) -> Iterator[IO[Any]]:
        ours = _saving.get()
        with replacing(Path(os_path), in_place, text=text) if ours else in_place(os_path, text, **options) as file:
            yield file

    manager.atomic_writing = atomic_writing


def _model_of(stored: Stored) -> Json:
    """As a tab sends it. It is a copy, since hooks change it."""
    content = piecemeal.copied(format.content_of(stored.notebook, stored.minor))
    for cell in content["cells"]:
        if cell["cell_type"] == "code":
            cell["metadata"]["trusted"] = stored.trusted
    return {"type": "notebook", "format": "json", "content": content}


def _after_hooks(path: str, model: Json, stored: Stored) -> Stored:
    notebook, minor = format.notebook_of(path, model["content"], writable=True)
    return replace(stored, notebook=notebook, minor=minor)


def _is_writable(file: Path) -> bool:
    """The system lets root write anything, but a file that nobody may write is meant to stay as it is."""
    return bool(file.stat().st_mode & 0o222) and os.access(file, os.W_OK)


def _as_writable(stored: Stored, writable: bool) -> Stored:
    if stored.notebook.writable == writable:
        return stored
    return replace(stored, notebook=replace(stored.notebook, writable=writable))


def _check_kind(path: str, model: Json) -> None:
    if model["type"] == "directory":
        raise Invalid(f"{path} is a folder. Give the path of a notebook in it.")
    if model["type"] != "notebook":
        raise Invalid(f"{path} is not a notebook. Give the path of one, which ends in .ipynb.")
    if (model.get("size") or 0) > LARGEST:
        raise _too_large(f"{path} is")


def _too_large(what: str) -> ChatError:
    limit = f"{LARGEST // 1000**2} MB"
    return TooLarge(f"{what} larger than {limit}, the most that these tools take. Clear its outputs, or use another.")
