"""The OpenAPI description, made from the table of routes: their request models and return types."""

import json
import re
from functools import cache
from typing import Any, NotRequired

from pydantic import BaseModel, TypeAdapter
from typing_extensions import TypedDict

from ...chat.errors import Cause, ErrorKind
from ...chat.lanes import in_thread
from ...chat.message import Json
from ..frames import ClientFrame, ServerFrame, TurnEvent
from ..replies import Download, EventStream
from ..routing import Call, Route, all_routes, route

VERSION = "1"

_NOT_JSON: dict[Any, Json] = {
    EventStream: {"description": "Server-sent events, up to `done`", "content": {"text/event-stream": {}}},
    Download: {"description": "A file", "content": {"*/*": {}}},
}


class Refusal(TypedDict):
    """What went wrong and what to do. It has a kind if a model failed."""

    message: str
    kind: NotRequired[ErrorKind]
    cause: NotRequired[Cause]
    profile_id: NotRequired[str]
    retry_at: NotRequired[float]


class DescriptionJson(TypedDict):
    openapi: str
    info: dict[str, str]
    servers: list[dict[str, str]]
    security: list[Json]
    paths: dict[str, Json]
    components: dict[str, Json]


@route("GET", "openapi.json")
async def describe_api(call: Call) -> DescriptionJson:
    return {**await in_thread(description), "servers": [{"url": f"{call.handler.base_url}hosted-chat/api"}]}


@cache
def description() -> DescriptionJson:
    routes = sorted(all_routes(), key=lambda known: known.path)
    schemas, named = _schemas(routes)
    paths: dict[str, Json] = {}
    for known in routes:
        paths.setdefault(f"/{known.path}", {})[known.method.lower()] = {
            "operationId": known.respond.__name__,
            "summary": known.respond.__name__.replace("_", " ").capitalize(),
            "tags": [known.respond.__module__.rpartition(".")[2]],
            "parameters": _parameters(known),
            **({"requestBody": _body(known, schemas, named)} if known.body else {}),
            "responses": _responses(known, schemas),
        }
    token = {"type": "apiKey", "in": "header", "name": "Authorization", "description": "`token` and Jupyter's token"}
    about = "docs/api.md explains the fields and the events. Later releases only add to them."
    return {
        "openapi": "3.1.0",
        "info": {"title": "jupyter-hosted-chat", "version": VERSION, "description": about},
        "servers": [],
        "security": [{"token": []}],
        "paths": paths,
        "components": {"schemas": named, "securitySchemes": {"token": token}},
    }


def _schemas(routes: list[Route]) -> tuple[dict[Any, Json], Json]:
    """The schema of each type, and those that they refer to by name."""
    answers = [known.returns for known in routes if known.returns and known.returns not in _NOT_JSON]
    modes: dict[Any, Any] = {
        **dict.fromkeys([*answers, Refusal, TurnEvent, ServerFrame, ClientFrame], "serialization"),
        **{model: "validation" for known in routes for model in _body_models(known)},
    }
    found, named = TypeAdapter.json_schemas(
        [(kind, mode, TypeAdapter(kind)) for kind, mode in modes.items()], ref_template="#/components/schemas/{model}"
    )
    # A model that goes both ways has two schemas, and the plain name is its answer's.
    schemas, defined = json.loads(re.sub(r'-Output(?=")|-(?=Input")', "", json.dumps([list(found.values()), named])))
    return dict(zip(modes, schemas, strict=True)), defined["$defs"]


def _body_models(known: Route) -> list[type[BaseModel]]:
    """The body's own, and that of the settings which it carries as extra fields."""
    models: list[Any] = [known.body, getattr(known.body, "settings", None)]
    return [model for model in models if model and issubclass(model, BaseModel)]


def _body(known: Route, schemas: dict[Any, Json], named: Json) -> Json:
    match [schemas[model] for model in _body_models(known)]:
        case [own]:
            schema = own
        case [own, settings] if known.status == 201:
            schema = {"allOf": [own, settings]}
        case [own, settings]:  # those that are left out keep their values, so none is required or has a default
            fields = named[settings["$ref"].rpartition("/")[2]]["properties"]
            optional = {name: {k: v for k, v in field.items() if k != "default"} for name, field in fields.items()}
            schema = {"allOf": [own, {"properties": optional}]}
        case _:
            schema = {"description": "A file in one of the formats that docs/library.md lists."}
    return {"content": {"application/json": {"schema": schema}}}


def _parameters(known: Route) -> list[Json]:
    names = known.pattern.groupindex
    in_path = [{"name": name, "in": "path", "required": True, "schema": {"type": "string"}} for name in names]
    query = known.query.model_json_schema() if known.query else {"properties": {}}
    return in_path + [
        {"name": name, "in": "query", "required": name in query.get("required", ()), "schema": schema}
        for name, schema in query["properties"].items()
    ]


def _responses(known: Route, schemas: dict[Any, Json]) -> Json:
    def as_json(meaning: str, kind: Any) -> Json:
        return {"description": meaning, "content": {"application/json": {"schema": schemas[kind]}}}

    refused = {"default": as_json("Refused", Refusal)}
    if known.returns is None:
        return {"204": {"description": "Done"}, **refused}
    return {str(known.status): _NOT_JSON.get(known.returns) or as_json("Done", known.returns), **refused}
