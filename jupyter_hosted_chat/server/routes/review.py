"""Routes that show what a turn did to notebooks, and keep or undo it."""

from pydantic import Field
from typing_extensions import TypedDict

from ...chat.errors import Conflict, Forbidden
from ...chat.fields import Fields, RootPath
from ...chat.shapes import Items
from ...engine.material import Clues
from ...tools.notebook.review.changes import Change
from ...tools.notebook.review.entry import Verdict
from ..identity import is_authorised
from ..routing import Call, route
from .notebook import NotebookPath

LANDMARKS = 50  # cells above a deleted one


class Choice(Fields):
    cell_ids: list[str] | None = Field(None, description="Only these cells.")
    path: RootPath | None = Field(None, description="Only in this notebook.")


class MarksQuery(Fields):
    path: NotebookPath


class CellChangeJson(TypedDict):
    turn_id: str
    path: str
    missing: bool  # the notebook was deleted, or is outside this server's root
    cell_id: str
    before: str | None
    after: str | None
    moved: bool
    above: list[str]  # for a deleted cell, those that stood above it, the nearest first
    verdict: Verdict | None


class UndoneJson(TypedDict):
    undone: list[str]
    kept: list[str]


@route("GET", "turns/{turn_id}/changes")
async def get_changes(call: Call, turn_id: str) -> Items[CellChangeJson]:
    await call.require_files()
    return await _shown(call, await call.services.agent.review.changes(call.owner, turn_id))


@route("GET", "notebook/changes")
async def get_marks(call: Call, query: MarksQuery) -> Items[CellChangeJson]:
    await call.require_files()
    return await _shown(call, await call.services.agent.review.marks(call.owner, query.path))


@route("POST", "turns/{turn_id}/keep")
async def keep_changes(call: Call, turn_id: str, body: Choice) -> None:
    await call.require_files()
    await call.services.agent.review.keep(call.owner, turn_id, body.cell_ids, body.path)


@route("POST", "turns/{turn_id}/undo")
async def undo_changes(call: Call, turn_id: str, body: Choice) -> UndoneJson:
    await call.require_files()
    if not await is_authorised(call.handler, "write", "contents"):
        raise Forbidden("You do not have the right to change files on this server. Ask its administrator.")
    if body.cell_ids is None and not (await call.services.turns.get(call.owner, turn_id)).ended_at:
        raise Conflict(
            "The turn is still running, and would go on changing cells. Stop it first, or undo single cells."
        )
    changes = await call.services.agent.review.undo(call.owner, turn_id, body.cell_ids, body.path)
    return {
        "undone": [change.cell_id for change in changes if change.verdict == "undone"],
        "kept": [change.cell_id for change in changes if change.verdict != "undone"],
    }


async def _shown(call: Call, changes: list[Change]) -> Items[CellChangeJson]:
    if not changes:
        return {"items": []}
    sources = list({source for change in changes for source in (change.before, change.after) if source is not None})
    secrets = [secret for change in changes for entry in change.entries for secret in entry.effect.secrets]
    clues = Clues(secrets, may_execute=await call.may_execute())
    masked = dict(zip(sources, await call.services.chat.material.masked(call.owner, sources, clues), strict=True))
    return {"items": [_change_json(change, masked) for change in changes]}


def _change_json(change: Change, masked: dict[str, str]) -> CellChangeJson:
    return {
        "turn_id": change.entries[0].turn_id,
        "path": change.notebook.path,
        "missing": change.notebook.missing,
        "cell_id": change.cell_id,
        "before": change.before and masked[change.before],
        "after": change.after and masked[change.after],
        "moved": change.moved,
        "above": change.places.above(change.cell_id)[:LANDMARKS] if change.after is None else [],
        "verdict": change.verdict,
    }
