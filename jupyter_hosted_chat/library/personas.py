"""A user's instructions, personas and prompt templates."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, cast

import sqlalchemy as sa
from pydantic import Field, StringConstraints
from typing_extensions import TypedDict

from ..chat.errors import Missing, TooLarge
from ..chat.fields import Fields, Name
from ..chat.memory import Instructions
from ..chat.message import new_id
from ..chat.names import distinct, told_apart
from ..chat.shapes import Items, shaped
from ..store import documents
from ..store.changes import Changes
from ..store.database import Database

LIMIT = 3000  # UTF-8 bytes for both texts of the instructions: an eighth of the smallest window
MOST_PROMPTS = 100

Suggestion = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]


class InstructionsChange(Fields):
    about: str | None = None
    style: str | None = None


class InstructionsJson(TypedDict):
    about: str
    style: str
    limit: int


class PromptFields(Fields):
    kind: Literal["persona", "template"]
    name: Name
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=8000)]
    opening: Annotated[str, StringConstraints(strip_whitespace=True, max_length=1000)] = ""
    suggestions: list[Suggestion] = Field(default_factory=list, max_length=6)


class SavedPromptJson(TypedDict):
    id: str
    kind: Literal["persona", "template"]
    name: str
    text: str
    opening: str
    suggestions: list[str]


@dataclass(frozen=True)
class Personas:
    database: Database
    changes: Changes

    async def instructions(self, owner: str) -> InstructionsJson:
        return shaped(InstructionsJson, await self.database.read(documents.instructions, owner), limit=LIMIT)

    async def instruct(self, owner: str, change: InstructionsChange) -> InstructionsJson:
        def apply(db: sa.Connection) -> Instructions:
            new = replace(documents.instructions(db, owner), **change.model_dump(exclude_none=True))
            if (excess := len((new.about + new.style).encode()) - LIMIT) > 0:
                raise TooLarge(f"The instructions are {excess:,} bytes over their limit of {LIMIT:,}. Shorten them.")
            documents.put(db, owner, "instructions", vars(new))
            return new

        instructions = await self.database.write(apply)
        self.changes.changed(owner, "instructions")
        return shaped(InstructionsJson, instructions, limit=LIMIT)

    async def listed(self, owner: str) -> Items[SavedPromptJson]:
        return {"items": list((await self.database.read(_saved, owner)).values())}

    async def save(self, owner: str, prompt_id: str | None, prompt: PromptFields) -> SavedPromptJson:
        """With no id, it is a new one."""
        saved = await self.database.write(_put, owner, prompt_id, prompt)
        self.changes.changed(owner, "prompts")
        return saved

    async def delete(self, owner: str, prompt_id: str) -> None:
        await self.database.write(_delete, owner, prompt_id)
        self.changes.changed(owner, "prompts")


def _saved(db: sa.Connection, owner: str) -> dict[str, SavedPromptJson]:
    """By id. Those of one kind have names of their own, which format 1 did not ensure."""
    stored = documents.get(db, owner, "prompts") or {}
    saved = {key: cast(SavedPromptJson, {"id": key, **prompt}) for key, prompt in stored.items()}
    for kind in ("persona", "template"):
        peers = [prompt for prompt in saved.values() if prompt["kind"] == kind]
        for prompt, name in zip(peers, told_apart([prompt["name"] for prompt in peers]), strict=True):
            prompt["name"] = name
    return saved


def _put(db: sa.Connection, owner: str, prompt_id: str | None, prompt: PromptFields) -> SavedPromptJson:
    saved = _saved(db, owner)
    if prompt_id and prompt_id not in saved:
        raise Missing("persona or template")
    if not prompt_id and len(saved) >= MOST_PROMPTS:
        raise TooLarge(f"You have {MOST_PROMPTS} personas and templates, which is the limit. Delete one first.")
    peers = {key: one["name"] for key, one in saved.items() if one["kind"] == prompt.kind}
    prompt_id = prompt_id or new_id()
    name = prompt.name if peers.pop(prompt_id, None) == prompt.name else distinct(prompt.name, peers.values())
    saved[prompt_id] = shaped(SavedPromptJson, prompt, id=prompt_id, name=name)
    documents.put(db, owner, "prompts", saved)
    return saved[prompt_id]


def _delete(db: sa.Connection, owner: str, prompt_id: str) -> None:
    if not (saved := _saved(db, owner)).pop(prompt_id, None):
        raise Missing("persona or template")
    documents.put(db, owner, "prompts", saved)
