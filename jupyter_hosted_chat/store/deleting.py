"""Delete a conversation or a branch: at once for those who look, and a portion at a time on disk."""

from dataclasses import dataclass
from functools import partial

import sqlalchemy as sa

from ..chat.heavy import heavy
from ..chat.message import Message, images_of
from . import conversations, hidden, shares, tree, turns
from .jobs import Job, Overtaken
from .portions import portions
from .schema import turns as turn_rows


def erase(db: sa.Connection, job: Job, conversation_id: str) -> None:
    """Its share links go too, which archiving keeps."""
    hidden.cut(db, job.id, shares.of_conversation(db, conversation_id))
    hidden.hide(db, job.id, conversation_id)


async def delete_branch(job: Job, owner: str, conversation_id: str, message_id: str) -> None:
    """The message and all below it. Turns and checkpoints go with their messages."""
    database = job.jobs.database

    def check(db: sa.Connection) -> None:
        conversations.get_idle(db, owner, conversation_id)
        tree.get(db, conversation_id, message_id)

    await job.begin(check)
    before = await database.read(conversations.get, owner, conversation_id)
    messages = await tree.everything(database, conversation_id)
    images = await tree.attachment_ids(database, conversation_id)
    cut = await heavy(_cut, messages, images, message_id, before.leaf_id)
    await job.prepare(partial(hidden.cut, job_id=job.id, ids=ids) for ids in portions(cut.ids))

    def take_effect(db: sa.Connection) -> None:
        if conversations.get_idle(db, owner, conversation_id).revision != before.revision:
            raise Overtaken
        turns.forget_events(db, conversation_id)
        db.execute(turn_rows.delete().where(turn_rows.c.id.in_(cut.emptied_turns)))
        conversations.change(db, conversation_id, leaf_id=cut.leaf_id)

    await job.finish(take_effect)


@dataclass(frozen=True)
class _Cut:
    ids: list[str]  # of messages and attachments
    emptied_turns: set[str]  # which answered a message that stays, and of whose own messages none does
    leaf_id: str | None


def _cut(messages: list[Message], images: list[str], root_id: str, leaf_id: str | None) -> _Cut:
    root = next((message for message in messages if message.id == root_id), None)
    if root is None:
        raise Overtaken
    gone = tree.subtree(_links(messages), root_id)
    kept = [message for message in messages if message.id not in gone]
    shown = {part["attachment_id"] for message in kept for part in images_of(message)}
    replies = _links([message for message in messages if message.role != "user"])
    reply = set() if root.role == "user" else tree.subtree(replies, root_id)
    emptied = {message.turn_id for message in messages if message.id in reply and message.turn_id}
    if leaf_id in gone:
        leaf_id = tree.newest_below(_links(kept), root.parent_id)
    ids = [message.id for message in messages if message.id in gone] + sorted(set(images) - shown)
    return _Cut(ids, emptied - {message.turn_id for message in kept}, leaf_id)


def _links(messages: list[Message]) -> list[tuple[str, str | None]]:
    return [(message.id, message.parent_id) for message in messages]
