"""Hands a notebook call to exactly one browser tab, through the database, since the tab may be on another replica."""

import asyncio
from base64 import b64decode
from collections.abc import Callable
from time import monotonic
from typing import cast

from typing_extensions import TypedDict

from ...chat.conversation import ConversationSettings
from ...chat.errors import Missing
from ...chat.exchange import Image
from ...chat.message import Json, new_id
from ...chat.tool import Permit, ToolOutput, TurnScope
from ...store import notebooks
from ...store.database import Database
from ..permit import is_turned_off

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


class NotebookCallJson(TypedDict):
    tool: str
    arguments: Json
    path: str
    from_panel: bool  # and not from a `%%chat` cell or another client


class NotebookRelay:
    def __init__(self, database: Database, changed: Callable[[str, str, str], object]) -> None:
        self._database, self._changed = database, changed

    async def send(self, scope: TurnScope, call: Json, permit: Permit) -> tuple[ToolOutput, str | None]:
        """The output, and the tab that gave it: at most one of the owner's, if possible the one that `call` names.

        A call is sent when a tab claims it. That transaction sees whether its turn has ended, and what the rules are.
        """
        call_id = new_id()
        await permit.confirm()
        try:
            await self._database.write(notebooks.offer, scope.owner, scope.turn_id, call_id, call)
            await self._wait(scope.owner, call_id)
        finally:
            last = await asyncio.shield(self._database.write(notebooks.withdraw, call_id))
        if last and last.tab is None:
            await permit.confirm()  # the rules may be why no tab got it
            return ToolOutput("not_run", NO_TAB.format(path=call["path"])), None
        if not last or last.result is None:
            return ToolOutput("unknown", LOST), None
        images = [Image(image["media_type"], b64decode(image["data"])) for image in last.result["images"]]
        return ToolOutput(last.result["outcome"], last.result["text"], images), last.tab

    async def claim(
        self, owner: str, call_id: str, tab: str, shown: list[str], busy: list[str]
    ) -> NotebookCallJson | None:
        call = await self._database.write(notebooks.claim, owner, call_id, tab, shown, busy, _is_allowed)
        return cast(NotebookCallJson | None, call)

    async def answer(self, owner: str, call_id: str, tab: str, result: Json) -> None:
        if not await self._database.write(notebooks.answer, owner, call_id, tab, result):
            raise Missing("notebook call")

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


def _is_allowed(call: Json, settings: ConversationSettings) -> bool:
    key = f"notebook/{call['tool']}"
    return not is_turned_off(key, settings) and (not call.get("unasked") or settings.always_allows(key))
