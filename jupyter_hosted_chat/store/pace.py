"""How much a job writes at once, and when: so that other writes get their turn, and the disk keeps some room."""

import asyncio
import shutil
from collections import deque
from time import monotonic

import sqlalchemy as sa

from ..chat.errors import Unavailable
from ..chat.lanes import in_thread
from . import scrub
from .database import Database
from .portions import BYTES, PAUSE, Step

SLICE = 0.05  # seconds, after which a transaction begins no further step
RESERVE = 64 * 2**20  # bytes that a job leaves free, since taking it back needs room too
LAST_ROOM = 2**20  # bytes that even clearing leaves to the users' own writes


class Pace:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._writing, self._rested = asyncio.Lock(), 0.0
        self.failing = False  # perhaps for want of room, which a quota does not show

    async def write_some(self, steps: deque[Step], first: Step = lambda _: None, *, leaving: int = LAST_ROOM) -> None:
        """One transaction, with as many of the steps as fit. However many jobs there are, a write waits for one."""
        if (free := await in_thread(self.free_space)) < leaving:
            raise Unavailable("The chat database's disk has too little room for this. Make room, and try again.")
        # SQLite's log must fit on the disk twice, or it can never be emptied and at last no write succeeds.
        used, frugal = False, self.failing or free < RESERVE

        def write(db: sa.Connection) -> float:
            nonlocal used
            began = monotonic()
            first(db)
            if used:  # the database repeats a transaction that it found read-only, but a step is not taken twice
                raise Unavailable("The chat database was read-only for a moment. Try again.")
            used = True
            while True:
                if not steps[0](db):
                    steps.popleft()
                if not steps or frugal or monotonic() - began > SLICE:
                    return began

        async with self._writing:
            await asyncio.sleep(self._rested - monotonic())
            began = await self._database.write(write)
            # SQLite has no queue: another process's writer looks again after up to half the time that it has waited.
            self._rested = monotonic() + min(PAUSE, (monotonic() - began) / 2)
        if frugal:
            await scrub.empty_log(self._database, tries=1)

    async def reserve(self) -> int:
        """The room that a job which begins now has to leave. It may always write one portion."""
        free = await in_thread(self.free_space)
        return min(RESERVE, max(free // 2, 2 * LAST_ROOM), free - BYTES)

    def free_space(self) -> int:
        """Enough, where that cannot be known: some file systems give 0 for their size and for their room."""
        disk = None if self._database.shared else shutil.disk_usage(self._database.file.parent)
        return disk.free if disk and disk.total else RESERVE
