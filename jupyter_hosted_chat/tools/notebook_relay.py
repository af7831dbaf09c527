"""Hands a notebook call to exactly one browser tab, through the database, since the tab may be on another replica."""

import asyncio
from base64 import b64decode
from collections.abc import Callable
from time import monotonic

from ..chat.exchange import Image
from ..chat.message import Json, new_id
from ..chat.tool import TurnScope
from ..store import notebooks
from ..store.database import Database
from .notebook import TabResult

# All in seconds.
RESERVED = 1.5  # for the preferred tab
UNCLAIMED = 6
SILENT = 20  # a tab that has the call and does not renew its claim is gone
LONGEST = 600

NO_TAB = "{path} is not open in any browser tab, so nothing was done. Ask the user to open it, or answer without it."
LOST = (
    "A browser tab took this call but gave no result: it was closed, or the cell is still running after ten minutes. "
    "Read the notebook before you try anything again."
)


class NotebookRelay:
    def __init__(self, database: Database, changed: Callable[[str, str, str], object]) -> None:
        self._database, self._changed = database, changed

    async def send(self, scope: TurnScope, call: Json) -> TabResult:
        call_id = new_id()
        try:
            await self._database.write(notebooks.offer, scope.owner, scope.turn_id, call_id, call)
            await self._wait(scope.owner, call_id)
        finally:
            last = await asyncio.shield(self._database.write(notebooks.withdraw, call_id))
        if last and last.tab is None:
            return TabResult("not_run", NO_TAB.format(path=call["path"]))
        if not last or last.result is None:
            return TabResult("unknown", LOST)
        images = tuple(Image(image["media_type"], b64decode(image["data"])) for image in last.result["images"])
        return TabResult(last.result["outcome"], last.result["text"], images, last.tab)

    async def _wait(self, owner: str, call_id: str) -> None:
        """Tabs claim and renew in answer to notices, because browsers slow the timers of a hidden tab."""
        began = heard = next_notice = monotonic()
        renewals, reserved = 0, True
        while (state := await self._database.read(notebooks.state, call_id)) and state.result is None:
            now = monotonic()
            if state.renewals > renewals:
                renewals, heard = state.renewals, now
            if now - heard > (SILENT if state.tab else UNCLAIMED) or now - began > LONGEST:
                return
            if reserved and not state.tab and now - began > RESERVED:
                await self._database.write(notebooks.open_to_all, call_id)
                reserved = False
            if now >= next_notice:
                self._changed(owner, "notebook-call", call_id)
                next_notice = now + (3 if state.tab else 0.5)
            await asyncio.sleep(0.02 if now - began < 2 else 0.2)
