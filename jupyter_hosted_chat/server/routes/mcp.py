"""Routes for the Tools panel, for signing in to MCP servers, and for the requests of their apps."""

from typing import Annotated

from pydantic import Field, StringConstraints

from ...chat.errors import Invalid
from ...chat.fields import Fields, Id
from ...chat.message import Json
from ...chat.shapes import Items
from ...chat.tokens import tool_tokens
from ...store import conversations
from ...tools.apps import call_from_app
from ...tools.config import Remote
from ...tools.connection import AppReplyJson, Connection, McpServerJson, McpServerToolsJson, McpToolJson, SignInJson
from ...tools.model_tools import model_tools
from ...tools.offer import describe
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


@route("GET", "mcp-servers")
async def list_mcp_servers(call: Call) -> Items[McpServerJson]:
    connections = call.services.tools.mcp.connections(call.owner) if await call.may_execute() else []
    return {"items": [connection.summary() for connection in connections]}


@route("GET", "mcp-tools", action="execute")
async def list_mcp_tools(call: Call, query: ToolsQuery) -> Items[McpServerToolsJson]:
    items: list[McpServerToolsJson] = []
    for connection in call.services.tools.mcp.connections(call.owner):
        usable = model_tools(connection, query.session_id) if connection.status == "ready" else []
        tools: list[McpToolJson] = [
            {
                "key": tool.key,
                "name": tool.name,
                "description": tool.description,
                "read_only": not tool.needs_approval({}),
                "tokens": tool_tokens([describe(tool, tool.name)]),
            }
            for tool in usable
            if call.services.policy.allows_tool(tool.key)
        ]
        entry, signed_in = connection.entry, False
        if isinstance(entry, Remote) and entry.personal and connection.status == "ready":
            signed_in = await (await call.services.tools.mcp.sign_in()).has_tokens(call.owner, entry)
        items.append({**connection.summary(), "signed_in": signed_in, "tools": tools})
    return {"items": items}


@route("POST", "mcp-servers/{name}/connect", action="execute")
async def connect_mcp_server(call: Call, name: str) -> McpServerJson:
    connection = call.services.tools.mcp.connection(call.owner, name)
    if connection.status != "ready":  # others may be using a link that works
        connection.restart()
    return connection.summary()


@route("POST", "mcp-servers/{name}/sign-in", action="execute")
async def start_sign_in(call: Call, name: str, body: SignInStart) -> SignInJson:
    entry = _personal(call.services.tools.mcp.connection(call.owner, name))
    return await (await call.services.tools.mcp.sign_in()).start(call.owner, name, entry, body.return_url)


@route("POST", "mcp-sign-ins", action="execute")
async def finish_sign_in(call: Call, body: SignInEnd) -> McpServerJson:
    name = await (await call.services.tools.mcp.sign_in()).finish(call.owner, body.url)
    connection = call.services.tools.mcp.connection(call.owner, name)
    connection.restart()
    return connection.summary()


@route("POST", "mcp-servers/{name}/sign-out", action="execute")
async def sign_out(call: Call, name: str) -> None:
    connection = call.services.tools.mcp.connection(call.owner, name)
    await (await call.services.tools.mcp.sign_in()).sign_out(call.owner, _personal(connection))
    connection.restart()


@route("POST", "mcp-servers/{name}/resources", action="execute")
async def read_for_app(call: Call, name: str, body: AppRead) -> AppReplyJson:
    connection = call.services.tools.mcp.connection(call.owner, name)
    return _for_app(connection, await connection.use(lambda link: link.read(body.uri)))


@route("POST", "mcp-servers/{name}/calls", action="execute")
async def call_for_app(call: Call, name: str, body: AppCall) -> AppReplyJson:
    connection, settings = call.services.tools.mcp.connection(call.owner, name), None
    if body.conversation_id:
        settings = (await call.database.read(conversations.get, call.owner, body.conversation_id)).settings
    policy = call.services.policy
    result = await call_from_app(connection, body.name, body.arguments, settings, policy, approved=body.approved)
    return _for_app(connection, result)


def _for_app(connection: Connection, result: Json | None) -> AppReplyJson:
    proxied = connection.is_lsm and connection.base_url is not None
    return {"result": result, "proxy": f"hosted-chat/workspace/{connection.ticket}" if proxied else None}


def _personal(connection: Connection) -> Remote:
    if not (isinstance(connection.entry, Remote) and connection.entry.personal):
        raise Invalid(f"Nobody signs in to “{connection.name}”: it is reached as HostedChat.mcp_servers says.")
    return connection.entry
