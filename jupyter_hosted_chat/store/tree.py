"""The tree of a conversation's messages, with their checkpoints and attachments."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import sqlalchemy as sa

from ..chat.conversation import Checkpoint
from ..chat.errors import Missing
from ..chat.exchange import Image
from ..chat.images import attachment_id
from ..chat.message import Message, images_of
from . import search
from .schema import attachments, checkpoints, messages, turns

_FIELDS = [messages.c[name] for name in Message.__slots__]
_CHECKPOINT = sa.select(*(column for column in checkpoints.c if column.name != "conversation_id"))
_HERE = messages.c.conversation_id == sa.bindparam("conversation_id")


def add(db: sa.Connection, conversation_id: str, new: Sequence[Message]) -> None:
    """Parents come before their children."""
    if new:
        rows = [{name: getattr(message, name) for name in Message.__slots__} for message in new]
        db.execute(messages.insert(), [{**row, "conversation_id": conversation_id} for row in rows])
        search.index_messages(db, conversation_id, new)


def get(db: sa.Connection, conversation_id: str, message_id: str) -> Message:
    row = db.execute(_ONE, {"conversation_id": conversation_id, "id": message_id}).first()
    if row is None:
        raise Missing("message")
    return _message(row)


def everything(db: sa.Connection, conversation_id: str) -> list[Message]:
    """Every branch, oldest message first."""
    query = sa.select(*_FIELDS).where(_HERE).order_by(messages.c.number)
    return [_message(row) for row in db.execute(query, {"conversation_id": conversation_id})]


def branch(db: sa.Connection, leaf_id: str | None, limit: int = 2**31 - 1) -> list[Message]:
    """The last messages of the path that ends at the leaf, oldest first."""
    return [_message(row) for row in db.execute(_LAST, {"leaf_id": leaf_id, "limit": limit})]


def last_turn(db: sa.Connection, leaf_id: str | None) -> list[Message]:
    """The path from its last user message on."""
    return [_message(row) for row in db.execute(_LAST_TURN, {"leaf_id": leaf_id})]


def unfolded(db: sa.Connection, leaf_id: str | None) -> tuple[Checkpoint | None, list[Message]]:
    """The path's deepest checkpoint, and the messages after it."""
    path = [_message(row) for row in db.execute(_UNFOLDED, {"leaf_id": leaf_id})]
    through = path[0].parent_id if path else leaf_id
    return _checkpoint(db, through) if through else None, path


def checkpoint_of(db: sa.Connection, conversation_id: str, leaf_id: str | None) -> Checkpoint | None:
    if not db.scalar(sa.select(sa.exists().where(checkpoints.c.conversation_id == conversation_id))):
        return None  # without walking a path that may be very long
    oldest = db.execute(_OLDEST_UNFOLDED, {"leaf_id": leaf_id}).first()
    return _checkpoint(db, oldest.parent_id if oldest else leaf_id)


def all_checkpoints(db: sa.Connection, conversation_id: str) -> list[Checkpoint]:
    query = _CHECKPOINT.where(checkpoints.c.conversation_id == conversation_id).order_by(checkpoints.c.created_at)
    return [Checkpoint(**row._asdict()) for row in db.execute(query)]


def put_checkpoint(db: sa.Connection, conversation_id: str, checkpoint: Checkpoint) -> None:
    db.execute(checkpoints.delete().where(checkpoints.c.through == checkpoint.through))
    db.execute(checkpoints.insert(), {**vars(checkpoint), "conversation_id": conversation_id})


def children(db: sa.Connection, conversation_id: str, parents: Iterable[str | None]) -> dict[str | None, list[str]]:
    """The ids below each parent, oldest first. None is the parent of first messages."""
    wanted, found = set(parents), defaultdict(list)
    arguments = {"conversation_id": conversation_id, "parents": list(wanted - {None})}
    rows = [*db.execute(_CHILDREN, arguments), *(db.execute(_ROOTS, arguments) if None in wanted else [])]
    for _, parent_id, message_id in sorted(rows):
        found[parent_id].append(message_id)
    return found


def newest_leaf(db: sa.Connection, conversation_id: str, below: str | None) -> str | None:
    """A child is newer than its parent, so the newest message of a subtree is a leaf."""
    subtree = _subtree(conversation_id, below)
    leaf_id: str | None = db.scalar(sa.select(subtree.c.id).order_by(subtree.c.number.desc()).limit(1))
    return leaf_id


