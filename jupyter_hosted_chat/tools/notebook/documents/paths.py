"""Finds the notebook that is meant by a path as a model or a person writes it."""

import posixpath
import re
from pathlib import Path, PurePath
from typing import Any

from jupyter_core.utils import ensure_async

from ....chat.errors import Forbidden, Invalid
from ....chat.lanes import in_thread

SUFFIX = ".ipynb"
_ELSEWHERE = re.compile(r"([A-Za-z]|RTC):|[a-z0-9]+://|\\\\|~/|\.\.(/|$)")


async def resolved(manager: Any, written: str, create: bool) -> str:
    """From Jupyter's root. The file need not exist."""
    if not written.strip() or re.search(r"[\x00-\x1f]", written):
        raise Invalid("That is no path. Give a notebook's path from Jupyter's root folder, such as work/sales.ipynb.")
    path = await _from_root(manager, written)
    if path == "." or written.endswith("/"):
        raise Invalid(f"That path names a folder. Give the path of a notebook in it, which ends in {SUFFIX}.")
    if not path.endswith(SUFFIX) and not await ensure_async(manager.file_exists(path)):
        may_be_folder = not create and not await ensure_async(manager.file_exists(path + SUFFIX))
        path += "" if may_be_folder else SUFFIX
    if not manager.allow_hidden and await _is_hidden(manager, path):
        raise Forbidden(f"{path} is hidden, and Jupyter serves no hidden files. Use names that begin with no dot.")
    return path


async def _is_hidden(manager: Any, path: str) -> bool:
    """The manager knows that only of what exists."""
    if "/." in f"/{path}":
        return True
    return bool(await ensure_async(manager.exists(path)) and await ensure_async(manager.is_hidden(path)))


async def _from_root(manager: Any, written: str) -> str:
    given, root = PurePath(posixpath.normpath(written)), Path(manager.root_dir)
    # A kernel knows its folder without the links that lead to it.
    for spelling in (root, await in_thread(root.resolve)) if given.root else ():
        if given.is_relative_to(spelling):
            return given.relative_to(spelling).as_posix()
    path = given.as_posix().lstrip("/") or "."
    folder, slash, _ = path.partition("/")
    # A slash in front may stand for Jupyter's root, but /etc/a.ipynb must not come to be made in it.
    if _ELSEWHERE.match(path) or (given.root and slash and not await ensure_async(manager.dir_exists(folder))):
        raise Forbidden("That path is outside Jupyter's root folder. Give a path from there, such as work/sales.ipynb.")
    return path
