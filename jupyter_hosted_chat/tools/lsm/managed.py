"""The managed LSMs: one installation, and a process for each user."""

import asyncio
import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from ...chat.lanes import in_thread
from ...chat.message import Json
from ...chat.policy import Site
from ..mcp.listing import ListedTool
from ..mcp.standby import KnownTools
from .folders import lsm_home
from .install import installed_executable
from .process import ManagedLsm


class ManagedLsms:
    """Making one blocks."""

    def __init__(self, site: Site, has_turn: Callable[[str], bool] = lambda _: False) -> None:
        self._site, self._has_turn = site, has_turn
        self._lsms: list[ManagedLsm] = []
        self._starts = asyncio.Semaphore(os.cpu_count() or 1)  # a crowd that starts at once would all run out of time
        self._saved = _SavedTools(site)
        self.known: KnownTools = self._saved

    def for_user(self, user: str) -> ManagedLsm:
        self._lsms.append(lsm := ManagedLsm(self._site, user, self._starts, partial(self._has_turn, user)))
        return lsm

    async def close(self) -> None:
        await asyncio.gather(self._saved.written(), *(lsm.close() for lsm in self._lsms))


class _SavedTools(KnownTools):
    """On disk too, so that a new Jupyter server starts no LSM just to ask. Without the file, it does that once."""

    def __init__(self, site: Site) -> None:
        super().__init__()
        self._executable, self._file = site.lsm_executable, lsm_home(site) / "tools.json"
        self._saving: asyncio.Task[None] | None = None
        with suppress(OSError, ValueError, KeyError, TypeError):
            saved = dict(json.loads(self._file.read_bytes()))
            if saved.pop("seal") == self._seal(saved):
                self.product, self.tools = saved["product"], [ListedTool(**tool) for tool in saved["tools"]]

    def learn(self, product: str | None, tools: list[ListedTool] | None) -> None:
        if tools != self.tools:
            super().learn(product, tools)
            self._saving = asyncio.create_task(self._save_after(self._saving))

    async def written(self) -> None:
        if self._saving is not None:
            await self._saving

    async def _save_after(self, earlier: asyncio.Task[None] | None) -> None:
        if earlier is not None:
            await earlier
        with suppress(OSError):
            await in_thread(self._save, self.product, self.tools)

    def _save(self, product: str | None, tools: list[ListedTool] | None) -> None:
        self._file.unlink(missing_ok=True)
        if tools is not None:
            saved = {"product": product, "tools": [asdict(tool) for tool in tools]}
            self._file.write_text(json.dumps({**saved, "seal": self._seal(saved)}))

    def _seal(self, saved: Json) -> str:
        """It no longer fits once the list, LSM's executable or this package has changed. OSError if LSM is gone."""
        name = os.path.expanduser(self._executable or installed_executable())  # noqa: PTH111
        executable = Path(shutil.which(name) or name)
        changed = executable.stat().st_ctime_ns  # installers may keep or fix the time of modification
        return sha256(
            json.dumps([saved, str(executable), changed, version("jupyter-hosted-chat")]).encode()
        ).hexdigest()
