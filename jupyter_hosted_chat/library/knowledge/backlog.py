"""The files that wait to be indexed. Users take turns, and a small file never waits for a large one."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from time import monotonic

from ...chat.errors import Unavailable
from ...chat.lanes import Lanes, lane
from ...store.changes import Changes
from ...store.passages import PassageIndex
from .files import Item
from .indexer import Indexer

LARGE = 500_000  # bytes
AT_ONCE = 2  # small files, and as many large ones; one of each for a user
PROGRESS = 1  # seconds between reports
FAULT_SHOWN = 10  # seconds after a failure in which nothing is tried again

_Line = tuple[str, bool]  # a user, and whether the files are large


class Backlog:
    def __init__(self, index: PassageIndex, changes: Changes, log: logging.Logger) -> None:
        self._index, self._changes, self._log = index, changes, log
        self._waiting: dict[_Line, dict[str, str]] = {}  # stamps by real path; the last is next
        self._reading: set[tuple[str, str]] = set()
        self._turns = {large: asyncio.Semaphore(AT_ONCE) for large in (False, True)}
        self._busy: set[Indexer] = set()
        self._idle: list[Indexer] = []
        self._threads = Lanes(2 * AT_ONCE, "hosted-chat-index")
        self._work: set[asyncio.Task[None]] = set()
        self._advanced = asyncio.Condition()
        self._watchers: set[str] = set()
        self._fault, self._failed, self._reported = "", -float("inf"), -float("inf")

    def add(self, owner: str, files: Mapping[str, Item]) -> None:
        """The user's latest request goes first, so that one edited file does not wait behind a large folder."""
        if files and monotonic() - self._failed < FAULT_SHOWN:
            raise Unavailable(self._fault)
        for real, item in sorted(files.items(), key=lambda file: -file[1].status.st_size):
            self._watchers.add(owner)
            if (line := _line(owner, item)) not in self._waiting:
                self._waiting[line] = {}
                self._work.add(task := asyncio.create_task(self._serve(line)))
                task.add_done_callback(self._work.discard)
            self._waiting[line].pop(real, None)
            self._waiting[line][real] = item.stamp

    async def wait(self, owner: str, files: Mapping[str, Item], seconds: float) -> None:
        """Until those files have had their turn, or the time is up."""
        due = [(_line(owner, item), real, item.stamp) for real, item in files.items()]

        def are_done() -> bool:
            while due and not (due[-1][1:] in self._reading or due[-1][1] in self._waiting.get(due[-1][0], ())):
                due.pop()
            return not due

        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), self._advanced:
                await self._advanced.wait_for(are_done)

    async def close(self) -> None:
        self._forget()
        for indexer in self._busy:
            indexer.stop()
        await asyncio.gather(*self._work)

    async def _serve(self, line: _Line) -> None:
        """It queues again after each file, behind the other users."""
        lane.set(("indexing", line[0]))
        waiting = self._waiting[line]
        while waiting:
            async with self._turns[line[1]]:
                if waiting and (file := waiting.popitem()) not in self._reading:
                    await self._read(file)
            async with self._advanced:
                self._advanced.notify_all()
            if not waiting or monotonic() - self._reported > PROGRESS:
                self._reported = monotonic()
                for owner in self._watchers:
                    self._changes.changed(owner, "knowledge")
        del self._waiting[line]
        if not self._waiting:
            self._watchers.clear()
        while len(self._idle) > len(self._waiting):
            await self._threads.run(self._idle.pop().rest)

    async def _read(self, file: tuple[str, str]) -> None:
        self._busy.add(indexer := self._idle.pop() if self._idle else Indexer(self._index))
        self._reading.add(file)
        try:
            await self._threads.run(indexer.add, *file)
        except (Unavailable, OSError) as error:
            self._log.warning("Indexing failed: %s", error)
            self._fault, self._failed = str(error), monotonic()
            self._forget()
        finally:
            self._reading.remove(file)
            self._busy.remove(indexer)
            self._idle.append(indexer)
        for waiting in self._waiting.values():  # other users may have asked for it too
            if waiting.get(file[0]) == file[1]:
                del waiting[file[0]]

    def _forget(self) -> None:
        for waiting in self._waiting.values():
            waiting.clear()


def _line(owner: str, item: Item) -> _Line:
    return owner, item.status.st_size > LARGE
