"""Write a turn's progress, and its end, whether its own process ends it or one that found it abandoned."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from time import time

import sqlalchemy as sa

from ..chat.exchange import Image, Usage
from ..chat.message import Json, Message, Part, ToolResultPart, calls_of, text_of
from ..chat.partial import PartialReply
from ..chat.shapes import message_json, turn_json
from ..chat.tokens import tokens
from ..chat.turn import Event, Status, Step, Turn
from ..store import conversations, tree, turns, usage
from . import prompts

# A dead process may have sent events that it never saved. Later ones must not reuse their ids.
UNSAVED_GAP = 10_000_000


@dataclass
class Record:
    messages: list[Message] = field(default_factory=list)
    images: list[Image] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)


def commit(
    db: sa.Connection,
    turn: Turn,
    process: str,
    record: Record,
    unsaved: list[Event],
    last_id: int,
    announced: Iterable[tuple[str, Json]] = (),
) -> list[Event]:
    """Returns the events that tell of it, numbered from `last_id` on."""
    conversation_id, told = turn.conversation_id, list[tuple[str, Json]]()
    count = sum(1 + len(_tool_parts(message)) for message in record.messages) + len(announced := list(announced))
    turn = replace(turn, settled_event=last_id + count + (turn.ended_at is not None))
    turns.save(db, turn, process)
    for image in record.images:
        tree.attach(db, conversation_id, image)
    if record.messages:
        tree.add(db, conversation_id, record.messages)
        conversations.change(
            db, conversation_id, leaf_id=record.messages[0 if turn.arena else -1].id, updated_at=time()
        )
        siblings = tree.children(db, conversation_id, (message.parent_id for message in record.messages))
        for message in record.messages:
            told.append(("message", dict(message_json(message, siblings[message.parent_id]))))
            told += [(part["type"], dict(part)) for part in _tool_parts(message)]
    parts = [part for message in record.messages for part in message.parts]
    usage.record(db, turn.owner, conversation_id, record.steps, parts)
    told += announced
    if turn.ended_at is not None:
        if not record.messages:
            _show_earlier_reply(db, turn)
        told.append(("done", dict(turn_json(turn))))
    events = [Event(number, kind, data) for number, (kind, data) in enumerate(told, last_id + 1)]
    turns.add_events(db, {turn.id: unsaved + events})
    return events


def closing_messages(turn: Turn, history: Sequence[Message], said: list[Part]) -> list[Message]:
    """What makes an unfinished turn whole: a result for each call that has none, or the text so far."""
    open_calls: dict[str, None] = {}
    for message in history:
        if message.turn_id == turn.id:
            open_calls |= dict.fromkeys(call["call_id"] for call in calls_of(message.parts))
            for part in message.parts:
                if part["type"] == "tool_result":
                    open_calls.pop(part["call_id"], None)
    messages = [Message("tool", [_no_result(call_id, sent=call_id == turn.started_call)]) for call_id in open_calls]
    spoke = any(part["type"] != "source" for part in said)
    return [*messages, Message("assistant", said)] if spoke and not open_calls else messages


def side_by_side(turn: Turn, replies: list[Message]) -> list[Message]:
    """The arena's replies as siblings, without the empty ones."""
    sides = turn.arena["sides"] if turn.arena else []
    for side, reply in zip(sides, replies, strict=True):
        side["message_id"] = reply.id if reply.parts else None
    return [replace(reply, parent_id=turn.message_id, turn_id=turn.id) for reply in replies if reply.parts]


def mark_ended(turn: Turn, status: Status) -> None:
    turn.status, turn.approval, turn.started_call, turn.ended_at = status, None, None, time()


def interrupt(db: sa.Connection, lease: turns.Lease) -> Turn | None:
    """End a dead process's turn with all that it had saved. None if it showed a sign of life after all."""
    if lease not in turns.leases(db):
        return None
    turn = turns.get(db, lease.owner, lease.turn_id)
    draft, rival, last_id = PartialReply(), PartialReply(), turn.settled_event
    while events := turns.events_after(db, turn.id, last_id):
        last_id = events[-1].id
        for _, kind, data in events:
            if kind == "rival":
                rival.recall(data["type"], data)
            else:
                draft.recall(kind, data)
    record = Record()
    if turn.arena:
        record.messages = side_by_side(turn, [Message("assistant", side.parts) for side in (draft, rival)])
    else:
        history = tree.last_turn(db, conversations.get(db, turn.owner, turn.conversation_id).leaf_id)
        for message in closing_messages(turn, history, draft.parts):
            record.messages.append(replace(message, parent_id=(history + record.messages)[-1].id, turn_id=turn.id))
    record.steps = [_lost_step(message) for message in record.messages if message.role == "assistant"]
    turn.steps += record.steps
    mark_ended(turn, "interrupted")
    commit(db, turn, lease.process, record, [], last_id + UNSAVED_GAP)
    return turn


def _lost_step(message: Message) -> Step:
    """The request's record died with its process. It still counts, as one of unknown cost."""
    return {
        "purpose": "answer",
        "profile_id": "",
        "model": "unknown",
        "usage": asdict(Usage(output_tokens=tokens(text_of(message.parts)), estimated=True)),
        "started_at": message.created_at,
        "first_token_ms": None,
        "duration_ms": 0,
        "message_id": message.id,
    }


def _show_earlier_reply(db: sa.Connection, turn: Turn) -> None:
    """A regeneration that said nothing must not hide the reply that it was to stand beside."""
    if conversations.get(db, turn.owner, turn.conversation_id).leaf_id == turn.message_id:
        leaf_id = tree.newest_leaf(db, turn.conversation_id, turn.message_id)
        conversations.change(db, turn.conversation_id, leaf_id=leaf_id)


def _no_result(call_id: str, *, sent: bool) -> ToolResultPart:
    if sent:
        return {"type": "tool_result", "call_id": call_id, "outcome": "unknown", "text": prompts.UNKNOWN}
    return {"type": "tool_result", "call_id": call_id, "outcome": "not_run", "text": prompts.NOT_RUN}


def _tool_parts(message: Message) -> list[Part]:
    return [part for part in message.parts if part["type"] in ("tool_call", "tool_result")]
