"""Writes a file so that a kill leaves the old one or the new. Jupyter's own atomic write empties the file first."""

import errno
import os
import secrets
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

InPlace = Callable[..., AbstractContextManager[IO[Any]]]


@contextmanager
def replacing(
    path: Path, in_place: InPlace, *, text: bool = False, check: Callable[[], None] = lambda: None
) -> Iterator[IO[Any]]:
    """`in_place` is Jupyter's way, for a file that another cannot stand in for. `check` has the last word."""
    target = path.resolve()
    if (spare := _spare_for(target)) is None:
        check()
        with in_place(str(path), text=text) as file:
            yield file
        return
    try:
        with spare.open("w", encoding="utf-8", newline="\n") if text else spare.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        check()
        _put(spare, target, in_place)
    finally:
        spare.unlink(missing_ok=True)


def _spare_for(target: Path) -> Path | None:
    """An empty file beside it, with its owner and its mode. It takes the place of any that a kill has left."""
    stem = f".~saving-{zlib.crc32(os.fsencode(target.name)):08x}"
    spare = target.with_name(f"{stem}-{secrets.token_hex(4)}")
    old = target.stat() if target.exists() else None
    if old and old.st_nlink > 1:
        return None
    try:
        for left in target.parent.glob(f"{stem}-*"):
            left.unlink(missing_ok=True)
        spare.touch(0o600 if old else 0o666, exist_ok=False)
        if old:
            if (old.st_uid, old.st_gid) != ((new := spare.stat()).st_uid, new.st_gid):
                os.chown(spare, old.st_uid, old.st_gid)
            with suppress(OSError):  # some file systems have no modes
                shutil.copystat(target, spare)
    except PermissionError:
        spare.unlink(missing_ok=True)
        return None
    return spare


def _put(spare: Path, target: Path, in_place: InPlace) -> None:
    try:
        spare.replace(target)
    except OSError as error:
        # A file that is mounted into a container by itself, or that a program on Windows has open.
        if error.errno not in (errno.EBUSY, errno.EACCES, errno.EPERM):
            raise
        with spare.open("rb") as new, in_place(str(target), text=False) as file:
            shutil.copyfileobj(new, file)
