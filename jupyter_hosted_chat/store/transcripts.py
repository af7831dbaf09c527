"""Read a branch whole, and store a branch as a new conversation."""

import sqlalchemy as sa

from ..chat.conversation import Conversation
from ..chat.message import images_of
from ..chat.transcript import Transcript
from . import conversations, tree

BATCH = 500  # rows that the driver takes at once; it holds the interpreter for that long


def read(db: sa.Connection, owner: str, conversation_id: str, through: str | None = None) -> Transcript:
    """The active branch, or the one that ends at the message `through`."""
    conversation = conversations.get(db, owner, conversation_id)
    leaf_id = tree.get(db, conversation_id, through).id if through else conversation.leaf_id
    messages = tree.branch(db, leaf_id)
    shown = {part["attachment_id"] for message in messages for part in images_of(message)}
    return Transcript(
        conversation.title,
        conversation.tags,
        conversation.settings.system_prompt,
        messages,
        tree.attached(db, conversation_id, shown) if shown else {},
        tree.checkpoint_of(db, conversation_id, leaf_id),
    )


def add(db: sa.Connection, conversation: Conversation, transcript: Transcript) -> None:
    conversations.add(db, conversation)
    for start in range(0, len(transcript.messages), BATCH):
        tree.add(db, conversation.id, transcript.messages[start : start + BATCH])
    for image in transcript.images.values():
        tree.attach(db, conversation.id, image)
    if transcript.checkpoint:
        tree.put_checkpoint(db, conversation.id, transcript.checkpoint)