def delete_subtree(db: sa.Connection, conversation_id: str, message_id: str) -> set[str]:
    """Returns the ids that went. Turns and checkpoints go with their messages."""
    inside = messages.c.id.in_(sa.select(_subtree(conversation_id, message_id).c.id))
    gone = db.execute(sa.select(messages.c.id, messages.c.turn_id).where(inside)).all()
    db.execute(messages.delete().where(inside))
    still_written = sa.exists().where(messages.c.conversation_id == conversation_id, messages.c.turn_id == turns.c.id)
    db.execute(turns.delete().where(turns.c.id.in_({row.turn_id for row in gone} - {None}), ~still_written))
    kept = {part["attachment_id"] for message in everything(db, conversation_id) for part in images_of(message)}
    here = attachments.c.conversation_id == conversation_id
    db.execute(attachments.delete().where(here, attachments.c.id.not_in(kept)))
    return {row.id for row in gone}


def attach(db: sa.Connection, conversation_id: str, image: Image) -> None:
    row = {"conversation_id": conversation_id, "id": attachment_id(image)}
    if not db.scalar(sa.select(sa.select(attachments.c.id).filter_by(**row).exists())):
        db.execute(attachments.insert(), {**row, "media_type": image.media_type, "data": image.data})


def attached(db: sa.Connection, conversation_id: str, ids: Iterable[str] | None = None) -> dict[str, Image]:
    query = sa.select(attachments).where(attachments.c.conversation_id == conversation_id)
    if ids is not None:
        query = query.where(attachments.c.id.in_(list(ids)))
    return {row.id: Image(row.media_type, row.data) for row in db.execute(query)}


def _message(row: Sequence[Any]) -> Message:
    return Message(*row)


def _checkpoint(db: sa.Connection, through: str | None) -> Checkpoint | None:
    row = db.execute(_CHECKPOINT.where(checkpoints.c.through == through)).first()
    return Checkpoint(**row._asdict()) if row else None


def _subtree(conversation_id: str, root_id: str | None) -> sa.CTE:
    here = sa.select(messages.c.id, messages.c.number).where(messages.c.conversation_id == conversation_id)
    top = here.where(messages.c.id == root_id if root_id else messages.c.parent_id.is_(None))
    subtree = top.cte("subtree", recursive=True, nesting=True)
    return subtree.union_all(here.where(messages.c.parent_id == subtree.c.id))


def _path(*, until: str) -> sa.CTE:
    """Walks from `leaf_id` towards the root."""
    link = sa.select(messages.c.id, messages.c.parent_id, messages.c.role)
    if until == "checkpoint":
        link = link.where(~sa.exists().where(checkpoints.c.through == messages.c.id))
    leaf = link.add_columns(sa.literal_column("1").label("steps")).where(messages.c.id == sa.bindparam("leaf_id"))
    path = leaf.cte("path", recursive=True)
    parent = link.add_columns(path.c.steps + sa.literal_column("1")).where(messages.c.id == path.c.parent_id)
    if until == "limit":
        parent = parent.where(path.c.steps < sa.bindparam("limit"))
    if until == "user":
        parent = parent.where(path.c.role != "user")
    return path.union_all(parent)


def _along(path: sa.CTE) -> sa.Select[Any]:
    return sa.select(*_FIELDS).join_from(path, messages, messages.c.id == path.c.id).order_by(path.c.steps.desc())


_ONE = sa.select(*_FIELDS).where(_HERE, messages.c.id == sa.bindparam("id"))
_LAST = _along(_path(until="limit"))
_LAST_TURN = _along(_path(until="user"))
_TO_CHECKPOINT = _path(until="checkpoint")
_UNFOLDED = _along(_TO_CHECKPOINT)
_OLDEST_UNFOLDED = sa.select(_TO_CHECKPOINT.c.parent_id).order_by(_TO_CHECKPOINT.c.steps.desc()).limit(1)
_LINKS = sa.select(messages.c.number, messages.c.parent_id, messages.c.id).where(_HERE)
_CHILDREN = _LINKS.where(messages.c.parent_id.in_(sa.bindparam("parents", expanding=True)))
_ROOTS = _LINKS.where(messages.c.parent_id.is_(None))
