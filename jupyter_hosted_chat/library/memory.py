"""Let a user read and edit their lasting facts."""

from dataclasses import dataclass, replace

import sqlalchemy as sa
from typing_extensions import TypedDict

from ..chat.errors import Conflict, Forbidden, Missing, TooLarge
from ..chat.fields import Fields
from ..chat.memory import LIMIT, Memory
from ..chat.shapes import shaped
from ..store import documents
from ..store.changes import Changes
from ..store.database import Database


class MemoryJson(TypedDict):
    text: str
    enabled: bool
    pending: list[str]
    limit: int


class MemoryChange(Fields):
    text: str | None = None
    enabled: bool | None = None
    base: str | None = None

    def applied_to(self, memory: Memory) -> Memory:
        if self.text is not None:
            if self.base not in (None, memory.text):
                raise Conflict(
                    "The memory changed while you were editing it. Copy your edit, reload and apply it again."
                )
            if (excess := len(self.text.encode()) - LIMIT) > 0:
                raise TooLarge(f"The memory is {excess:,} bytes over its limit of {LIMIT:,}. Shorten it.")
            memory = memory.edited(self.text)
        return memory if self.enabled is None else replace(memory, enabled=self.enabled)


class Verdict(Fields):
    fact: str
    accept: bool

    def applied_to(self, memory: Memory) -> Memory:
        if self.fact not in memory.pending:
            raise Missing("waiting fact")
        if (grown := memory.with_fact(self.fact) if self.accept else memory) is None:
            raise TooLarge(f"The memory is at its limit of {LIMIT:,} bytes. Remove something from it first.")
        return replace(grown, pending=[fact for fact in memory.pending if fact != self.fact]).tidied()


@dataclass(frozen=True)
class MemoryEditor:
    database: Database
    changes: Changes
    allowed: bool

    async def get(self, owner: str) -> MemoryJson:
        return self._shown(await self.database.read(documents.memory, owner))

    async def change(self, owner: str, edit: MemoryChange | Verdict) -> MemoryJson:
        def apply(db: sa.Connection) -> Memory:
            documents.put_memory(db, owner, memory := edit.applied_to(documents.memory(db, owner)))
            return memory

        if not self.allowed:
            raise Forbidden("The memory is turned off on this server. Ask its administrator.")
        memory = await self.database.write(apply)
        self.changes.changed(owner, "memory")
        return self._shown(memory)

    def _shown(self, memory: Memory) -> MemoryJson:
        return shaped(MemoryJson, memory, enabled=memory.enabled and self.allowed, limit=LIMIT)
