"""Read a branch whole."""

from itertools import groupby

import sqlalchemy as sa

from ..chat.conversation import Conversation
from ..chat.errors import Conflict
from ..chat.heavy import heavy
from ..chat.message import Message, images_of
from ..chat.transcript import Transcript
from ..chat.turn import Arena, broke_off
from . import conversations, tree
from .database import Database
from .schema import turns


async def read(database: Database, owner: str, conversation_id: str, through: str | None = None) -> Transcript:
    """The active branch, or the one that ends at the message `through`."""

    def head(db: sa.Connection) -> tuple[Conversation, str | None]:
        conversation = conversations.get(db, owner, conversation_id)
        return conversation, tree.get(db, conversation_id, through).id if through else conversation.leaf_id

    conversation, leaf_id = await database.read(head)
    folds = {fold.through: fold for fold in await tree.all_checkpoints(database, conversation_id)}
    everything = await tree.everything(database, conversation_id)
    messages, shown = await heavy(_path, everything, leaf_id)
    images = await tree.all_attached(database, conversation_id, shown)
    # Messages never change, so a branch that is all there is as it was at the first look.
    if (messages[0].parent_id if messages else leaf_id) or len(images) < len(shown):
        await database.read(head)
        raise Conflict("Messages were deleted while the conversation was being read. Try again.")
    checkpoint = next((folds[message.id] for message in reversed(messages) if message.id in folds), None)
    settings = conversation.settings
    return Transcript(
        conversation.title,
        conversation.tags,
        settings.system_prompt,
        messages,
        images,
        checkpoint,
        _unfinished(messages, await database.read(_broken, conversation_id)),
        conversation.pinned,
        settings.model_dump(exclude_defaults=True)
        | {"notebook": conversation.notebook, "branches": len(messages) < len(everything) or None},
    )


def path_to(messages: list[Message], leaf_id: str | None) -> list[Message]:
    """Oldest first."""
    path = []
    for message in reversed(messages):
        if message.id == leaf_id:
            path.append(message)
            leaf_id = message.parent_id
    return path[::-1]


def _path(messages: list[Message], leaf_id: str | None) -> tuple[list[Message], list[str]]:
    """With the ids of its images."""
    path = path_to(messages, leaf_id)
    return path, list({part["attachment_id"] for message in path for part in images_of(message)})


def _broken(db: sa.Connection, conversation_id: str) -> set[str | None]:
    """The ids of turns that broke off, and of the arena's replies that did, since the other side may be whole."""
    here = turns.c.conversation_id == conversation_id
    arenas: list[Arena] = list(db.scalars(sa.select(turns.c.arena).where(here, turns.c.arena.is_not(None))))
    replies = {side["message_id"] for arena in arenas for side in arena["sides"] if broke_off(side)}
    broken = (turns.c.status != "completed") | (turns.c.finish != "stop")
    return replies.union(db.scalars(sa.select(turns.c.id).where(here, broken)))


def _unfinished(path: list[Message], broken: set[str | None]) -> set[str]:
    """A reply is as whole as its last turn, which may have resumed a broken one."""
    replies = (list(messages) for asked, messages in groupby(path, lambda one: one.role == "user") if not asked)
    return {message.id for reply in replies if {reply[-1].turn_id, reply[-1].id} & broken for message in reply}
