"""Which branch a conversation shows. Going back to a version can lead to where the user last was below it."""

from time import time

import sqlalchemy as sa

from ..chat.conversation import Conversation
from . import conversations, documents, tree

REMEMBERED = 500  # leaves in one conversation


def switch(db: sa.Connection, conversation: Conversation, message_id: str, *, last_shown: bool = False) -> None:
    """To the newest branch through this message, or to the one that was last shown or written."""
    seen = _seen(db, conversation)

    def see(leaf_id: str | None) -> None:
        if leaf_id:
            seen.pop(leaf_id, None)
            seen[leaf_id] = time()

    see(conversation.leaf_id)
    see(leaf_id := _last_seen(db, conversation.id, message_id, seen if last_shown else {}))
    documents.put(db, conversation.owner, _name(conversation.id), list(seen.items())[-REMEMBERED:])
    conversations.change(db, conversation.id, leaf_id=leaf_id)


def reach_leaf(db: sa.Connection, conversation: Conversation) -> None:
    """For a branch that ends above replies that exist."""
    leaf_id = conversation.leaf_id and _last_seen(db, conversation.id, conversation.leaf_id, _seen(db, conversation))
    conversations.change(db, conversation.id, leaf_id=leaf_id)


def forget(db: sa.Connection, owner: str, conversation_id: str) -> None:
    documents.put(db, owner, _name(conversation_id), None)


def _last_seen(db: sa.Connection, conversation_id: str, below: str, seen: dict[str, float]) -> str:
    """A message is seen when it is written, so the newest one needs no record."""
    inside = tree.ids_below(db, conversation_id, below)
    chosen = next((message_id for message_id in reversed(seen) if message_id in inside), None)
    newest = tree.get(db, conversation_id, next(reversed(inside), below))
    return chosen if chosen and seen[chosen] >= newest.created_at else newest.id


def _seen(db: sa.Connection, conversation: Conversation) -> dict[str, float]:
    """When each leaf was last shown, the latest last."""
    return dict(documents.get(db, conversation.owner, _name(conversation.id)) or [])


def _name(conversation_id: str) -> str:
    return f"branches {conversation_id}"
