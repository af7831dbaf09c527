"""Hold each model request against its user's daily quota before it is sent, so that only one can cross it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from time import time
from weakref import WeakValueDictionary

from ..chat.errors import Unavailable
from ..chat.policy import Policy
from ..store import usage
from ..store.database import Database
from ..store.usage import Reservation
from .clock import Clock

LEASES = 3  # for which a dead process's request still counts


@dataclass(frozen=True)
class Quota:
    database: Database
    policy: Policy
    clock: Clock
    _queues: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    @asynccontextmanager
    async def held(self, reservation: Reservation, waiting: Callable[[], None]) -> AsyncIterator[None]:
        """Wait while the user's other requests may yet use up the quota; raise `OverLimit` once they have.

        The block sets `reservation.spent`, which counts until the request's step is in the ledger.
        """
        if not self.policy.daily_token_quota:
            yield
            return
        renewing = None
        try:
            await self._reserve(reservation, waiting)
            renewing = asyncio.create_task(self._renew(reservation))
            yield
        finally:
            if renewing:
                renewing.cancel()
            with suppress(Unavailable):  # it then expires
                await asyncio.shield(self.database.write(usage.settle, reservation))

    async def _reserve(self, reservation: Reservation, waiting: Callable[[], None]) -> None:
        notice = asyncio.get_running_loop().call_later(self.clock.tick, waiting)
        try:
            async with self._queues.setdefault(reservation.owner, asyncio.Lock()):  # so that only one of them polls
                while True:
                    reservation.at = time()
                    if await self.database.write(usage.reserve, reservation, self.policy, self._lasts):
                        return
                    await asyncio.sleep(self.clock.poll)
        finally:
            notice.cancel()

    async def _renew(self, reservation: Reservation) -> None:
        while True:
            await asyncio.sleep(self.clock.lease)
            with suppress(Unavailable):
                await self.database.write(usage.renew, reservation, self._lasts)

    @property
    def _lasts(self) -> float:
        return LEASES * self.clock.lease
