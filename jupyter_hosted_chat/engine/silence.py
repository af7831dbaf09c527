"""Tell a turn's watchers when its endpoint has said nothing for a while."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic, time

from ..chat.message import Json
from ..chat.partial import PartialReply
from .clock import Clock


@contextmanager
def silence_told(partial: PartialReply, tell: Callable[[str, Json], None], clock: Clock) -> Iterator[None]:
    async def watch() -> None:
        while True:
            last = partial.heard_at
            await asyncio.sleep(last + clock.silence - monotonic())
            if partial.heard_at == last:
                tell("silence", {"since": time() - (monotonic() - last)})
                while partial.heard_at == last:  # noqa: ASYNC110  # so that a piece of the answer costs no wake-up
                    await asyncio.sleep(clock.tick)
                tell("silence", {"since": None})  # a call's arguments make no event of their own

    partial.heard()
    watching = asyncio.create_task(watch())
    try:
        yield
    finally:
        watching.cancel()
