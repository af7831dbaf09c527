"""Makes all who use Jupyter's contents manager take turns at a file. The manager has no lock of its own."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

from .conditional import conditional

# As Jupyter declares them. A site's subclass may only say `*args`.
_PARAMETERS = {
    "get": ("path", "content", "type", "format", "require_hash"),
    "save": ("model", "path"),
    "rename": ("old_path", "new_path"),
    "delete": ("path",),
    "create_checkpoint": ("path",),
    "restore_checkpoint": ("checkpoint_id", "path"),
}


@dataclass(eq=False)
class _Claim:
    paths: list[str]
    ended: asyncio.Event = field(default_factory=asyncio.Event)

    def meets(self, other: "_Claim") -> bool:
        return any(is_within(one, two) or is_within(two, one) for one in self.paths for two in other.paths)


# The manager's methods call each other, and a hook may call them too.
_own: ContextVar[_Claim | None] = ContextVar("claim", default=None)


def is_within(path: str, folder: str) -> bool:
    return f"{path}/".startswith(f"{folder}/")


def locks_of(manager: Any) -> "Locks":
    if "_hosted_chat_locks" not in vars(manager):
        manager._hosted_chat_locks = Locks(manager)
    locks: Locks = manager._hosted_chat_locks
    return locks


class Locks:
    """A manager whose methods are no coroutines cannot wait, and need not: nothing comes between its steps."""

    def __init__(self, manager: Any) -> None:
        self.followers: list[Callable[[str, str], None]] = []  # told of a rename before anyone else gets the file
        self._claims: list[_Claim] = []
        manager.save, manager.rename = conditional(manager), self._followed(manager.rename)
        for name in _PARAMETERS:
            if inspect.iscoroutinefunction(method := getattr(manager, name)):
                setattr(manager, name, self._in_turn(name, method))

    @asynccontextmanager
    async def hold(self, *paths: str) -> AsyncIterator[None]:
        """First come, first served. A folder stands for all in it. Who holds any path already goes straight on."""
        if _own.get() in self._claims:
            yield
            return
        claim = _Claim([path.strip("/") for path in paths])
        earlier = [other for other in self._claims if claim.meets(other)]
        self._claims.append(claim)
        token = _own.set(claim)
        try:
            for other in earlier:
                await other.ended.wait()
            yield
        finally:
            self._claims.remove(claim)
            claim.ended.set()
            _own.reset(token)

    def _in_turn(self, name: str, method: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
        @wraps(method)
        async def in_turn(*args: Any, **kwargs: Any) -> Any:
            given = dict(zip(_PARAMETERS[name], args, strict=False)) | kwargs
            paths = [given[key] for key in ("path", "old_path", "new_path") if key in given]
            async with self.hold(*paths) if name != "get" or _reads_a_notebook(given) else nullcontext():
                return await method(*args, **kwargs)

        return in_turn

    def _followed(self, method: Callable[[str, str], Any]) -> Callable[[str, str], Any]:
        def tell(old_path: str, new_path: str) -> None:
            for follow in self.followers:
                follow(old_path.strip("/"), new_path.strip("/"))

        async def after(renaming: Awaitable[Any], old_path: str, new_path: str) -> Any:
            result = await renaming
            tell(old_path, new_path)
            return result

        async def awaited(old_path: str, new_path: str) -> Any:
            return await after(method(old_path, new_path), old_path, new_path)

        def called(old_path: str, new_path: str) -> Any:
            if inspect.isawaitable(result := method(old_path, new_path)):  # a plain method may hand on a coroutine
                return after(result, old_path, new_path)
            tell(old_path, new_path)
            return result

        return awaited if inspect.iscoroutinefunction(method) else called


def _reads_a_notebook(given: dict[str, Any]) -> bool:
    """A listing must not wait for the files in the folder, nor they for it."""
    is_notebook = given.get("type") == "notebook" or given.get("path", "").endswith(".ipynb")
    return is_notebook and bool(given.get("content", True) or given.get("require_hash"))
