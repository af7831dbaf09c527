"""Files that were renamed in Jupyter. A conversation's knowledge goes along; a stored reply never changes, so its
references are looked up in a list of the latest moves. Paths are from Jupyter's root.
"""

from contextlib import suppress
from time import time

import sqlalchemy as sa
from pydantic import ValidationError

from ..chat.conversation import ConversationSettings
from . import conversations, documents
from .schema import conversations as table

REMEMBERED = 1000  # moves under one root
EVERYBODY = ""  # the owner of what the server keeps for all


def drawing_on(db: sa.Connection, old: str, owner: str | None) -> list[str]:
    """The conversations, of one owner or of all, that have this file or something in this folder attached."""
    query = sa.select(table.c.id, table.c.settings).where(
        sa.cast(table.c.settings, sa.Text).not_like('%"knowledge":[]%')
    )
    rows = db.execute(query.where(table.c.owner == owner) if owner else query)
    return [row.id for row in rows if any(_moved(path, old, "") != path for path in row.settings.get("knowledge", ()))]


def follow(db: sa.Connection, root: str, old: str, new: str, conversation_ids: list[str]) -> list[tuple[str, str]]:
    """Returns the owner and the id of each conversation that has changed."""
    if db.scalar(sa.select(table.c.id).limit(1)):  # an unused store stays empty, so that a backup can be restored
        documents.put(db, EVERYBODY, f"moves {root}", [*_moves(db, root), (time(), old, new)][-REMEMBERED:])
    changed = []
    for row in db.execute(sa.select(table).where(table.c.id.in_(conversation_ids))).all():
        paths = list(dict.fromkeys(_moved(path, old, new) for path in row.settings["knowledge"]))
        with suppress(ValidationError):  # a path that has become too long is reported as missing
            conversations.change(db, row.id, settings=ConversationSettings(**{**row.settings, "knowledge": paths}))
            changed.append((row.owner, row.id))
    return changed


def present_path(db: sa.Connection, root: str, path: str, since: float) -> str:
    for at, old, new in _moves(db, root):
        if at > since:
            path = _moved(path, old, new)
    return path


def _moves(db: sa.Connection, root: str) -> list[tuple[float, str, str]]:
    return documents.get(db, EVERYBODY, f"moves {root}") or []


def _moved(path: str, old: str, new: str) -> str:
    plain = "/".join(name for name in path.split("/") if name not in ("", "."))
    return new + plain.removeprefix(old) if f"{plain}/".startswith(f"{old}/") else path
