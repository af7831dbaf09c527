"""A turn from its first request to its end: ask the model, run its calls, and again."""

import asyncio
from time import time

from ..chat.errors import ChatError, ModelError, Unavailable
from ..chat.message import calls_of
from ..chat.profile import Endpoint
from ..chat.shapes import turn_json
from ..chat.tool import TurnScope
from ..chat.turn import Status
from ..store.turns import LeaseLost
from ..tools.offer import Offer
from ..wiring import Services
from .answering import Answerer, check_finish, says_something
from .arena import Contest
from .calls import Caller
from .live import LiveTurn, Stopped
from .recording import closing_messages, mark_ended
from .starting import Accepted, Question

MOST_PAUSES = 3


class Run:
    def __init__(self, engine: Services, live: LiveTurn, accepted: Accepted, question: Question) -> None:
        self._engine, self._live, self._accepted, self._question = engine, live, accepted, question
        self._turn, self._branch = live.turn, accepted.branch
        self._answerer: Answerer | None = None
        self._contest: Contest | None = None

    async def run(self) -> None:
        turn = self._turn
        status: Status = "failed"
        try:
            await self._begin()
            status = "completed"
        except Stopped as stop:
            status = stop.status
        except LeaseLost:
            return self.abandon()
        except ModelError as error:
            turn.error = {"kind": error.kind, "message": str(error)}
            if error.retry_after:
                turn.error["retry_at"] = time() + error.retry_after
        except ChatError as error:
            turn.error = {"kind": "server", "message": str(error)}
        except Exception:
            self._engine.log.exception("Turn %s failed", turn.id)
            turn.error = {"kind": "server", "message": "The chat server hit a fault; see its log. Try again."}
        return await self._end(status)

    def abandon(self) -> None:
        """Let the watchers go without storing anything."""
        mark_ended(self._turn, "interrupted")
        self._live.emit("done", dict(turn_json(self._turn)))

    async def _begin(self) -> None:
        live, endpoints = self._live, self._accepted.endpoints
        if self._turn.arena:
            self._contest = Contest(self._engine, live, self._branch, endpoints, self._turn.arena)
            await self._contest.run()
        else:
            await self._converse(endpoints[0])

    async def _offer(self, endpoint: Endpoint) -> Offer:
        live, turn, branch = self._live, self._turn, self._branch
        scope = TurnScope(
            turn.owner,
            turn.conversation_id,
            turn.id,
            branch.settings,
            endpoint.settings,
            self._question.notebook,
            branch.history,
            live.warn,
        )
        async with live.stoppable():
            return await self._engine.tools.offer(scope, may_execute=self._question.may_execute)

    async def _converse(self, endpoint: Endpoint) -> None:
        engine, live, turn, branch, policy = self._engine, self._live, self._turn, self._branch, self._engine.policy
        self._answerer = answerer = Answerer(engine, live, branch, endpoint, live.emit, self._offer)
        calls_made, pauses = 0, 0
        for step in range(policy.max_steps):
            message, answer = await answerer.answer()
            turn.finish, calls = answer.finish, calls_of(message.parts)
            answerer.asker.draft.clear()
            if says_something(message.parts):
                answerer.credit(live.append(branch.history, message))
            check_finish(answer, first=step == 0)
            if not calls and (answer.finish != "pause" or (pauses := pauses + 1) > MOST_PAUSES):
                return
            await live.commit()
            for call in calls:
                if calls_made == policy.max_tool_calls:
                    raise _at_limit(f"{policy.max_tool_calls} tool calls", "max_tool_calls")
                calls_made += 1
                await Caller(engine, live, branch, answerer.offer or Offer([])).call(call)
        raise _at_limit(f"{policy.max_steps} model requests", "max_steps")

    async def _end(self, status: Status) -> None:
        live, turn, history = self._live, self._turn, self._branch.history
        if self._contest:
            self._contest.close()
        elif self._answerer:
            for message in closing_messages(turn, history, self._answerer.asker.draft.parts):
                live.append(history, message)
                if message.role == "assistant":
                    self._answerer.credit(message)
                    turn.finish = "cut_off"
        mark_ended(turn, status)
        try:
            try:
                await live.commit()
            except Unavailable as error:
                await self._end_unsaved(error)
        except LeaseLost:
            self.abandon()

    async def _end_unsaved(self, error: Unavailable) -> None:
        """Tell the watchers now, and hold on to the reply until the database takes it."""
        live, turn = self._live, self._turn
        self._engine.log.error("Turn %s cannot be saved: %s", turn.id, error)
        turn.status = "failed"
        turn.error = {"kind": "server", "message": f"{error} This reply is held in memory until it can be saved."}
        live.emit("done", dict(turn_json(turn)))
        turn.error = {"kind": "server", "message": "The database failed during this turn. All that was said is saved."}
        while True:
            try:
                return await live.commit()
            except Unavailable:
                await asyncio.sleep(2)


def _at_limit(limit: str, setting: str) -> ModelError:
    return ModelError("step_limit", f"This turn reached its limit of {limit} (c.HostedChat.{setting}). Continue it.")
