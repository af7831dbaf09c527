"""Run a model's tool calls, each with its approval and at most once."""

import asyncio
from dataclasses import dataclass
from time import monotonic

from ..chat.message import Json, Message, ToolCallPart, ToolResultPart
from ..chat.partial import web_event
from ..chat.tool import Tool, ToolOutput
from ..store import conversations, tree
from ..tools.offer import Offer
from ..wiring import Services
from . import prompts
from .branch import Branch
from .live import LiveTurn


@dataclass
class Caller:
    engine: Services
    live: LiveTurn
    branch: Branch
    offer: Offer

    async def call(self, call: ToolCallPart) -> None:
        """The result is committed when this returns."""
        self.live.check_stop()
        if "unparsed" in call:
            return await self._keep(
                call, ToolOutput("error", "The arguments were no JSON object. Call it again with one.")
            )
        resolved = self.offer.resolve(call["name"], call["arguments"])
        if isinstance(resolved, str):
            return await self._keep(call, ToolOutput("error", resolved))
        tool, arguments = resolved
        if not await self._allowed(call, tool, arguments):
            self.engine.monitor.tool_ended(self.live.turn, tool.key, "denied")
            return await self._keep(call, ToolOutput("denied", prompts.DENIED))
        start = monotonic()
        output = await self._send(call["call_id"], tool, arguments)
        return await self._keep(call, output, round((monotonic() - start) * 1000))

    async def _allowed(self, call: ToolCallPart, tool: Tool, arguments: Json) -> bool:
        if not tool.needs_approval(arguments):
            return True
        live, turn = self.live, self.live.turn
        # Read afresh: the user may have changed the rules since the turn began.
        settings = (await self.engine.database.read(conversations.get, turn.owner, turn.conversation_id)).settings
        standing = settings.tool_approval == "auto" or tool.key in settings.allowed_tools
        if standing and self.engine.policy.allow_auto_approval:
            return True
        name = call["name"] if arguments == call["arguments"] else tool.name
        turn.status = "waiting"
        turn.approval = {"call_id": call["call_id"], "name": name, "arguments": arguments, "tool": tool.key}
        live.decision = asyncio.get_running_loop().create_future()
        await live.commit(("approval", turn.approval))
        async with live.stoppable():
            decision = await live.decision
        turn.status, turn.approval, live.decision = "running", None, None
        return decision != "deny"

    async def _send(self, call_id: str, tool: Tool, arguments: Json) -> ToolOutput:
        live, turn, running = self.live, self.live.turn, True

        def progress(message: str) -> None:
            if running:
                live.emit("progress", {"message": message[:500], "call_id": call_id})

        # Stored first: if the process dies from here on, the call counts as sent.
        turn.started_call = call_id
        try:
            await live.commit(("tool_start", {"call_id": call_id}))
            live.check_stop()
        except Exception:
            turn.started_call = None
            raise
        self.engine.monitor.tool_started(turn, tool.key)
        output = ToolOutput("unknown", "")
        try:
            async with live.stoppable():
                output = await tool.run(arguments, progress)
            return output
        finally:
            running = False
            self.engine.monitor.tool_ended(turn, tool.key, output.outcome)

    async def _keep(self, call: ToolCallPart, output: ToolOutput, duration_ms: int | None = None) -> None:
        text = f"{output.text}\n{prompts.UNKNOWN}".strip() if output.outcome == "unknown" else output.text
        result: ToolResultPart = {
            "type": "tool_result",
            "call_id": call["call_id"],
            "outcome": output.outcome,
            "text": text,
        }
        if duration_ms is not None:
            result["duration_ms"] = duration_ms
        if output.app:
            result["app"] = output.app
            if output.structured is not None:
                result["structured"] = output.structured
        pictures = [tree.image_part(image, f"{call['name']} {n}") for n, image in enumerate(output.images, 1)]
        self.branch.images |= {
            part["attachment_id"]: image for part, image in zip(pictures, output.images, strict=True)
        }
        for part in output.web:
            self.live.emit(*web_event(part))
        self.live.record.images += output.images
        self.live.append(self.branch.history, Message("tool", [result, *pictures, *output.web]))
        self.live.turn.started_call = None
        await self.live.commit()
