"""The heartbeat: save streamed text, renew leases, obey other processes, and end the turns of dead ones."""

from collections.abc import Callable
from time import monotonic, time

import sqlalchemy as sa

from ..chat.errors import Unavailable
from ..chat.turn import Event
from ..store import shares, turns
from ..store.notices import ORDERS
from ..wiring import Services
from . import processes
from .live import LiveTurn
from .recording import interrupt

TICK = 0.4  # seconds
IDLE_TICKS = 5  # between looks for abandoned turns, while this process runs none
RENEWAL = 2  # seconds
PRUNING = 60  # seconds


class Upkeep:
    def __init__(
        self, engine: Services, process: str, live: dict[str, LiveTurn], on_activity: Callable[[], None]
    ) -> None:
        self._engine, self._database = engine, engine.database
        self._process, self._live, self._on_activity = process, live, on_activity
        self._renewed = self._pruned = self._failed = -float("inf")

    async def keep_up(self) -> None:
        ticks, changes = 0, self._engine.changes
        orders = changes.next_news(ORDERS)
        while True:
            await changes.wait(orders, TICK)
            orders = changes.next_news(ORDERS)
            ticks += 1
            if self._live or ticks % IDLE_TICKS == 0:
                await self.tick()

    async def tick(self) -> None:
        try:
            if self._live:
                self._on_activity()
                await self._save()
            for lease in await self._database.read(turns.leases):
                await self._attend(lease)
            if monotonic() - self._pruned > PRUNING:
                self._pruned = monotonic()
                await self._database.write(turns.prune_events)
                await self._database.write(shares.prune)
        except Exception as error:
            if monotonic() - self._failed > PRUNING:
                self._engine.log.warning("Upkeep failed: %s", error, exc_info=not isinstance(error, Unavailable))
            self._failed = monotonic()

    async def _save(self) -> None:
        running = [live for live in self._live.values() if not live.ended]
        batches = {live.turn.id: live.unsaved() for live in running}
        if not any(batches.values()) and monotonic() - self._renewed < RENEWAL:
            return
        self._renewed = monotonic()
        held = await self._database.write(_save, self._process, batches)
        for live in running:
            if live.turn.id not in held:
                live.stop("interrupted")
            elif batch := batches[live.turn.id]:
                live.mark_saved(batch[-1].id)

    async def _attend(self, lease: turns.Lease) -> None:
        if live := self._live.get(lease.turn_id):
            if lease.stop_requested:
                live.stop()
            current = lease.settled_event == live.turn.settled_event  # otherwise it answers an earlier call
            if lease.decision and current and live.decision and not live.decision.done():
                live.decision.set_result(lease.decision)
            return
        # After an outage of the database every lease looks old. Their holders get time to renew them.
        expired = lease.until < time() and monotonic() - self._failed > turns.LEASE / 2
        if (expired or processes.is_gone(lease.process)) and (turn := await self._database.write(interrupt, lease)):
            self._engine.monitor.turn_ended(turn, ran_here=False)
            self._engine.changes.changed(turn.owner, "conversation", turn.conversation_id)


def _save(db: sa.Connection, process: str, batches: dict[str, list[Event]]) -> set[str]:
    held = turns.renew(db, process, list(batches))
    turns.add_events(db, {turn_id: batches[turn_id] for turn_id in held})
    return held
