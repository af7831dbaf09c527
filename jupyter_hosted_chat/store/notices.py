"""Carry short news between replicas, by PostgreSQL's LISTEN and NOTIFY. What is sent while nobody listens is lost."""

import json
from collections.abc import AsyncIterator, Iterable
from typing import Any

import sqlalchemy as sa

from ..chat.errors import Unavailable
from .presence import ADVISORY_LOCK

ORDERS = "orders"  # the topic that says that some turn is to stop, or has its approval

_WAKING, _TELLING = "hosted_chat_wake", "hosted_chat_tell"
_PIECE = 7000  # a payload holds 8,000 bytes
_QUIET = 15  # seconds, after which the listening connection is tried; that also keeps firewalls from dropping it
_NOTIFY = sa.text("SELECT pg_notify(:channel, :payload)")


def wake(db: sa.Connection, topics: Iterable[str]) -> None:
    """Those who wait for a topic, such as a turn's id, look at the tables when this transaction commits."""
    if db.dialect.name == "postgresql" and (rows := [{"channel": _WAKING, "payload": topic} for topic in topics]):
        db.execute(_NOTIFY, rows)


def tell(db: sa.Connection, news: dict[str, Any]) -> None:
    """A transaction's payloads arrive together and in order. They are numbered, since equal ones would be merged."""
    text = json.dumps(news)
    pieces = [f"{at} {len(text)} {text[at : at + _PIECE]}" for at in range(0, len(text), _PIECE)]
    db.execute(_NOTIFY, [{"channel": _TELLING, "payload": piece} for piece in pieces])


async def listen(engine: sa.Engine, options: dict[str, Any]) -> AsyncIterator[str | dict[str, Any] | None]:
    """None once it listens; then each topic that is woken and all news that is told, until the connection is lost."""
    import psycopg

    _, address = engine.dialect.create_connect_args(engine.url)
    try:
        async with await psycopg.AsyncConnection.connect(autocommit=True, **{**address, **options}) as connection:
            await connection.execute(f"SELECT pg_advisory_lock_shared({ADVISORY_LOCK})")  # a server uses this store
            await connection.execute(f"LISTEN {_WAKING}; LISTEN {_TELLING}")
            yield None
            text = ""
            while True:
                async for notice in connection.notifies(timeout=_QUIET):
                    if notice.channel == _WAKING:
                        yield notice.payload
                        continue
                    _, length, piece = notice.payload.split(" ", 2)
                    if len(text := text + piece) == int(length):
                        yield json.loads(text)
                        text = ""
                await connection.execute("SELECT 1")
    except psycopg.Error as error:
        raise Unavailable(str(error).partition("\n")[0]) from error
