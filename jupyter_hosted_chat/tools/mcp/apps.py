"""What an MCP App may ask of the server that it came from."""

from dataclasses import dataclass

from typing_extensions import TypedDict

from ...chat.errors import Forbidden
from ...chat.message import Json
from ...chat.policy import Policy
from ...store import conversations
from ...store.database import Database
from .failures import McpFailure
from .servers import McpServers
from .toolset import SESSION_FIELD


class AppReplyJson(TypedDict):
    result: Json | None
    proxy: str | None


@dataclass(frozen=True)
class McpApps:
    servers: McpServers
    database: Database
    policy: Policy

    async def read(self, owner: str, server_name: str, uri: str) -> AppReplyJson:
        server = self.servers.get(owner, server_name)
        result = await server.use(lambda session: session.read(uri))
        return {"result": result, "proxy": self.servers.toolset(server, None).proxy()}

    async def call(
        self, owner: str, server_name: str, name: str, arguments: Json, conversation_id: str | None, approved: bool
    ) -> AppReplyJson:
        """The whole result, whose `_meta` is for the app alone; none if the user has to approve the call first."""
        server, settings, key = self.servers.get(owner, server_name), None, f"{server_name}/{name}"
        if conversation_id:
            settings = (await self.database.read(conversations.get, owner, conversation_id)).settings
        if not await server.ready():
            raise McpFailure(server.problem())
        toolset = self.servers.toolset(server, settings.session_id if settings else None)
        tool = next((tool for tool in server.tools if tool.name == name and tool.for_app), None)
        if tool is None:
            raise Forbidden(f"The MCP server “{server_name}” offers its apps no tool named {name!r}.")
        for needed in (name, *toolset.app_needs):
            if not self.policy.allows_tool(f"{server_name}/{needed}"):
                raise Forbidden(f"{server_name}/{needed} is turned off on this server by HostedChat.blocked_tools.")
        if settings and (server_name in settings.disabled_servers or key in settings.disabled_tools):
            raise Forbidden(f"{key} is turned off in this conversation. Turn it on in the Tools panel.")
        allowed = settings is not None and settings.always_allows(key)
        # What the model would have to ask for, it must not get by steering an app.
        if tool.for_model and not (tool.read_only or approved or (allowed and self.policy.allow_auto_approval)):
            return {"result": None, "proxy": toolset.proxy()}
        if SESSION_FIELD in tool.schema["properties"]:
            arguments = toolset.in_session(tool, arguments)
        return {"result": await server.call(name, arguments), "proxy": toolset.proxy()}
