"""Routes for LSM's Logical Sessions and its Live Workspace."""

from ...chat.errors import Forbidden
from ...chat.fields import Fields, Id, Name, Prose
from ...chat.shapes import Items
from ...tools.connection import Connection
from ...tools.lsm import sessions
from ...tools.lsm.sessions import LogicalSessionJson, WorkspaceJson
from ..routing import Call, route


class NewSession(Fields):
    label: Name
    objective: Prose | None = None


class WorkspaceChoice(Fields):
    session_id: Id | None = None


@route("GET", "logical-sessions", action="execute")
async def list_logical_sessions(call: Call) -> Items[LogicalSessionJson]:
    return {"items": await sessions.list_sessions(await _lsm(call))}


@route("POST", "logical-sessions", status=201, action="execute")
async def start_logical_session(call: Call, body: NewSession) -> LogicalSessionJson:
    return await sessions.start_session(await _lsm(call, "session_manage"), body.label, body.objective)


@route("GET", "logical-sessions/{session_id}", action="execute")
async def get_logical_session(call: Call, session_id: str) -> LogicalSessionJson:
    return await sessions.read_session(await _lsm(call), session_id)


@route("POST", "workspace", action="execute")
async def open_workspace(call: Call, body: WorkspaceChoice) -> WorkspaceJson:
    return await sessions.open_workspace(await _lsm(call, "workspace_open"), body.session_id)


async def _lsm(call: Call, tool: str | None = None) -> Connection:
    lsm = await sessions.find_lsm(call.services.tools.mcp.connections(call.owner))
    if tool and not call.services.policy.allows_tool(f"{lsm.name}/{tool}"):
        raise Forbidden(f"This needs the tool {tool}, which HostedChat.blocked_tools turns off.")
    return lsm
