"""Start, follow, approve and stop turns, whichever process runs them."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from dataclasses import replace

import sqlalchemy as sa

from ..chat.errors import Unavailable
from ..chat.message import text_of
from ..chat.shapes import turn_json
from ..chat.turn import Decision, Event, Turn
from ..store import conversations, turns
from ..wiring import Services
from . import processes
from .live import LiveTurn
from .run import Run
from .starting import Accepted, PassagesWanted, Question, accept
from .titles import write_title
from .upkeep import Upkeep

POLL = 0.2  # seconds between looks at a turn that another process runs
RARE_POLL = 5  # when the database says when to look
GOODBYE = 5  # seconds that turns get to save themselves when the server stops


class Turns:
    def __init__(self, engine: Services, on_activity: Callable[[], None] = lambda: None) -> None:
        self._engine, self._database, self._process = engine, engine.database, processes.new_name()
        self._live: dict[str, LiveTurn] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._upkeep = Upkeep(engine, self._process, self._live, on_activity)

    async def open(self) -> None:
        await self._upkeep.tick()
        self._engine.in_background(self._upkeep.keep_up())
        self._engine.in_background(self._engine.changes.relay())

    async def close(self) -> None:
        for live in self._live.values():
            live.stop("interrupted")
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=GOODBYE)
            for task in late:
                task.cancel()

    async def start(self, owner: str, conversation_id: str, question: Question) -> Turn:
        accepted = await self._database.write(accept, self._engine, self._process, owner, conversation_id, question)
        if isinstance(accepted, PassagesWanted):
            found = await self._engine.library.knowledge.passages(owner, accepted.paths, text_of(question.parts))
            return await self.start(owner, conversation_id, replace(question, passages=found))
        if isinstance(accepted, Turn):
            return accepted
        live = self._live[accepted.turn.id] = LiveTurn(self._database, self._process, accepted.turn, accepted.opening)
        self._engine.monitor.turn_started(live.turn)
        self._tasks.add(task := asyncio.create_task(self._see_through(live, accepted, question)))
        task.add_done_callback(self._tasks.discard)
        self._engine.changes.changed(owner, "conversation", conversation_id)
        return accepted.turn

    async def get(self, owner: str, turn_id: str) -> Turn:
        live = self._running_here(owner, turn_id)
        return live.turn if live and live.ended else await self._database.read(turns.get, owner, turn_id)

    async def check(self, owner: str, turn_id: str) -> None:
        if not self._running_here(owner, turn_id):
            await self.get(owner, turn_id)

    async def follow(self, owner: str, turn_id: str, after: int) -> AsyncGenerator[list[Event]]:
        """Every event after that one, up to `done`. A slow reader holds nothing up: it is served from the database."""
        changes = self._engine.changes
        while True:
            live = self._running_here(owner, turn_id)
            events = await live.after(after) if live else []
            if not events:
                if live and live.ended and after >= live.last_id:
                    return
                news = changes.next_news(turn_id)
                try:
                    turn, events = await self._database.read(_stored_events, owner, turn_id, after)
                except Unavailable:  # the turn outlasts a restart of the database, and so do its watchers
                    await changes.wait(news, 1)
                    continue
                if not events and turn.ended_at is not None:
                    if after < turn.settled_event:  # its events are no longer kept
                        yield [Event(turn.settled_event, "done", dict(turn_json(turn)))]
                    return
            if events:
                yield events
                after = events[-1].id
                if events[-1].kind == "done":
                    return
            else:
                await changes.wait(news, RARE_POLL if changes.listening else POLL)

    async def stop(self, owner: str, turn_id: str) -> Turn:
        if live := self._running_here(owner, turn_id):
            live.stop()
            while not live.ended:
                await live.after(live.last_id)
        else:
            await self._database.write(turns.request_stop, owner, turn_id)
        return await self.get(owner, turn_id)

    async def decide(self, owner: str, turn_id: str, call_id: str, decision: Decision) -> Turn:
        turn = await self._database.write(_decide, owner, turn_id, call_id, decision)
        live = self._running_here(owner, turn_id)
        if live and live.decision and not live.decision.done() and live.turn.approval == turn.approval:
            live.decision.set_result(decision)
        if decision == "conversation":
            self._engine.changes.changed(owner, "conversation", turn.conversation_id)
        turn.status, turn.approval = "running", None
        return turn

    def _running_here(self, owner: str, turn_id: str) -> LiveTurn | None:
        live = self._live.get(turn_id)
        return live if live and live.turn.owner == owner else None

    async def _see_through(self, live: LiveTurn, accepted: Accepted, question: Question) -> None:
        turn, run = live.turn, Run(self._engine, live, accepted, question)
        try:
            await run.run()
        except Exception:
            self._engine.log.exception("Turn %s could not be ended; it is left to expire", turn.id)
            run.abandon()
        finally:
            del self._live[turn.id]
            self._engine.monitor.turn_ended(turn)
        self._engine.changes.changed(turn.owner, "conversation", turn.conversation_id)
        if turn.status == "completed" and not accepted.branch.conversation.titled:
            self._engine.in_background(write_title(self._engine, accepted.branch, accepted.endpoints[0]))


def _stored_events(db: sa.Connection, owner: str, turn_id: str, after: int) -> tuple[Turn, list[Event]]:
    return turns.get(db, owner, turn_id), turns.events_after(db, turn_id, after)


def _decide(db: sa.Connection, owner: str, turn_id: str, call_id: str, decision: Decision) -> Turn:
    turn = turns.decide(db, owner, turn_id, call_id, decision)
    if decision == "conversation" and turn.approval:
        settings = conversations.get(db, owner, turn.conversation_id).settings
        allowed = list(dict.fromkeys([*settings.allowed_tools, turn.approval["tool"]]))
        conversations.change(db, turn.conversation_id, settings=settings.model_copy(update={"allowed_tools": allowed}))
    return turn
