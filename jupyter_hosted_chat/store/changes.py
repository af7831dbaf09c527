"""Tell a user's open sockets what has changed, and wake what waits for a turn, on every replica."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from ..chat.errors import Unavailable
from ..chat.lanes import URGENT, lane
from ..chat.message import Json, new_id
from . import notices
from .database import Database

Subscriber = Callable[[Json], None]

MOST_UNSENT = 1000  # notices that are kept for the other replicas while the database is away
RETRY = 0.5  # seconds


class Changes:
    def __init__(self, database: Database, log: logging.Logger) -> None:
        self._database, self._log, self._name = database, log, new_id()
        self.listening = False  # other processes' news arrives by itself, so polling is only a safety net
        self._subscribers: dict[str, dict[Subscriber, Callable[[], None]]] = {}
        self._heeded: dict[str, Callable[[str, Json], None]] = {}
        self._topics: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self._unsent: deque[tuple[str | None, Json]] = deque(maxlen=MOST_UNSENT)
        self._has_unsent, self._tried = asyncio.Event(), asyncio.Event()

    def subscribe(self, owner: str, subscriber: Subscriber, missed: Callable[[], None]) -> Callable[[], object]:
        """`missed` is called when notices may have been lost. Returns the function that unsubscribes."""
        self._subscribers.setdefault(owner, {})[subscriber] = missed
        return lambda: self._subscribers[owner].pop(subscriber, None)

    def heed(self, kind: str, act: Callable[[str, Json], None]) -> None:
        """A user's notices of that type are for each replica itself to act on, and reach no socket."""
        self._heeded[kind] = act

    def changed(self, owner: str | None, what: str, changed_id: str | None = None) -> None:
        self.tell(owner, {"type": "changed", "what": what, "id": changed_id})

    def tell(self, owner: str | None, notice: Json) -> None:
        """None tells everyone."""
        self._tell_here(owner, notice)
        if self._database.shared:
            self._unsent.append((owner, notice))
            self._has_unsent.set()

    def next_news(self, topic: str) -> asyncio.Event:
        """Take it before reading the tables, and `wait` for it after, so that nothing falls between."""
        return self._topics.setdefault(topic, asyncio.Event())

    async def wait(self, news: asyncio.Event, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await news.wait()

    async def relay(self) -> None:
        """Exchange news with the other replicas, until it is cancelled."""
        if self._database.shared:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._send())
                group.create_task(self._listen())

    async def joined(self, seconds: float) -> None:
        """Wait until `relay` listens, which also marks the store as in use, or has failed to."""
        if self._database.shared:
            await self.wait(self._tried, seconds)

    async def _send(self) -> None:
        lane.set(URGENT)
        while await self._has_unsent.wait():
            self._has_unsent.clear()
            batch = list(self._unsent)
            self._unsent.clear()
            try:
                await self._database.read(notices.tell, {"from": self._name, "notices": batch})  # it needs no lock
            except Unavailable:
                self._unsent = deque([*batch, *self._unsent], MOST_UNSENT)
                self._has_unsent.set()
                await asyncio.sleep(RETRY)

    async def _listen(self) -> None:
        lost = False
        while True:
            try:
                async for news in self._database.listen():
                    if news is None:
                        self.listening = True
                        self._tried.set()
                        if lost:
                            self._catch_up()
                        lost = False
                    elif isinstance(news, str):
                        self._wake(news)
                    elif news["from"] != self._name:
                        for owner, notice in news["notices"]:
                            self._tell_here(owner, notice)
            except Unavailable as error:
                if not lost:
                    self._log.warning("No news from other replicas until the database is back: %s", error)
            self.listening, lost = False, True
            self._tried.set()
            await asyncio.sleep(RETRY)

    def _catch_up(self) -> None:
        self._log.info("The chat database is back.")
        for topic in list(self._topics):
            self._wake(topic)
        for missed in [missed for owned in self._subscribers.values() for missed in owned.values()]:
            missed()

    def _wake(self, topic: str) -> None:
        if news := self._topics.pop(topic, None):
            news.set()

    def _tell_here(self, owner: str | None, notice: Json) -> None:
        if owner and (act := self._heeded.get(notice["type"])):
            act(owner, notice)
            return
        for name in [owner] if owner else list(self._subscribers):
            for subscriber in list(self._subscribers.get(name, ())):
                subscriber(notice)
