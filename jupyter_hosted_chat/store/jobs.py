"""Long changes, such as an import or a delete, in transactions so short that nobody waits for them.

A job prepares out of sight (`hidden.py`), takes effect in one transaction, and then clears away what it has hidden.
Its row in `jobs` stays until no trace of that is on disk. So the answer depends on the one transaction alone, and
whatever a full disk, a reader or a kill keeps from being cleared is left to the sweep.
"""

import asyncio
import logging
import shutil
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from time import monotonic, time
from typing import Any, TypeVar

import sqlalchemy as sa

from ..chat.errors import Conflict, Unavailable
from ..chat.heavy import heavy
from ..chat.lanes import in_thread, lane
from ..chat.message import new_id
from . import archive_files, hidden, scrub
from .database import Database
from .portions import BYTES, PAUSE, Step
from .schema import conversations, jobs

T = TypeVar("T")

SLICE = 0.05  # seconds, after which a transaction begins no further step
AHEAD = 16  # steps that are made ready before a transaction begins
LEASE = 10  # seconds without a renewal, after which a job's process counts as dead
SWEEP = 2  # seconds between renewals, and between looks for what is left
ATTEMPTS = 12
RESERVE = 64 * 2**20  # bytes that a job leaves free, since taking it back needs room too
LAST_ROOM = 2**20  # bytes that even clearing leaves to the users' own writes

# PostgreSQL's usual method takes seconds over one very large message.
_COMPRESS_QUICKLY = """SELECT set_config(name, 'lz4', true) FROM pg_settings
    WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)"""


class Overtaken(Exception):
    """What the job has read or prepared no longer holds, so it begins again."""


