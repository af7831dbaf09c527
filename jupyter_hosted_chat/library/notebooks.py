"""A notebook's own conversation, and the replies in its cells. Paths are from Jupyter's root."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa

from ..chat.errors import Missing
from ..chat.heavy import heavy
from ..chat.message import Json, Message
from ..chat.shapes import turn_json
from ..chat.turn import Turn
from ..store import notebooks, tree, turns
from ..store.changes import Changes
from ..store.database import Database

Sources = Sequence[tuple[str | None, str | None]]  # of each cell that a turn changed, before and after


@dataclass(frozen=True)
class Notebooks:
    database: Database
    changes: Changes
    root_dir: Path

    async def conversation_id(self, owner: str, path: str) -> str | None:
        return await self.database.read(notebooks.conversation_id, owner, self._key(path))

    async def link(self, owner: str, path: str, conversation_id: str) -> None:
        await self.database.write(notebooks.link, owner, self._key(path), conversation_id)
        self.changes.changed(owner, "conversation", conversation_id)

    async def move(self, old: str, new: str | None) -> None:
        await self.database.write(notebooks.move, self._key(old), None if new is None else self._key(new))

    async def output(self, owner: str, turn_id: str, shown: int, changed: Sources) -> Json | None:
        """What a `%%chat` cell shows at a turn's end. None before that, or if it has less than a cell has `shown`."""
        turn, messages = await self.database.read(_with_messages, owner, turn_id)
        return await heavy(_output, turn, messages, shown, changed) if turn.ended_at else None

    def _key(self, path: str) -> str:
        """The absolute path, since servers with different roots may share one database."""
        return (self.root_dir / path.strip("/")).as_posix()


def _with_messages(db: sa.Connection, owner: str, turn_id: str) -> tuple[Turn, list[Message]]:
    turn = turns.get(db, owner, turn_id)
    last = next((step["message_id"] for step in reversed(turn.steps) if "message_id" in step), None)
    messages = [message for message in tree.last_turn(db, last) if message.turn_id == turn.id]
    if last and not messages:
        raise Missing("reply")
    return turn, [message for message in messages if message.role != "user"]


def _output(turn: Turn, messages: list[Message], shown: int, changed: Sources) -> Json | None:
    """A server that was killed may not have saved the last words that it sent."""
    from ..notebook.reply import Reply  # with the kernel's client, which the server has no other use for

    reply = Reply.stored(dict(turn_json(turn)), ([dict(part) for part in message.parts] for message in messages))
    reply.sum_up(changed)
    return reply.bundle() if turn.status == "completed" or len(reply.text) >= shown else None
