"""What an MCP App may ask of the server that it came from."""

from dataclasses import dataclass, replace

from typing_extensions import TypedDict

from ...chat.errors import Forbidden
from ...chat.message import Json
from ...chat.policy import Policy
from ...store import conversations
from ...store.database import Database
from ..permit import CallPermit, is_turned_off, turned_off
from .failures import McpFailure
from .servers import McpServers


class AppReplyJson(TypedDict):
    result: Json | None
    proxy: str | None


class AppCallReplyJson(AppReplyJson):
    session_id: str | None


@dataclass(frozen=True)
class McpApps:
    servers: McpServers
    database: Database
    policy: Policy

    async def read(self, owner: str, server_name: str, uri: str) -> AppReplyJson:
        server = self.servers.get(owner, server_name)
        result = await server.ask(lambda session: session.read(uri))
        return {"result": result, "proxy": self.servers.toolset(server, None).proxy()}

    async def call(
        self,
        owner: str,
        server_name: str,
        name: str,
        arguments: Json,
        conversation_id: str | None,
        approved: bool,
        session_id: str | None = None,
    ) -> AppCallReplyJson:
        """The whole result, whose `_meta` is for the app alone; none if the user has to approve the call first.

        `session_id` is the Logical Session under which they were asked.
        """
        server = self.servers.get(owner, server_name)
        if conversation_id:
            settings = (await self.database.read(conversations.get, owner, conversation_id)).settings
            session_id = session_id or settings.session_id
            if is_turned_off(key := f"{server_name}/{name}", settings):  # before its server is started for it
                raise Forbidden(turned_off(key))
        if not await server.ready():
            raise McpFailure(server.problem())
        toolset = self.servers.toolset(server, session_id)
        listed = next((tool for tool in server.tools if tool.name == name and tool.for_app), None)
        if listed is None:
            raise Forbidden(f"The MCP server “{server_name}” offers its apps no tool named {name!r}.")
        for needed in toolset.app_needs:
            if not self.policy.allows_tool(f"{server_name}/{needed}"):
                raise Forbidden(f"{server_name}/{needed} is turned off on this server by HostedChat.blocked_tools.")
        # What the model would have to ask for, it must not get by steering an app.
        tool = (
            toolset.tool(listed) if listed.for_model else replace(toolset.tool(listed), needs_approval=lambda _: False)
        )
        permit = CallPermit(self.database, self.policy, owner, conversation_id, tool, arguments, approved=approved)
        result = None
        if not await permit.lacks_approval():
            result = await server.call(name, toolset.in_session(listed, arguments), permit)
        return {"result": result, "proxy": toolset.proxy(), "session_id": session_id}
