"""An MCP server's tools as the model and the apps of one conversation see them."""

from functools import partial

from ...chat.conversation import ConversationSettings
from ...chat.lanes import in_thread
from ...chat.message import AppLink, Json
from ...chat.tool import Permit, Progress, Refused, Tool, ToolOutput
from ..schema import without
from .failures import McpFailure
from .listing import ListedTool
from .results import output_of
from .server import McpServer

SESSION_FIELD = "logical_session_id"  # any server's tool may take the conversation's Logical Session by this name
DETACHED = (
    "The user has detached the Logical Session that this call was for, so it was not sent. "
    "Do not try it again in this reply; after their next message, calls go by the new setting."
)


class Toolset:
    """It takes a server at its word. A product that is known better has a subclass."""

    steady = False  # whether the server lists the same tools from one turn to the next
    app_needs: tuple[str, ...] = ()  # tools that must be allowed for its apps to call any

    def __init__(self, server: McpServer, session_id: str | None) -> None:
        self.server, self.session_id = server, session_id

    def tools(self) -> list[Tool]:
        return [self.tool(listed) for listed in self.server.tools if listed.for_model]

    def in_session(self, listed: ListedTool, arguments: Json) -> Json:
        """The arguments with the conversation's Logical Session, in place of any that the caller named."""
        field = self._session_field(listed)
        arguments = {name: value for name, value in arguments.items() if name != field}
        if field in (listed.schema["properties"] if self.session_id else listed.schema.get("required", ())):
            arguments[field] = self.session_id
        return arguments

    def proxy(self) -> str | None:
        """The path below Jupyter's base URL by which its apps reach the server."""
        return None

    def tool(self, listed: ListedTool) -> Tool:
        return Tool(
            self.server.name,
            listed.name,
            listed.description,
            without(listed.schema, {self._session_field(listed)}),
            run=partial(self._run, listed),
            needs_approval=lambda _: not listed.read_only,
            read_only=listed.read_only,
            refusal=partial(self._refusal, listed),
            reach=self._reach,
        )

    def _refusal(self, listed: ListedTool, settings: ConversationSettings) -> str | None:
        """A call never moves to another session: the user may have agreed to it under this one."""
        carries = self.session_id and self._session_field(listed) in listed.schema["properties"]
        return DETACHED if carries and settings.session_id != self.session_id else None

    async def _reach(self) -> None:
        if not await self.server.ready():
            raise Refused(self.server.problem())

    async def _run(self, listed: ListedTool, arguments: Json, progress: Progress, permit: Permit) -> ToolOutput:
        try:
            result = await self.server.call(listed.name, self.in_session(listed, arguments), permit, progress)
        except McpFailure as failure:
            return ToolOutput(failure.outcome, str(failure))
        return await in_thread(self._output, result, listed.app(self.server.name))

    def _output(self, result: Json, app: AppLink | None) -> ToolOutput:
        return output_of(result, app)

    def _session_field(self, listed: ListedTool) -> str:
        return SESSION_FIELD
