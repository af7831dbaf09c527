"""A running turn's latest events, in memory, for those who watch it."""

import asyncio

from ...chat.message import Json
from ...chat.turn import Event

EVENTS_IN_MEMORY = 500  # beyond those that are not saved yet


class Feed:
    def __init__(self, last_id: int = 0) -> None:
        self.ended = False
        self._saved = last_id  # events up to this one are in the database
        self._forgotten = last_id  # events up to this one are not in memory
        self._events: list[Event] = []
        self._waiting: list[asyncio.Future[None]] = []

    @property
    def last_id(self) -> int:
        return self._forgotten + len(self._events)

    def add(self, kind: str, data: Json) -> None:
        self._events.append(Event(self.last_id + 1, kind, data))
        self.ended |= kind == "done"
        waiting, self._waiting = self._waiting, []
        for waiter in waiting:
            if not waiter.done():
                waiter.set_result(None)

    def add_saved(self, events: list[Event]) -> None:
        """They were stored together with all that came before them."""
        for _, kind, data in events:
            self.add(kind, data)
        self.mark_saved(self.last_id)

    async def after(self, event_id: int) -> list[Event]:
        """Wait for events. There are none if the turn ended, or if they have to be read from the database."""
        while self.last_id <= event_id and not self.ended:
            self._waiting.append(waiter := asyncio.get_running_loop().create_future())
            await waiter
        return self._events[event_id - self._forgotten :] if event_id >= self._forgotten else []

    def unsaved(self) -> list[Event]:
        return self._events[self._saved - self._forgotten :]

    def mark_saved(self, event_id: int) -> None:
        self._saved = max(self._saved, event_id)
        spare = self._saved - self._forgotten - EVENTS_IN_MEMORY
        if spare > 0:
            del self._events[:spare]
            self._forgotten += spare
