"""Routes for the tabs that carry out notebook tools."""

from base64 import b64decode
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints
from typing_extensions import TypedDict

from ...chat.fields import Fields, Id
from ...notebook.inspector import inspector_source
from ...tools.notebook.relay import NotebookCallJson
from ..routing import Call, route

INSPECTOR = inspector_source()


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


class ClaimedJson(TypedDict):
    call: NotebookCallJson | None


@route("GET", "notebook/inspector")
async def get_inspector(call: Call) -> InspectorJson:
    return {"source": INSPECTOR}


@route("POST", "notebook/calls/{call_id}/claim", action="execute")
async def claim_call(call: Call, call_id: str, body: Claim) -> ClaimedJson:
    return {"call": await call.services.tools.relay.claim(call.owner, call_id, body.tab, body.shown, body.busy)}


@route("POST", "notebook/calls/{call_id}/result", action="execute")
async def answer_call(call: Call, call_id: str, body: Result) -> None:
    await call.services.tools.relay.answer(call.owner, call_id, body.tab, body.model_dump(exclude={"tab"}))
