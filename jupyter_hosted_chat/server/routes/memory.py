"""Routes for a user's lasting facts."""

from collections.abc import Callable
from dataclasses import replace

import sqlalchemy as sa
from typing_extensions import TypedDict

from ...chat.errors import Conflict, Forbidden, Missing, TooLarge
from ...chat.fields import Fields
from ...chat.memory import LIMIT, Memory
from ...chat.tokens import utf8
from ...store import documents
from ..routing import Call, route


class MemoryChange(Fields):
    text: str | None = None
    enabled: bool | None = None
    base: str | None = None


class MemoryJson(TypedDict):
    text: str
    enabled: bool
    pending: list[str]
    limit: int


class Verdict(Fields):
    fact: str
    accept: bool


@route("GET", "memory")
async def get_memory(call: Call) -> MemoryJson:
    return _json(call, await call.database.read(documents.memory, call.owner))


@route("PUT", "memory")
async def change_memory(call: Call, body: MemoryChange) -> MemoryJson:
    def change(memory: Memory) -> Memory:
        if body.text is not None:
            if body.base is not None and body.base != memory.text:
                raise Conflict(
                    "The memory changed while you were editing it. Copy your edit, reload and apply it again."
                )
            if (excess := len(text := utf8(body.text)) - LIMIT) > 0:
                raise TooLarge(f"The memory is {excess:,} bytes over its limit of {LIMIT:,}. Shorten it.")
            memory = replace(memory, text=text.decode())
        return memory if body.enabled is None else replace(memory, enabled=body.enabled)

    return await _apply(call, change)


@route("POST", "memory/pending")
async def judge_fact(call: Call, body: Verdict) -> MemoryJson:
    def judge(memory: Memory) -> Memory:
        if body.fact not in memory.pending:
            raise Missing("waiting fact")
        grown = memory.with_fact(body.fact) if body.accept else memory
        if grown is None:
            raise TooLarge(f"The memory is at its limit of {LIMIT:,} bytes. Remove something from it first.")
        return replace(grown, pending=[fact for fact in memory.pending if fact != body.fact])

    return await _apply(call, judge)


async def _apply(call: Call, change: Callable[[Memory], Memory]) -> MemoryJson:
    if not call.services.policy.allow_memory:
        raise Forbidden("The memory is turned off on this server. Ask its administrator.")

    def apply(db: sa.Connection) -> Memory:
        documents.put_memory(db, call.owner, memory := change(documents.memory(db, call.owner)))
        return memory

    memory = await call.database.write(apply)
    call.changed("memory")
    return _json(call, memory)


def _json(call: Call, memory: Memory) -> MemoryJson:
    enabled = memory.enabled and call.services.policy.allow_memory
    return {"text": memory.text, "enabled": enabled, "pending": memory.pending, "limit": LIMIT}
