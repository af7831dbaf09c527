"""Keep what a process had shown to its watchers when another one ended the turn with less."""

from dataclasses import replace
from time import time

import sqlalchemy as sa

from ...chat.errors import Missing
from ...chat.message import Message, Part
from ...chat.turn import Step, Turn
from ...store import conversations, tree, turns, usage
from .entry import Additions, unstored

BESIDE = "More of this reply arrived after the conversation had gone on. It is kept as another version of the reply."


def keep_late_text(db: sa.Connection, own: Turn, new: Additions) -> Turn | None:
    """Returns the turn as it is stored; None if the user has deleted it, which takes the text along."""
    try:
        turn = turns.get(db, own.owner, own.id)
    except Missing:
        usage.record(db, own.owner, own.conversation_id, new.steps, [])
        return None
    known = {step["started_at"] for step in turn.steps}
    steps = [step for step in new.steps if step["started_at"] not in known]
    for message in unstored(db, turn.conversation_id, new.messages):
        # A call is shown only once it is stored.
        shown: list[Part] = [part for part in message.parts if part["type"] != "tool_call"]
        if message.role == "assistant" and shown:
            _put(db, turn, own, replace(message, parts=shown, replay=None, measure=None))
    if any(step["purpose"] == "answer" for step in steps):
        for guess in _guessed_steps(turn, own):
            usage.withdraw_prompt(db, turn.owner, turn.conversation_id, guess)
    turn.steps += steps
    usage.record(db, turn.owner, turn.conversation_id, steps, [])
    turns.amend(db, turn)
    return turn


def _put(db: sa.Connection, turn: Turn, own: Turn, whole: Message) -> None:
    """In place of the shorter message, unless that has been answered: messages that a model has read do not change."""
    conversation = conversations.get(db, turn.owner, turn.conversation_id)
    side = next((n for n, one in enumerate(own.arena["sides"]) if one["message_id"] == whole.id), 0) if own.arena else 0
    try:
        tree.get(db, conversation.id, whole.parent_id or "")
        short = _recovered(db, turn, own, side)
    except Missing:
        return
    if short and _length(short) >= _length(whole):
        return
    tree.add(db, conversation.id, [whole])
    if turn.arena and own.arena:
        turn.arena["sides"][side] = own.arena["sides"][side]
    at_end = conversation.leaf_id == (short.id if short else whole.parent_id) and not conversation.running_turn_id
    if short and not tree.children(db, conversation.id, [short.id])[short.id]:
        tree.delete_leaf(db, short.id)
    elif not at_end and not turn.arena:
        turn.notices.append({"type": "warning", "message": BESIDE})
    conversations.change(db, conversation.id, leaf_id=whole.id if at_end else conversation.leaf_id, updated_at=time())


def _recovered(db: sa.Connection, turn: Turn, own: Turn, side: int) -> Message | None:
    """The message that the other process made of the saved events. Raises `Missing` if the user has deleted it."""
    if turn.arena:
        message_id = turn.arena["sides"][side]["message_id"]
    else:
        message_id = next((step.get("message_id") for step in _guessed_steps(turn, own)), None)
    return tree.get(db, turn.conversation_id, message_id) if message_id else None


def _guessed_steps(turn: Turn, own: Turn) -> list[Step]:
    """What the other process entered for the requests that it took for lost."""
    made = {step["started_at"] for step in own.steps}
    return [step for step in turn.steps if step["started_at"] not in made]


def _length(message: Message) -> int:
    return sum(len(part["text"]) for part in message.parts if part["type"] == "text" or part["type"] == "reasoning")
