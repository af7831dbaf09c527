"""What an MCP App may ask of the server that it came from."""

from dataclasses import dataclass, replace
from typing import NotRequired

from typing_extensions import TypedDict

from ...chat.errors import Forbidden
from ...chat.lanes import in_thread
from ...chat.message import Json
from ...chat.policy import Policy
from ...chat.private import PrivatePath
from ...store import conversations
from ...store.database import Database
from ...store.guard import Guard
from ..permit import CallPermit, is_turned_off, turned_off
from .failures import McpFailure
from .paths import verdict_on
from .servers import McpServers


class AppReplyJson(TypedDict):
    result: Json | None
    proxy: str | None


class AppCallReplyJson(AppReplyJson):
    session_id: str | None
    private: NotRequired[list[PrivatePath]]  # those for which the user has to be asked


@dataclass(frozen=True)
class McpApps:
    servers: McpServers
    database: Database
    policy: Policy

    async def read(self, owner: str, server_name: str, uri: str) -> AppReplyJson:
        server = self.servers.get(owner, server_name)
        await self._require_ordinary(uri)
        result = await server.ask(lambda session: session.read(uri))
        await self._require_ordinary(uri)  # a link may have been turned meanwhile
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
        targets: list[str] | None = None,
    ) -> AppCallReplyJson:
        """The whole result, whose `_meta` is for the app alone; none if the user has to approve the call first.

        `session_id` is the Logical Session under which they were asked, and `targets` are those of the private paths
        that they were shown.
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
        if approved and targets is not None:
            permit.targets = targets
        elif approved and await permit.lacks_approval():
            permit.approve()
        result = None if await permit.lacks_approval() else await toolset.call(listed, arguments, permit)
        reply = AppCallReplyJson(result=result, proxy=toolset.proxy(), session_id=session_id)
        return {**reply, "private": permit.unapproved} if permit.unapproved else reply

    async def _require_ordinary(self, uri: str) -> None:
        """Reading a resource has no approval. A `ui:` resource is the app's own code."""
        if not uri.startswith("ui://") and (
            verdict := await in_thread(lambda: verdict_on(Guard(self.servers.site), uri))
        ):
            raise Forbidden(f"“{uri[:200]}” {verdict.why}, so no app may read it as a resource.")
