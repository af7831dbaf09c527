"""Routes for a user's instructions, personas and prompt templates."""

from collections.abc import Callable
from typing import Annotated, Literal

import sqlalchemy as sa
from pydantic import Field, StringConstraints

from ...chat.errors import Missing, TooLarge
from ...chat.fields import Fields, Name
from ...chat.memory import Instructions
from ...chat.message import Json, new_id
from ...chat.tokens import utf8
from ...store import documents
from ..routing import Call, route

INSTRUCTIONS_LIMIT = 3000  # UTF-8 bytes for both texts: an eighth of the smallest window
MOST_PROMPTS = 100

Suggestion = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]


class InstructionsChange(Fields):
    about: str | None = None
    style: str | None = None


class SavedPrompt(Fields):
    kind: Literal["persona", "template"]
    name: Name
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=8000)]
    opening: Annotated[str, StringConstraints(strip_whitespace=True, max_length=1000)] = ""
    suggestions: list[Suggestion] = Field(default_factory=list, max_length=6)


@route("GET", "instructions")
async def get_instructions(call: Call) -> Json:
    return {**vars(await call.database.read(documents.instructions, call.owner)), "limit": INSTRUCTIONS_LIMIT}


@route("PUT", "instructions")
async def change_instructions(call: Call, body: InstructionsChange) -> Json:
    def change(db: sa.Connection) -> Instructions:
        texts = vars(documents.instructions(db, call.owner)) | body.model_dump(exclude_none=True)
        if (excess := len(utf8("".join(texts.values()))) - INSTRUCTIONS_LIMIT) > 0:
            raise TooLarge(
                f"The instructions are {excess:,} bytes over their limit of {INSTRUCTIONS_LIMIT:,}. Shorten them."
            )
        instructions = Instructions(**{name: utf8(text).decode() for name, text in texts.items()})
        documents.put(db, call.owner, "instructions", vars(instructions))
        return instructions

    instructions = await call.database.write(change)
    call.changed("instructions")
    return {**vars(instructions), "limit": INSTRUCTIONS_LIMIT}


@route("GET", "prompts")
async def list_prompts(call: Call) -> Json:
    saved = await call.database.read(documents.get, call.owner, "prompts") or {}
    return {"items": [{"id": prompt_id, **prompt} for prompt_id, prompt in saved.items()]}


@route("POST", "prompts", status=201)
async def add_prompt(call: Call, body: SavedPrompt) -> Json:
    prompt_id = new_id()

    def add(saved: Json) -> None:
        if len(saved) >= MOST_PROMPTS:
            raise TooLarge(f"You have {MOST_PROMPTS} personas and templates, which is the limit. Delete one first.")
        saved[prompt_id] = body.model_dump()

    await _apply(call, add)
    return {"id": prompt_id, **body.model_dump()}


@route("PUT", "prompts/{prompt_id}")
async def replace_prompt(call: Call, prompt_id: str, body: SavedPrompt) -> Json:
    await _apply(call, lambda saved: saved.update({prompt_id: body.model_dump()}), prompt_id)
    return {"id": prompt_id, **body.model_dump()}


@route("DELETE", "prompts/{prompt_id}")
async def delete_prompt(call: Call, prompt_id: str) -> None:
    await _apply(call, lambda saved: saved.pop(prompt_id), prompt_id)


async def _apply(call: Call, change: Callable[[Json], object], existing_id: str | None = None) -> None:
    def apply(db: sa.Connection) -> None:
        saved = documents.get(db, call.owner, "prompts") or {}
        if existing_id and existing_id not in saved:
            raise Missing("persona or template")
        change(saved)
        documents.put(db, call.owner, "prompts", saved)

    await call.database.write(apply)
    call.changed("prompts")
