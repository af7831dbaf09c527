"""Routes for LSM's Logical Sessions and its Live Workspace."""

from ...chat.fields import Fields, Id, Name, Prose
from ...tools.lsm.sessions import LogicalSessionJson, LogicalSessionsJson, WorkspaceJson
from ..routing import Call, route


class NewSession(Fields):
    label: Name
    objective: Prose | None = None


class WorkspaceChoice(Fields):
    session_id: Id | None = None
    live_id: Id | None = None


@route("GET", "logical-sessions", action="execute")
async def list_logical_sessions(call: Call) -> LogicalSessionsJson:
    return await call.services.tools.sessions.listed(call.owner)


@route("POST", "logical-sessions", status=201, action="execute")
async def start_logical_session(call: Call, body: NewSession) -> LogicalSessionJson:
    return await call.services.tools.sessions.start(call.owner, body.label, body.objective)


@route("GET", "logical-sessions/{session_id}", action="execute")
async def get_logical_session(call: Call, session_id: str) -> LogicalSessionJson:
    return await call.services.tools.sessions.read(call.owner, session_id)


@route("POST", "workspace", action="execute")
async def open_workspace(call: Call, body: WorkspaceChoice) -> WorkspaceJson:
    return await call.services.tools.sessions.open_workspace(call.owner, body.session_id, body.live_id)
