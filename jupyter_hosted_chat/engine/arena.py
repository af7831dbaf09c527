"""One question to two profiles at once. Neither gets tools, so nothing can run twice."""

import asyncio

from ..chat.errors import ModelError
from ..chat.message import Json, Message
from ..chat.profile import Endpoint
from ..chat.turn import Arena
from ..wiring import Services
from .answering import Answerer, check_finish
from .branch import Branch
from .live import LiveTurn
from .recording import side_by_side


class Contest:
    def __init__(
        self, engine: Services, live: LiveTurn, branch: Branch, endpoints: list[Endpoint], arena: Arena
    ) -> None:
        self._live, self._sides = live, arena["sides"]
        self._answerers = [
            Answerer(engine, live, branch, endpoint, emit)
            for endpoint, emit in zip(endpoints, (live.emit, self._emit_as_rival), strict=True)
        ]
        self._replies: dict[int, Message] = {}

    async def run(self) -> None:
        """Fails only if both sides do."""
        for answerer in self._answerers:
            await answerer.make_room()
        outcomes = await asyncio.gather(self._answer(0), self._answer(1), return_exceptions=True)
        for outcome in outcomes:
            if outcome and not isinstance(outcome, ModelError):
                raise outcome
        if outcomes[0] and outcomes[1]:
            raise outcomes[0]

    def close(self) -> None:
        """Put both replies, whole or not, into the turn's record."""
        replies = [
            self._replies.get(side) or Message("assistant", answerer.asker.draft.parts)
            for side, answerer in enumerate(self._answerers)
        ]
        self._live.record.messages += side_by_side(self._live.turn, replies)
        for reply, answerer in zip(replies, self._answerers, strict=True):
            if reply.parts:
                answerer.credit(reply)

    async def _answer(self, side: int) -> None:
        try:
            self._replies[side], answer = await self._answerers[side].answer()
            check_finish(answer, first=True)
        except ModelError as error:
            self._sides[side]["error"] = {"kind": error.kind, "message": str(error)}
            raise

    def _emit_as_rival(self, kind: str, data: Json) -> None:
        if kind in ("delta", "reasoning"):
            self._live.emit("rival", {"type": kind, **data})
        else:
            self._live.emit(kind, data)
