"""Routes for the Tools panel, for signing in to MCP servers, and for the requests of their apps."""

from typing import Annotated

from pydantic import Field, StringConstraints

from ...chat.fields import Fields, Id
from ...chat.message import Json
from ...chat.shapes import Items
from ...tools.mcp.apps import AppCallReplyJson, AppReplyJson
from ...tools.panel import McpServerJson, McpServerToolsJson, SignInJson
from ..routing import Call, route

Address = Annotated[str, StringConstraints(min_length=1, max_length=16_000)]


class ToolsQuery(Fields):
    session_id: Id | None = None


class SignInStart(Fields):
    return_url: Annotated[Address, StringConstraints(pattern=r"^https?://[^?#{}]+/hosted-chat/signed-in$")]


class SignInEnd(Fields):
    url: Address


class AppRead(Fields):
    uri: Address


class AppCall(Fields):
    name: Id
    arguments: Json = Field(default_factory=dict)
    conversation_id: Id | None = None
    approved: bool = False
    session_id: Id | None = None
    targets: list[Address] | None = None


@route("GET", "mcp-servers")
async def list_mcp_servers(call: Call) -> Items[McpServerJson]:
    return {"items": call.services.tools.panel.statuses(call.owner) if await call.may_execute() else []}


@route("GET", "mcp-tools", action="execute")
async def list_mcp_tools(call: Call, query: ToolsQuery) -> Items[McpServerToolsJson]:
    return {"items": await call.services.tools.panel.with_tools(call.owner, query.session_id)}


@route("POST", "mcp-servers/{name}/connect", action="execute")
async def connect_mcp_server(call: Call, name: str) -> McpServerJson:
    return await call.services.tools.panel.connect(call.owner, name)


@route("POST", "mcp-servers/{name}/sign-in", action="execute")
async def start_sign_in(call: Call, name: str, body: SignInStart) -> SignInJson:
    return await call.services.tools.panel.start_sign_in(call.owner, name, body.return_url)


@route("POST", "mcp-sign-ins", action="execute")
async def finish_sign_in(call: Call, body: SignInEnd) -> McpServerJson:
    return await call.services.tools.panel.finish_sign_in(call.owner, body.url)


@route("POST", "mcp-servers/{name}/sign-out", action="execute")
async def sign_out(call: Call, name: str) -> None:
    await call.services.tools.panel.sign_out(call.owner, name)


@route("POST", "mcp-servers/{name}/resources", action="execute")
async def read_for_app(call: Call, name: str, body: AppRead) -> AppReplyJson:
    return await call.services.tools.apps.read(call.owner, name, body.uri)


@route("POST", "mcp-servers/{name}/calls", action="execute")
async def call_for_app(call: Call, name: str, body: AppCall) -> AppCallReplyJson:
    return await call.services.tools.apps.call(call.owner, name, **dict(body))
