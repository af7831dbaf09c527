"""Routes for a user's lasting facts."""

from ...library.memory import MemoryChange, MemoryJson, Verdict
from ..routing import Call, route


@route("GET", "memory")
async def get_memory(call: Call) -> MemoryJson:
    return await call.services.memory.get(call.owner)


@route("PUT", "memory")
async def change_memory(call: Call, body: MemoryChange) -> MemoryJson:
    return await call.services.memory.change(call.owner, body)


@route("POST", "memory/pending")
async def judge_fact(call: Call, body: Verdict) -> MemoryJson:
    return await call.services.memory.change(call.owner, body)
