"""Where in a kernel code runs: in the main shell when its turn has come, or in a subshell beside a running cell."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from .connection import Connection
from .model import NoKernel

CONTROL_WAIT = 5  # seconds; a kernel that has subshells answers on its control channel at once
NO_SUBSHELLS = (
    "The cell that asked is running in this kernel, which cannot do anything beside it, since it has no subshells "
    "(ipykernel has them from version 7). Give the user the code to run after this reply."
)


class Shells:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._line = asyncio.Lock()  # of our own requests for the main shell
        # None is ever deleted: while one still runs, that would hang the whole kernel. They end with its process.
        self._subshells: list[str] = []

    @asynccontextmanager
    async def take(self, beside: bool) -> AsyncIterator[str | None]:
        """Gives a subshell's id, or None for the main shell once it is free."""
        if not beside:
            async with self._line:
                await self.connection.until_free()
                yield None
            return
        yield await self._subshell()

    async def require_subshells(self) -> None:
        if not self.connection.info:
            with suppress(TimeoutError):
                async with asyncio.timeout(CONTROL_WAIT):
                    await self.connection.until_joined()
        if "kernel subshells" not in self.connection.info.get("supported_features", ()):
            raise NoKernel(NO_SUBSHELLS)

    async def _subshell(self) -> str:
        await self.require_subshells()
        await self.connection.until_joined()
        for subshell in self._subshells:
            if not self.connection.has_request_in(subshell):
                return subshell
        request = self.connection.send("create_subshell_request", {}, channel="control")
        await self.connection.until(lambda: request.reply)
        if not (subshell := str((request.reply or {}).get("subshell_id", ""))):
            raise NoKernel(NO_SUBSHELLS)
        self._subshells.append(subshell)
        return subshell
