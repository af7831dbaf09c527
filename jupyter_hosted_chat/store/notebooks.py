"""Which conversation is a notebook's own, and the notebook calls that wait for a browser tab."""

from collections.abc import Callable
from typing import NamedTuple

import sqlalchemy as sa

from ..chat.conversation import ConversationSettings
from ..chat.message import Json
from . import conversations
from .schema import conversations as table
from .schema import notebook_calls as calls
from .schema import turns


class CallState(NamedTuple):
    tab: str | None
    renewals: int
    result: Json | None


def conversation_id(db: sa.Connection, owner: str, notebook: str) -> str | None:
    """A restored archive can make it two; the one that was active last is the notebook's."""
    query = sa.select(table.c.id).where(table.c.owner == owner, table.c.notebook == notebook)
    found: str | None = db.scalar(query.order_by(table.c.updated_at.desc()).limit(1))
    return found


def link(db: sa.Connection, owner: str, notebook: str, conversation_id: str) -> None:
    conversations.get(db, owner, conversation_id)
    for former in db.scalars(sa.select(table.c.id).where(table.c.owner == owner, table.c.notebook == notebook)).all():
        conversations.change(db, former, notebook=None)
    conversations.change(db, conversation_id, notebook=notebook)


def move(db: sa.Connection, old: str, new: str | None) -> None:
    """A file or a folder was renamed, or deleted if `new` is None. That holds for every owner."""
    inside = sa.or_(table.c.notebook == old, sa.func.substr(table.c.notebook, 1, len(old) + 1) == f"{old}/")
    for row in db.execute(sa.select(table.c.id, table.c.notebook).where(inside)).all():
        conversations.change(db, row.id, notebook=new and new + row.notebook.removeprefix(old))


def offer(db: sa.Connection, owner: str, turn_id: str, call_id: str, call: Json) -> None:
    db.execute(calls.delete().where(_turn_ended()))  # left by a process that died
    db.execute(
        calls.insert().values(id=call_id, owner=owner, turn_id=turn_id, call=call, open_to_all=False, renewals=0)
    )


def open_to_all(db: sa.Connection, call_id: str) -> None:
    db.execute(calls.update().where(calls.c.id == call_id).values(open_to_all=True))


def claim(
    db: sa.Connection,
    owner: str,
    call_id: str,
    tab: str,
    shown: list[str],
    busy: list[str],
    allowed: Callable[[Json, ConversationSettings], bool],
) -> Json | None:
    """Give the call to this tab unless another has it. The tab that has it claims again to show that it lives.

    At first a call is reserved for the tab that it names or, if it names none, for one that is running a cell.
    """
    row = db.execute(calls.select().where(calls.c.id == call_id, calls.c.owner == owner, ~_turn_ended())).first()
    if row is None or row.tab not in (None, tab):
        return None
    call: Json = row.call
    preferred = call["tab"] == tab if call["tab"] else call["path"] in busy
    if row.tab is None and not (call["path"] in shown and (preferred or row.open_to_all)):
        return None
    of_turn = sa.select(turns.c.conversation_id).where(turns.c.id == row.turn_id)
    if row.tab is None and not allowed(call, conversations.get(db, owner, db.scalars(of_turn).one()).settings):
        return None
    db.execute(calls.update().where(calls.c.id == call_id).values(tab=tab, renewals=calls.c.renewals + 1))
    return {name: call.get(name) for name in ("tool", "arguments", "path", "from_panel")}


def answer(db: sa.Connection, owner: str, call_id: str, tab: str, result: Json) -> bool:
    mine = [calls.c.id == call_id, calls.c.owner == owner, calls.c.tab == tab]
    return db.execute(calls.update().where(*mine).values(result=result)).rowcount == 1


def state(db: sa.Connection, call_id: str) -> CallState | None:
    row = db.execute(sa.select(calls.c.tab, calls.c.renewals, calls.c.result).where(calls.c.id == call_id)).first()
    return CallState(*row) if row else None


def withdraw(db: sa.Connection, call_id: str) -> CallState | None:
    """Return its last state. No tab can claim it afterwards."""
    last = state(db, call_id)
    db.execute(calls.delete().where(calls.c.id == call_id))
    return last


def _turn_ended() -> sa.Exists:
    return sa.exists().where(turns.c.id == calls.c.turn_id, turns.c.ended_at.is_not(None))
