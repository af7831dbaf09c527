"""End the turn of a process that has died, with all that it had saved."""

import sqlalchemy as sa

from ...chat.tokens import LARGEST_RESULT, history_tokens, tokens
from ...chat.turn import Asked, Turn
from ...store import conversations, tree, turns
from ...store.database import Database
from ..clock import Clock
from ..context.repair import Recipient, repaired
from .feed import Feed
from .journal import Journal
from .lease import Leaseholder

# A dead process may have sent events that it never saved. Later ones must not reuse their ids.
UNSAVED_GAP = 10_000_000


def interrupt(db: sa.Connection, lease: turns.Lease, database: Database, clock: Clock) -> Turn | None:
    """None if the process showed a sign of life after all."""
    if lease not in turns.leases(db):
        return None
    turn = turns.get(db, lease.owner, lease.turn_id)
    leaf_id = conversations.get(db, turn.owner, turn.conversation_id).leaf_id
    history = tree.last_turn(db, leaf_id)
    journal, last_id = Journal(turn, history, Feed(), database, Leaseholder(clock, lease.process)), turn.settled_event
    while events := turns.events_after(db, turn.id, last_id):
        last_id = events[-1].id
        for _, kind, data in events:
            journal.replies[kind == "rival"].partial.recall(data["type"] if kind == "rival" else kind, data)
            if kind in ("warning", "failover"):
                journal.emit(kind, data)  # back among the turn's notices
    journal.feed = Feed(last_id + UNSAVED_GAP)
    journal.end_for_the_dead(db, _last_asked(db, turn), _prompt_size(db, leaf_id))
    return turn


def _prompt_size(db: sa.Connection, leaf_id: str | None) -> int:
    """The endpoint's last count and what was said since. Without a count, the instructions and tools are not known."""
    checkpoint, history = tree.unfolded(db, leaf_id)
    through, counted = (checkpoint.through, tokens(checkpoint.summary)) if checkpoint else (None, 0)
    start = 0
    for place, message in enumerate(history):
        if message.measure and message.measure["through"] == through:
            start, counted = place, message.measure["reported"]
    return counted + history_tokens(repaired(history[start:], Recipient("", LARGEST_RESULT), set()))


def _last_asked(db: sa.Connection, turn: Turn) -> Asked:
    """Not from the conversation, whose profile may have changed since. A turn that 0.1 began names no model."""
    for notice in reversed(turn.notices):
        if notice["type"] == "failover":
            return {"profile_id": notice["to"], "model": notice.get("model", "unknown")}
    named = (
        data["asked"] for _, kind, data in turns.events_after(db, turn.id, 0) if kind == "turn" and "asked" in data
    )
    return next(named, Asked(profile_id="", model="unknown"))
