"""The one writer of a turn's state. It stores each change, and only then tells the watchers."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from time import monotonic, time
from typing import cast

import sqlalchemy as sa

from ...chat.conversation import Checkpoint
from ...chat.errors import Unavailable
from ...chat.exchange import Finish, Image, Usage
from ...chat.message import Json, Message, Part, ToolResultPart, calls_of, says_something, text_of
from ...chat.partial import PartialReply
from ...chat.shapes import checkpoint_json, message_json, turn_json
from ...chat.tokens import tokens
from ...chat.turn import Approval, Decision, Event, Failure, Notice, Status, Step, StepUsage, Turn
from ...store import conversations, tree, turns, usage
from ...store.database import Database
from ..context import prompts
from .feed import Feed
from .lease import Leaseholder
from .stop import Stop

Announcement = tuple[str, Json]  # an event that has no id yet


@dataclass
class Reply:
    """What one model is saying in the turn. The arena has two."""

    partial: PartialReply  # of the request that is under way
    last_step: Step | None = None
    whole: Message | None = None  # in the arena, where both are stored at the end


@dataclass
class _Uncommitted:
    messages: list[Message] = field(default_factory=list)
    images: list[Image] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)


class Journal:
    """Others read `turn` and `history`, the branch that it continues; none of them changes the turn."""

    def __init__(self, turn: Turn, history: list[Message], feed: Feed, database: Database, holder: Leaseholder) -> None:
        self.turn, self.history, self.feed, self.stop = turn, history, feed, Stop()
        emitters = [self.emit, self._emit_as_rival] if turn.arena else [self.emit]
        self.replies = [Reply(PartialReply(emit)) for emit in emitters]
        self._database, self._holder = database, holder
        self._uncommitted = _Uncommitted()
        self._held_back: list[Announcement] | None = None  # during a commit, which numbers events of its own
        self._held_until = 0.0
        self._decision: asyncio.Future[Decision] | None = None

    def emit(self, kind: str, data: Json) -> None:
        """Watchers hear it at once; it is saved with the next batch."""
        if self._held_back is not None:
            return self._held_back.append((kind, data))
        if kind in ("warning", "failover"):
            if (notice := cast(Notice, {"type": kind, **data})) in self.turn.notices:
                return None
            self.turn.notices.append(notice)
        return self.feed.add(kind, data)

    def warn(self, message: str) -> None:
        self.emit("warning", {"message": message})

    def holds_lease(self) -> bool:
        """Whether, by the clock, no other process can have ended the turn. It never waits; `commit` renews."""
        return self._holder.is_safely_before(self._held_until)

    def renewed(self, until: float, saved: Sequence[Event]) -> None:
        self._held_until = max(self._held_until, until)
        if saved:
            self.feed.mark_saved(saved[-1].id)

    def add_step(self, reply: Reply, step: Step) -> None:
        reply.last_step = step
        self.turn.steps.append(step)
        self._uncommitted.steps.append(step)

    def add_answer(self, message: Message, finish: Finish) -> None:
        """The next commit stores it."""
        [reply] = self.replies
        self.turn.finish = finish
        reply.partial.clear()
        if says_something(message.parts):
            self._append(message)
            _credit(reply, message)

    def add_side(self, side: int, message: Message) -> None:
        self.replies[side].whole = message

    def fail_side(self, side: int, failure: Failure) -> None:
        if self.turn.arena:
            self.turn.arena["sides"][side]["error"] = failure

    async def add_checkpoint(self, checkpoint: Checkpoint, keep: Callable[[sa.Connection], None]) -> None:
        self.turn.notices.append(cast(Notice, {"type": "compaction", **checkpoint_json(checkpoint)}))
        await self.commit(("compaction", checkpoint_json(checkpoint)), also=keep)

    async def ask_user(self, approval: Approval) -> Decision:
        self.turn.status, self.turn.approval = "waiting", approval
        self._decision = asyncio.get_running_loop().create_future()
        await self.commit(("approval", dict(approval)))
        async with self.stop.may_cancel():
            decision = await self._decision
        self.turn.status, self.turn.approval = "running", None
        return decision

    def decide(self, decision: Decision) -> None:
        if self._decision and not self._decision.done():
            self._decision.set_result(decision)

    async def start_calls(self, call_ids: Sequence[str]) -> None:
        """If the process dies once this has returned, the calls count as sent. They are the next ones in order."""
        self.turn.started_call = call_ids[-1]
        try:
            await self.commit(*(("tool_start", {"call_id": call_id}) for call_id in call_ids))
        except Exception:
            self.turn.started_call = None
            raise

    async def add_result(self, result: ToolResultPart, rest: Sequence[Part], images: Sequence[Image]) -> None:
        self._append(Message("tool", [result, *rest]))
        self._uncommitted.images += images
        if self.turn.started_call == result["call_id"]:
            self.turn.started_call = None
        await self.commit()

    async def commit(self, *announced: Announcement, also: Callable[[sa.Connection], None] | None = None) -> None:
        """Store the turn and all that was added to it, in one transaction."""

        def work(db: sa.Connection, unsaved: list[Event]) -> list[Event]:
            if also:
                also(db)
            return self._write(db, unsaved, announced)

        patience, held_back = self._holder.clock.patience, list[Announcement]()
        deadline, self._held_back = monotonic() + patience, held_back
        try:
            while True:
                try:
                    until = self._holder.until()
                    self.feed.add_saved(await self._database.write(work, self.feed.unsaved()))
                    self.renewed(until, [])
                    break
                except Unavailable:
                    if monotonic() > deadline:
                        raise
                    await asyncio.sleep(patience / 20)
            self._uncommitted, self.turn.settled_event = _Uncommitted(), self.feed.last_id
        finally:
            self._held_back = None
            for kind, data in held_back:
                self.emit(kind, data)

    async def end(self, status: Status, failure: Failure | None) -> None:
        if self._close() and not self.turn.arena:
            self.turn.finish = "cut_off"
        self.turn.error = failure
        self._mark_ended(status)
        await self.commit()

    async def end_unsaved(self, error: Unavailable) -> None:
        """After `end` has failed: tell the watchers now, and hold on to the reply until the database takes it."""
        turn = self.turn
        turn.status = "failed"
        turn.error = {"kind": "server", "message": f"{error} This reply is held in memory until it can be saved."}
        self.emit("done", dict(turn_json(turn)))
        turn.error = {"kind": "server", "message": "The database failed during this turn. All that was said is saved."}
        while True:
            try:
                return await self.commit()
            except Unavailable:
                await asyncio.sleep(self._holder.clock.patience / 5)

    def abandon(self) -> None:
        """Let the watchers go without storing anything."""
        self._mark_ended("interrupted")
        self.emit("done", dict(turn_json(self.turn)))

    def end_for_the_dead(self, db: sa.Connection) -> None:
        """End a turn whose process is gone, in the transaction that found it so."""
        for message in self._close():
            self.add_step(self.replies[0], _lost_step(message))
        self._mark_ended("interrupted")
        self._write(db, [], [])

    def _append(self, message: Message) -> None:
        message = replace(message, parent_id=self.history[-1].id, turn_id=self.turn.id)
        self.history.append(message)
        self._uncommitted.messages.append(message)

    def _close(self) -> list[Message]:
        """Make the turn whole, with a result for each open call or with the text so far. Returns the replies added."""
        said = [reply.whole or Message("assistant", reply.partial.parts) for reply in self.replies]
        if self.turn.arena:
            for side, reply, message in zip(self.turn.arena["sides"], self.replies, said, strict=True):
                if message.parts:
                    side["message_id"] = message.id
                    self._uncommitted.messages.append(
                        replace(message, parent_id=self.turn.message_id, turn_id=self.turn.id)
                    )
                    _credit(reply, message)
            return [message for message in said if message.parts]
        if missing := _missing_results(self.turn, self.history):
            for result in missing:
                self._append(Message("tool", [result]))
        elif any(part["type"] != "source" for part in said[0].parts):
            self._append(said[0])
            _credit(self.replies[0], said[0])
            return said
        return []

    def _mark_ended(self, status: Status) -> None:
        self.turn.status, self.turn.approval, self.turn.started_call, self.turn.ended_at = status, None, None, time()

    def _write(self, db: sa.Connection, unsaved: list[Event], announced: Sequence[Announcement]) -> list[Event]:
        """Returns the events that tell of it. It changes nothing in memory, since its transaction may fail."""
        new, conversation_id, last_id = self._uncommitted, self.turn.conversation_id, self.feed.last_id
        ended = self.turn.ended_at is not None
        count = sum(1 + len(_tool_parts(message)) for message in new.messages) + len(announced) + ended
        turn, told = replace(self.turn, settled_event=last_id + count), list[Announcement]()
        turns.save(db, turn, self._holder.name, self._holder.until())
        for image in new.images:
            tree.attach(db, conversation_id, image)
        if new.messages:
            tree.add(db, conversation_id, new.messages)
            conversations.change(
                db, conversation_id, leaf_id=new.messages[0 if turn.arena else -1].id, updated_at=time()
            )
            siblings = tree.children(db, conversation_id, (message.parent_id for message in new.messages))
            for message in new.messages:
                told.append(("message", dict(message_json(message, siblings[message.parent_id]))))
                told += [(part["type"], dict(part)) for part in _tool_parts(message)]
        elif ended:
            _show_earlier_reply(db, turn)
        parts = [part for message in new.messages for part in message.parts]
        usage.record(db, turn.owner, conversation_id, new.steps, parts)
        told += announced
        if ended:
            told.append(("done", dict(turn_json(turn))))
        events = [Event(number, kind, data) for number, (kind, data) in enumerate(told, last_id + 1)]
        turns.add_events(db, {turn.id: unsaved + events})
        return events

    def _emit_as_rival(self, kind: str, data: Json) -> None:
        if kind in ("delta", "reasoning"):
            kind, data = "rival", {"type": kind, **data}
        self.emit(kind, data)


def _credit(reply: Reply, message: Message) -> None:
    if reply.last_step:
        reply.last_step["message_id"] = message.id


def _missing_results(turn: Turn, history: Sequence[Message]) -> list[ToolResultPart]:
    own = [part for message in history if message.turn_id == turn.id for part in message.parts]
    answered = {part["call_id"] for part in own if part["type"] == "tool_result"}
    unanswered = [call["call_id"] for call in calls_of(own) if call["call_id"] not in answered]
    sent = unanswered.index(turn.started_call) + 1 if turn.started_call in unanswered else 0
    return [
        {"type": "tool_result", "call_id": call_id, "outcome": "unknown", "text": prompts.UNKNOWN}
        if position < sent
        else {"type": "tool_result", "call_id": call_id, "outcome": "not_run", "text": prompts.NOT_RUN}
        for position, call_id in enumerate(unanswered)
    ]


def _lost_step(message: Message) -> Step:
    """The request's record died with its process. It still counts, as one of unknown cost."""
    return {
        "purpose": "answer",
        "profile_id": "",
        "model": "unknown",
        "usage": cast(StepUsage, asdict(Usage(output_tokens=tokens(text_of(message.parts)), estimated=True))),
        "started_at": message.created_at,
        "first_token_ms": None,
        "duration_ms": 0,
        "message_id": message.id,
    }


def _show_earlier_reply(db: sa.Connection, turn: Turn) -> None:
    """A turn that said nothing must not hide the reply that it was to stand beside."""
    leaf_id = conversations.get(db, turn.owner, turn.conversation_id).leaf_id
    conversations.change(db, turn.conversation_id, leaf_id=tree.newest_leaf(db, turn.conversation_id, leaf_id))


def _tool_parts(message: Message) -> list[Part]:
    return [part for part in message.parts if part["type"] in ("tool_call", "tool_result")]
