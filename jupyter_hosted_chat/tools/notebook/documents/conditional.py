"""Lets a save through Jupyter's API name the file that it means to replace, by `if_hash`.

A tab looks at the file and then saves in two requests, and would overwrite an edit that came between them.
"""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from jupyter_core.utils import ensure_async
from tornado.web import HTTPError

from ....chat.message import Json


def described(manager: Any, path: str) -> Any:
    """The file's model, or its awaitable, with a hash if the manager can make one."""
    taken = inspect.signature(manager.get).parameters.values()
    can_hash = any(one.name == "require_hash" or one.kind is one.VAR_KEYWORD for one in taken)
    return manager.get(path, content=False, **({"require_hash": True} if can_hash else {}))


def conditional(manager: Any) -> Callable[..., Any]:
    """The manager's `save`. One that names a hash is answered with the new one."""
    save = manager.save

    @wraps(save)
    async def awaited(model: Json, path: str = "", *args: Any, **kwargs: Any) -> Any:
        if (expected := model.pop("if_hash", None)) is None:
            return await save(model, path, *args, **kwargs)
        if await ensure_async(manager.file_exists(path)):
            _check(expected, await described(manager, path))
        return _with_hash(await save(model, path, *args, **kwargs), await described(manager, path))

    @wraps(save)
    def called(model: Json, path: str = "", *args: Any, **kwargs: Any) -> Any:
        if (expected := model.pop("if_hash", None)) is None:
            return save(model, path, *args, **kwargs)
        if manager.file_exists(path):
            _check(expected, described(manager, path))
        return _with_hash(save(model, path, *args, **kwargs), described(manager, path))

    return awaited if inspect.iscoroutinefunction(save) else called


def _check(expected: str, now: Json) -> None:
    if now.get("hash") not in (None, expected):
        raise HTTPError(412, "The file has changed since it was read, and was not saved. Read it again.")


def _with_hash(saved: Json, now: Json) -> Json:
    return {**saved, "hash": now.get("hash"), "hash_algorithm": now.get("hash_algorithm")}
