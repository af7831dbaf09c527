"""Routes for the tabs that carry out notebook tools."""

from base64 import b64decode
from importlib.resources import files
from typing import Annotated, Literal, cast

from pydantic import AfterValidator, Field, StringConstraints
from typing_extensions import TypedDict

from ...chat.errors import Missing
from ...chat.fields import Fields, Id
from ...chat.message import Json
from ...store import notebooks
from ..routing import Call, route

INSPECTOR = files("jupyter_hosted_chat").joinpath("notebook/variables.py").read_text("utf-8")


def _decodable(data: str) -> str:
    b64decode(data, validate=True)
    return data


class Claim(Fields):
    tab: Id
    shown: list[str]
    busy: list[str] = Field(default_factory=list)


class Plot(Fields):
    media_type: Literal["image/png", "image/jpeg", "image/gif", "image/webp"]
    data: Annotated[str, StringConstraints(max_length=2_000_000), AfterValidator(_decodable)]


class Result(Fields):
    tab: Id
    outcome: Literal["ok", "error", "not_run"]
    text: str
    images: list[Plot] = Field(default_factory=list, max_length=4)


class InspectorJson(TypedDict):
    source: str


class NotebookCallJson(TypedDict):
    tool: str
    arguments: Json
    path: str


class ClaimedJson(TypedDict):
    call: NotebookCallJson | None


@route("GET", "notebook/inspector")
async def get_inspector(call: Call) -> InspectorJson:
    return {"source": INSPECTOR}


@route("POST", "notebook/calls/{call_id}/claim", action="execute")
async def claim_call(call: Call, call_id: str, body: Claim) -> ClaimedJson:
    claimed = await call.database.write(notebooks.claim, call.owner, call_id, body.tab, body.shown, body.busy)
    return {"call": cast(NotebookCallJson | None, claimed)}


@route("POST", "notebook/calls/{call_id}/result", action="execute")
async def answer_call(call: Call, call_id: str, body: Result) -> None:
    if not await call.database.write(notebooks.answer, call.owner, call_id, body.tab, body.model_dump(exclude={"tab"})):
        raise Missing("notebook call")