@dataclass
class Job:
    jobs: "Jobs"
    owner: str | None
    conversation_id: str | None
    id: str = field(default_factory=new_id)
    begun: bool = False  # it has its row

    async def begin(self, work: Callable[[sa.Connection], object]) -> None:
        """From here on the job is given up if another one hides its conversation."""

        def write(db: sa.Connection) -> None:
            self._hold(db)
            work(db)

        await self.jobs.database.write(write)
        self.begun = True

    async def prepare(self, steps: Iterable[Step]) -> None:
        """They may be slow to make, as that happens between the transactions."""
        free = await in_thread(self.jobs.free_space)
        least = min(RESERVE, max(free // 2, 2 * LAST_ROOM), free - BYTES)  # one portion is always allowed
        coming, ready = iter(steps), deque[Step]()

        def make_ready() -> bool:
            ready.extend(islice(coming, AHEAD - len(ready)))
            if ready and self.jobs.free_space() < least:
                raise Unavailable("The chat database's disk has too little room for this. Make room, and try again.")
            return bool(ready)

        def first(db: sa.Connection) -> None:
            self._hold(db)
            if self.jobs.database.shared:
                db.exec_driver_sql(_COMPRESS_QUICKLY)

        while await heavy(make_ready):
            await self.jobs.write_some(ready, first)
            self.begun = True

    async def finish(self, work: Callable[[sa.Connection], object]) -> None:
        """The one transaction in which it takes effect."""

        def write(db: sa.Connection) -> None:
            self._hold(db)
            work(db)
            db.execute(jobs.update().where(jobs.c.id == self.id), {"state": "done"})

        try:
            await self.jobs.database.write(write)
        except Unavailable:
            if await self.jobs.database.read(self._state) != "done":  # a commit can succeed and report a failure
                raise
        self.begun = True

    def _hold(self, db: sa.Connection) -> None:
        if not self.begun:
            row = {"id": self.id, "owner": self.owner, "conversation_id": self.conversation_id, "state": "begun"}
            db.execute(jobs.insert(), {**row, **self.jobs.lease()})
        elif self._state(db) != "begun":
            raise Overtaken

    def _state(self, db: sa.Connection) -> str | None:
        state: str | None = db.scalar(sa.select(jobs.c.state).where(jobs.c.id == self.id))
        return state


@dataclass
class Jobs:
    database: Database
    state_dir: Path
    log: logging.Logger
    process: str  # this one's name
    is_gone: Callable[[str], bool]  # whether the process of that name is known to have ended

    def __post_init__(self) -> None:
        self._in_hand: set[str] = set()
        self._writing, self._purging = asyncio.Lock(), asyncio.Lock()
        self._rested = self._purged = 0.0
        self._failing = False  # perhaps for want of room, which a quota does not show

    async def run(self, owner: str, conversation_id: str | None, work: Callable[[Job], Awaitable[T]]) -> T:
        for _ in range(ATTEMPTS):
            job = Job(self, owner, conversation_id)
            async with self._holding(job):
                try:
                    return await work(job)
                except Overtaken:
                    continue
                except Unavailable:
                    await self._empty_log()
                    raise
                except asyncio.CancelledError:
                    job.begun = False  # the server is stopping, so the next one sweeps
                    raise
                finally:
                    if job.begun:
                        await self._clear(job)
        raise Conflict("The conversation kept changing, so it was left as it is. Try again.")

    async def keep_sweeping(self) -> None:
        lane.set(("sweep",))
        while True:
            try:
                await self.sweep()
            except Exception as error:
                self._complain(error)
            await asyncio.sleep(SWEEP)

    async def sweep(self) -> bool:
        """Clear what jobs have left, unless their process is still at it. False if something has to wait."""
        cleared = True
        for row in await self.database.read(lambda db: db.execute(jobs.select()).all()):
            if self._is_left(row):
                async with self._holding(job := Job(self, row.owner, row.conversation_id, row.id)):
                    cleared &= await self._clear(job, found=row)
        return cleared

    def is_being_built(self, db: sa.Connection, conversation_id: str) -> bool:
        owner = db.scalar(sa.select(conversations.c.owner).where(conversations.c.id == conversation_id))
        begun = db.execute(jobs.select().where(jobs.c.conversation_id == conversation_id, jobs.c.state == "begun"))
        return any(hidden.keeper(row.id) == owner and not self._is_left(row) for row in begun.all())

    async def write_some(self, steps: deque[Step], first: Step = lambda _: None) -> None:
        """One transaction, with as many of the steps as fit. However many jobs there are, a write waits for one."""
        # SQLite's log must fit on the disk twice, or it can never be emptied and at last no write succeeds.
        used, frugal = False, self._failing or await in_thread(self.free_space) < RESERVE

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
            began = await self.database.write(write)
            # SQLite has no queue: another process's writer looks again after up to half the time that it has waited.
            self._rested = monotonic() + min(PAUSE, (monotonic() - began) / 2)
        if frugal:
            await scrub.empty_log(self.database)

    def lease(self) -> dict[str, Any]:
        return {"process": self.process, "lease_until": time() + LEASE}

    def free_space(self) -> int:
        return RESERVE if self.database.shared else shutil.disk_usage(self.database.file.parent).free

    def _is_left(self, row: sa.Row[Any]) -> bool:
        if row.id in self._in_hand:
            return False
        return bool(row.process == self.process or row.lease_until < time() or self.is_gone(row.process))

    @asynccontextmanager
    async def _holding(self, job: Job) -> AsyncIterator[None]:
        async def renew() -> None:
            renewal = jobs.update().where(jobs.c.id == job.id, jobs.c.process == self.process)
            while True:
                await asyncio.sleep(SWEEP)
                with suppress(Unavailable):
                    await self.database.write(lambda db: db.execute(renewal, self.lease()).close())

        self._in_hand.add(job.id)
        renewing = asyncio.create_task(renew())
        try:
            yield
        finally:
            renewing.cancel()
            self._in_hand.remove(job.id)

    async def _clear(self, job: Job, found: sa.Row[Any] | None = None) -> bool:
        """False if some of it has to wait."""
        its_row = jobs.c.id == job.id

        def take_over(db: sa.Connection) -> None:
            if found and found.process != self.process:
                db.execute(jobs.update().where(its_row), self.lease())
            db.execute(jobs.update().where(its_row, jobs.c.state == "begun"), {"state": "given up"})

        try:
            if job.owner and job.conversation_id:  # first and alone, since that needs no room on the disk
                await self.database.write(archive_files.tidy, self.state_dir, job.owner, job.conversation_id, job.id)
            clearing = (partial(step, job_id=job.id) for step in (hidden.clear_conversation, hidden.clear_cuts))
            await self._delete(deque([take_over, *clearing]))
            await self._purge_if_due(job)
            if not await scrub.empty_log(self.database):
                return False
            await self.database.write(lambda db: db.execute(jobs.delete().where(its_row)).close())
        except Unavailable as error:
            self._complain(error)
            await self._empty_log()
            return False
        self._failing = False
        return True

    async def _delete(self, steps: deque[Step]) -> None:
        earlier = 0
        while steps:
            await self._clear_some(steps)
            if steps and not self.database.shared:
                size = await self.database.read(scrub.index_size)
                earlier = earlier or size
                if scrub.is_overgrown(size, earlier):
                    await self._purge()
                    earlier = 0

    async def _purge_if_due(self, job: Job) -> None:
        its_row = jobs.c.id == job.id
        due = sa.select(jobs.c.purge_due).where(its_row)
        if self.database.shared or not await self.database.read(lambda db: db.scalar(due)):
            return
        await self._purge()
        await self.database.write(lambda db: db.execute(jobs.update().where(its_row), {"purge_due": False}).close())

    async def _purge(self) -> None:
        asked = monotonic()
        async with self._purging:
            if self._purged <= asked:  # otherwise one that began later has done it for this job too
                began, steps = monotonic(), deque(scrub.purging())
                while steps:
                    await self._clear_some(steps)
                self._purged = began

    async def _clear_some(self, steps: deque[Step]) -> None:
        if await in_thread(self.free_space) < LAST_ROOM:
            raise Unavailable("The chat database's disk is nearly full. Make room.")
        await self.write_some(steps)

    async def _empty_log(self) -> None:
        """After a failure. The log keeps what a failed transaction wrote, and the room that it took."""
        with suppress(Unavailable):
            await scrub.empty_log(self.database)

    def _complain(self, error: Exception) -> None:
        if not self._failing:
            unforeseen = not isinstance(error, Unavailable)
            self.log.warning("Deleted text stays on disk until it can be cleared: %s", error, exc_info=unforeseen)
        self._failing = True
