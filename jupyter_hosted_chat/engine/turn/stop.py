"""Stop ends a turn's waits and nothing else, so that it never tears a commit."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Literal

StopStatus = Literal["stopped", "interrupted"]  # by the user; by the server


class Stopped(Exception):
    def __init__(self, status: StopStatus) -> None:
        self.status: StopStatus = status


class Stop:
    def __init__(self) -> None:
        self.status: StopStatus | None = None
        self._waits: set[asyncio.Timeout] = set()

    def request(self, status: StopStatus = "stopped") -> None:
        if not self.status:
            self.status = status
            for wait in self._waits:
                wait.reschedule(0)

    def check(self) -> None:
        if self.status:
            raise Stopped(self.status)

    @asynccontextmanager
    async def may_cancel(self) -> AsyncIterator[None]:
        """What is awaited in here ends with `Stopped`."""
        self.check()
        self._waits.add(wait := asyncio.timeout(None))
        try:
            async with wait:
                yield
        except TimeoutError:
            self.check()
            raise
        finally:
            self._waits.remove(wait)
