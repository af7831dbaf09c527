"""The heartbeat: save streamed text, renew leases, obey other processes, and end the turns of dead ones."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from time import monotonic

import sqlalchemy as sa

from ...chat.errors import Unavailable
from ...chat.lanes import URGENT, lane
from ...chat.turn import Event
from ...store import shares, turns, usage
from ...store.changes import Changes
from ...store.database import Database
from ...store.notices import ORDERS
from ..monitor import Monitor
from .journal import Journal
from .lease import Leaseholder, is_gone
from .recovery import interrupt

IDLE_TICKS = 5  # between looks for abandoned turns, while this process runs none
RENEWALS = 5  # in the time of one lease
PRUNING = 60  # seconds


@dataclass
class Upkeep:
    running: Mapping[str, Journal]
    holder: Leaseholder
    database: Database
    changes: Changes
    monitor: Monitor
    log: logging.Logger
    on_activity: Callable[[], None]

    def __post_init__(self) -> None:
        self._renewed = self._pruned = self._failed = -float("inf")
        self._in_outage, self._looked, self._grace_until = False, float("inf"), -float("inf")

    async def keep_up(self) -> None:
        lane.set(URGENT)
        ticks, orders = 0, self.changes.next_news(ORDERS)
        while True:
            await self.changes.wait(orders, self.holder.clock.tick)
            orders = self.changes.next_news(ORDERS)
            ticks += 1
            if self.running or ticks % IDLE_TICKS == 0:
                await self.tick()

    async def tick(self) -> None:
        try:
            if not all(journal.is_unattended for journal in self.running.values()):
                self.on_activity()
            if self.running:
                await self._save()
            for lease in await self._leases():
                await self._attend(lease)
            if monotonic() - self._pruned > PRUNING:
                self._pruned = monotonic()
                await self.database.write(shares.prune)
                await self.database.write(usage.prune)
                if await self.database.write(turns.prune_events):
                    self._pruned = -float("inf")
        except Exception as error:
            if monotonic() - self._failed > PRUNING:
                self.log.warning("Upkeep failed: %s", error, exc_info=not isinstance(error, Unavailable))
            self._failed, self._in_outage = monotonic(), isinstance(error, Unavailable)

    async def _save(self) -> None:
        journals = [journal for journal in self.running.values() if not journal.feed.ended]
        batches = {journal.turn.id: journal.feed.unsaved() for journal in journals}
        if not any(batches.values()) and monotonic() - self._renewed < self.holder.clock.lease / RENEWALS:
            return
        self._renewed = monotonic()
        held, until = await self.database.write(_save, self.holder, batches)
        for journal in journals:
            if journal.turn.id not in held:
                journal.stop.request("interrupted")
            else:
                journal.renewed(until, batches[journal.turn.id])

    async def _leases(self) -> list[turns.Lease]:
        """After an outage of the database every lease looks old, so their holders get a whole lease from its end."""
        if self._in_outage:  # which lasts until a renewal works, even one of no turn
            await self.database.write(_save, self.holder, {})
        leases, clock = await self.database.read(turns.leases), self.holder.clock
        now = clock.now()
        late = now - self._looked > IDLE_TICKS * clock.tick + clock.lease / RENEWALS  # a hang raises no error
        if self._in_outage or late:
            self._grace_until = now + clock.lease
        self._in_outage, self._looked = False, now
        return leases

    async def _attend(self, lease: turns.Lease) -> None:
        if journal := self.running.get(lease.turn_id):
            if lease.stop_requested:
                journal.stop.request()
            if lease.decision and lease.settled_event == journal.turn.settled_event:  # or it answers an earlier call
                journal.decide(lease.decision)
            return
        dead = max(lease.until, self._grace_until) < self._looked or is_gone(lease.process)
        if dead and (turn := await self.database.write(interrupt, lease, self.database, self.holder.clock)):
            self.monitor.turn_ended(turn, ran_here=False)
            self.changes.changed(turn.owner, "conversation", turn.conversation_id)


def _save(db: sa.Connection, holder: Leaseholder, batches: dict[str, list[Event]]) -> tuple[set[str], float]:
    held = turns.renew(db, holder.name, until := holder.until(), list(batches))
    turns.add_events(db, {turn_id: batches[turn_id] for turn_id in held})
    return held, until
