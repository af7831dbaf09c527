"""Run the calls of one answer, each with its approval and at most once. Results are stored in the model's order."""

import asyncio
from dataclasses import dataclass
from time import monotonic

from ...chat.exchange import Image
from ...chat.images import image_part
from ...chat.message import Json, ToolCallPart, ToolResultPart
from ...chat.partial import web_event
from ...chat.policy import Policy
from ...chat.tool import Tool, ToolOutput
from ...store import conversations
from ...store.database import Database
from ...tools.offer import Offer
from ..context import prompts
from ..monitor import Monitor
from .journal import Journal
from .stop import Stopped

MOST_AT_ONCE = 8


@dataclass(frozen=True)
class _Use:
    """A call, with the tool that it is really for."""

    call: ToolCallPart
    tool: Tool
    arguments: Json

    @property
    def only_reads(self) -> bool:
        return self.tool.read_only and not self.tool.needs_approval(self.arguments)


@dataclass(frozen=True)
class ToolStep:
    journal: Journal
    images: dict[str, Image]  # of the branch, by attachment id
    database: Database
    policy: Policy
    monitor: Monitor

    async def run(self, calls: list[ToolCallPart], offer: Offer) -> None:
        """Neighbours that only read run side by side. Any other call runs alone, after all that came before it."""
        reads: list[_Use] = []
        for call in calls:
            use = _resolved(call, offer)
            if isinstance(use, _Use) and use.only_reads:
                reads.append(use)
                continue
            await self._send_all(reads)
            reads = []
            self.journal.stop.check()
            if isinstance(use, str):
                await self._keep(call, ToolOutput("error", use))
            elif await self._allowed(use):
                await self._send_all([use])
            else:
                self.monitor.tool_ended(self.journal.turn, use.tool.key, "denied")
                await self._keep(call, ToolOutput("denied", prompts.DENIED))
        await self._send_all(reads)

    async def _allowed(self, use: _Use) -> bool:
        call, tool, turn = use.call, use.tool, self.journal.turn
        if not tool.needs_approval(use.arguments):
            return True
        # Read afresh: the user may have changed the rules since the turn began.
        settings = (await self.database.read(conversations.get, turn.owner, turn.conversation_id)).settings
        if settings.always_allows(tool.key) and self.policy.allow_auto_approval:
            return True
        name = call["name"] if use.arguments == call["arguments"] else tool.name
        decision = await self.journal.ask_user(
            {"call_id": call["call_id"], "name": name, "arguments": use.arguments, "tool": tool.key}
        )
        return decision != "deny"

    async def _send_all(self, uses: list[_Use]) -> None:
        for first in range(0, len(uses), MOST_AT_ONCE):
            batch = uses[first : first + MOST_AT_ONCE]
            self.journal.stop.check()
            await self.journal.start_calls([use.call["call_id"] for use in batch])
            sending = [asyncio.create_task(self._send(use)) for use in batch]
            try:
                for use, task in zip(batch, sending, strict=True):
                    await self._keep(use.call, *await task, writes=use.tool.changes(use.arguments))
            finally:
                for task in sending:
                    task.cancel()
                await asyncio.gather(*sending, return_exceptions=True)
            self.journal.stop.check()

    async def _send(self, use: _Use) -> tuple[ToolOutput, int | None]:
        """With the time that it took. Stop gives an outcome too, so that a neighbour's finished result is kept."""
        journal, start, running = self.journal, monotonic(), True

        def progress(message: str) -> None:
            if running:
                journal.emit("progress", {"message": message[:500], "call_id": use.call["call_id"]})

        if journal.stop.status:
            return ToolOutput("not_run", prompts.NOT_RUN), None
        self.monitor.tool_started(journal.turn, use.tool.key)
        output = ToolOutput("unknown", "")
        try:
            async with journal.stop.may_cancel():
                output = await use.tool.run(use.arguments, progress)
            return output, round((monotonic() - start) * 1000)
        except Stopped:
            return output, None
        finally:
            running = False
            self.monitor.tool_ended(journal.turn, use.tool.key, output.outcome)

    async def _keep(
        self, call: ToolCallPart, output: ToolOutput, duration_ms: int | None = None, *, writes: bool = False
    ) -> None:
        text = f"{output.text}\n{prompts.UNKNOWN}".strip() if output.outcome == "unknown" else output.text
        result = ToolResultPart(type="tool_result", call_id=call["call_id"], outcome=output.outcome, text=text)
        result["changes"] = writes and output.outcome != "not_run"
        if duration_ms is not None:
            result["duration_ms"] = duration_ms
        if output.app:
            result["app"] = output.app
            if output.structured is not None:
                result["structured"] = output.structured
        pictures = [image_part(image, f"{call['name']} {n}") for n, image in enumerate(output.images, 1)]
        self.images.update(zip((part["attachment_id"] for part in pictures), output.images, strict=True))
        for part in output.web:
            self.journal.emit(*web_event(part))
        await self.journal.add_result(result, [*pictures, *output.web], output.images)


def _resolved(call: ToolCallPart, offer: Offer) -> _Use | str:
    """Or what to tell the model instead."""
    if "unparsed" in call:
        return "The arguments were no JSON object. Call it again with one."
    found = offer.resolve(call["name"], call["arguments"])
    return found if isinstance(found, str) else _Use(call, *found)
