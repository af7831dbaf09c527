"""Tags. A conversation keeps them as they were typed, and spellings that differ in letter case are one tag."""

from collections.abc import Iterable

import sqlalchemy as sa

from ..chat.text import caseless
from .schema import conversations, tags


def index(db: sa.Connection, conversation_id: str, names: list[str]) -> None:
    if names:
        db.execute(tags.insert(), [{"conversation_id": conversation_id, "tag": name} for name in set(names)])


def replace(db: sa.Connection, conversation_id: str, names: list[str]) -> None:
    db.execute(tags.delete().where(tags.c.conversation_id == conversation_id))
    index(db, conversation_id, names)


def in_use(db: sa.Connection, owner: str) -> list[str]:
    """Each in its most used spelling."""
    return [names[0] for _, names in sorted(spellings(db, owner).items())]


def spellings(db: sa.Connection, owner: str) -> dict[str, list[str]]:
    """Of each caseless tag, the most used first."""
    uses = sa.select(-sa.func.count(), tags.c.tag).join_from(tags, conversations).where(conversations.c.owner == owner)
    found: dict[str, list[str]] = {}
    for _, name in sorted(db.execute(uses.group_by(tags.c.tag))):
        found.setdefault(caseless(name), []).append(name)
    return found


def named(db: sa.Connection, owner: str, name: str) -> sa.ColumnElement[bool]:
    """A condition on `conversations`."""
    return spelled(spellings(db, owner).get(caseless(name), []))


def spelled(names: Iterable[str]) -> sa.ColumnElement[bool]:
    """A condition on `conversations`."""
    return sa.exists().where(tags.c.conversation_id == conversations.c.id, tags.c.tag.in_(names))
