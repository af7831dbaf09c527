"""The Tools panel: how each MCP server is, what it offers, and signing in to it."""

from dataclasses import dataclass

from typing_extensions import TypedDict

from ..chat.errors import Invalid
from ..chat.policy import Policy
from ..chat.tokens import tool_tokens
from ..chat.tool import Tool
from .lsm.toolset import is_lsm
from .mcp.config import Remote
from .mcp.server import McpServer, ServerStatus
from .mcp.servers import McpServers
from .offer import describe


class McpServerJson(TypedDict):
    name: str
    status: ServerStatus
    message: str
    is_lsm: bool | None


class McpToolJson(TypedDict):
    key: str
    name: str
    description: str
    read_only: bool
    tokens: int


class McpServerToolsJson(McpServerJson):
    signed_in: bool
    tools: list[McpToolJson]


class SignInJson(TypedDict):
    url: str
    state: str


@dataclass(frozen=True)
class ToolsPanel:
    servers: McpServers
    policy: Policy

    def statuses(self, owner: str) -> list[McpServerJson]:
        return [_status(server) for server in self.servers.started(owner)]

    async def with_tools(self, owner: str, session_id: str | None) -> list[McpServerToolsJson]:
        items: list[McpServerToolsJson] = []
        for server in self.servers.started(owner):
            tools, signed_in = [], False
            if server.offers_tools:
                usable = self.servers.toolset(server, session_id).tools()
                tools = [_tool(tool) for tool in usable if self.policy.allows_tool(tool.key)]
                if isinstance(server.entry, Remote) and server.entry.personal:
                    signed_in = await (await self.servers.sign_in()).has_tokens(owner, server.entry)
            items.append({**_status(server), "signed_in": signed_in, "tools": tools})
        return items

    async def connect(self, owner: str, name: str) -> McpServerJson:
        server = self.servers.get(owner, name)
        note = await server.reconnect(owner)
        return {**_status(server), "message": note or server.message}

    async def start_sign_in(self, owner: str, name: str, return_url: str) -> SignInJson:
        entry = _personal(self.servers.get(owner, name))
        url, state = await (await self.servers.sign_in()).start(owner, name, entry, return_url)
        return {"url": url, "state": state}

    async def finish_sign_in(self, owner: str, url: str) -> McpServerJson:
        server = self.servers.get(owner, await (await self.servers.sign_in()).finish(owner, url))
        server.restart()
        return _status(server)

    async def sign_out(self, owner: str, name: str) -> None:
        server = self.servers.get(owner, name)
        await (await self.servers.sign_in()).sign_out(owner, _personal(server))
        server.restart()


def _status(server: McpServer) -> McpServerJson:
    return {"name": server.name, "status": server.status, "message": server.message, "is_lsm": is_lsm(server)}


def _tool(tool: Tool) -> McpToolJson:
    tokens, asks = tool_tokens([describe(tool, tool.name)]), tool.needs_approval({})
    return McpToolJson(key=tool.key, name=tool.name, description=tool.description, read_only=not asks, tokens=tokens)


def _personal(server: McpServer) -> Remote:
    if not (isinstance(server.entry, Remote) and server.entry.personal):
        raise Invalid(f"Nobody signs in to “{server.name}”: it is reached as HostedChat.mcp_servers says.")
    return server.entry
