"""Tells a server that hangs from one that works, one that is busy, and a connection that is lost."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from .session import McpSession

PROBE_SECONDS = 3.0  # in which a ping is normally answered
HUNG_SECONDS = 10.0  # of silence that no request explains
_LOOKS = 10  # in that time


async def pulse(
    session: "McpSession", may_be_busy: Callable[[], bool], listing_takes: float
) -> Literal["sound", "lost", "hung"]:
    """For as long as the server may be busy, it waits."""
    probes = [asyncio.create_task(session.is_lost())]
    try:
        done, _ = await asyncio.wait(probes, timeout=PROBE_SECONDS)
        if not done:  # some servers ignore a ping, and one connection may be dead while the next works
            probes.append(asyncio.create_task(session.is_lost(by_listing=True)))
        # Silence is counted in looks, not by the clock: the one that stood still may be this process.
        silence, look = PROBE_SECONDS, HUNG_SECONDS / _LOOKS
        while not done:
            if silence >= HUNG_SECONDS + listing_takes and not may_be_busy():
                return "hung"
            done, _ = await asyncio.wait(probes, timeout=look, return_when=asyncio.FIRST_COMPLETED)
            silence = 0 if may_be_busy() else silence + look
        return "lost" if done.pop().result() else "sound"
    finally:
        for probe in probes:
            probe.cancel()
