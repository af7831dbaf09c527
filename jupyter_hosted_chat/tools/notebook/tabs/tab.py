"""A browser tab that has a notebook open, as the server knows it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Literal

from ....chat.message import Json

State = Literal["saved", "unsaved", "saving", "closed"]

ANSWER_SECONDS = 2.0
SAVE_SECONDS = 20.0


class Tab:
    def __init__(self, send: Callable[[Json], None]) -> None:
        self.send = send
        self._state: State = "saved"
        self._is_silent, self._reported = False, monotonic()
        self._spoke, self._at_rest = asyncio.Event(), asyncio.Event()

    @property
    def has_changes(self) -> bool:
        return self.is_saving or (self._state == "unsaved" and not self._is_silent)

    @property
    def is_saving(self) -> bool:
        return self._state == "saving" and monotonic() < self._reported + SAVE_SECONDS

    def report(self, state: State) -> None:
        self._state, self._is_silent, self._reported = state, False, monotonic()
        self._spoke.set()
        if state == "saving":
            self._at_rest.clear()
        else:
            self._at_rest.set()

    async def hand_over(self, path: str) -> None:
        """A tab that lets the time pass is not waited for again until it has spoken."""
        if self._state == "unsaved":
            self._spoke.clear()
            self.send({"type": "hand_over", "path": path})
            await self._wait(self._spoke, ANSWER_SECONDS)
        if self.is_saving:
            await self._wait(self._at_rest, self._reported + SAVE_SECONDS - monotonic())

    async def _wait(self, event: asyncio.Event, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await event.wait()
            return
        self._is_silent = True
