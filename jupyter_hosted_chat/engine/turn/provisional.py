"""Keep text that is taken back from the programs that follow a turn, since they may simply join what they are sent."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from time import monotonic

from ...chat.turn import Event


async def confirmed(batches: AsyncGenerator[list[Event]], patience: float) -> AsyncGenerator[list[Event]]:
    """What follows `provisional` waits for its answer's end, or for `patience` seconds. Discarded text is left out."""
    held: list[Event] = []
    until = 0.0
    async with aclosing(batches):
        coming: asyncio.Future[list[Event]] | None = None
        try:
            while True:
                if held:
                    coming = coming or asyncio.ensure_future(anext(batches, []))
                    await asyncio.wait([coming], timeout=until - monotonic())
                if not held or (coming and coming.done()):
                    batch, coming = await (coming or anext(batches, [])), None
                    if not batch:
                        break
                    for event in batch:
                        if _kind(event) == "provisional":
                            until = monotonic() + patience
                            continue
                        if _kind(event) == "discard":
                            held = _without_text(held, event)
                        elif event.kind in ("message", "done"):
                            until = 0
                        held.append(event)
                if held and until <= monotonic():
                    yield held
                    held = []
        finally:
            if coming:
                coming.cancel()
                await asyncio.wait([coming])


def _kind(event: Event) -> str:
    return str(event.data["type"]) if event.kind == "rival" else event.kind


def _without_text(events: list[Event], discard: Event) -> list[Event]:
    """That of the same side of the arena, since the last message."""
    start = max((position for position, event in enumerate(events) if event.kind == "message"), default=0)
    rival = discard.kind == "rival"
    return events[:start] + [
        event
        for event in events[start:]
        if _kind(event) not in ("delta", "reasoning") or (event.kind == "rival") != rival
    ]
