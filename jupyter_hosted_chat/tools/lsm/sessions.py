"""LSM's Logical Sessions and its Live Workspace. LSM owns both; a conversation only holds a session's id."""

import asyncio
from typing import Any, NotRequired

from typing_extensions import TypedDict

from ...chat.errors import Conflict, Unavailable
from ...chat.message import AppLink, Json
from ..connection import Connection
from ..model_tools import session_gone
from ..results import output_of

_SESSIONS = "/api/ui/logical-sessions"  # MCP has no list of them, and polling by MCP would fill the audit log


class PlanStepJson(TypedDict):
    id: str
    text: str
    status: str
    note: NotRequired[str]


class PlanJson(TypedDict):
    objective: str
    status: str
    steps: list[PlanStepJson]


class ProgressJson(TypedDict):
    summary: str | None
    findings: list[str] | None
    next: str | None
    blockers: list[str] | None


class LogicalSessionJson(TypedDict):
    id: str
    label: str | None
    objective: str | None
    status: str
    updated_at: float
    progress: ProgressJson
    plan: PlanJson | None


class WorkspaceJson(TypedDict):
    app: AppLink
    arguments: Json
    text: str
    structured: Json | None


async def find_lsm(connections: list[Connection]) -> Connection:
    """The first that is an LSM. Only a server that has answered can tell, so it may wait for those that start."""
    waits = [asyncio.create_task(c.ready()) for c in connections if c.status == "starting"]
    try:
        while True:
            known = [c for c in connections if c.is_lsm]
            ready = [c for c in known if c.status == "ready"]
            pending = [wait for wait in waits if not wait.done()]
            # Another LSM that is quicker to start would not know the sessions of the first.
            if ready and not (pending and known[0].status == "starting"):
                return ready[0]
            if not pending:
                break
            await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for wait in waits:
            wait.cancel()
    problems = " ".join(c.problem() for c in known or connections if c.status != "ready")
    raise Unavailable(problems or "This needs LSM, and HostedChat.mcp_servers names none.")


async def list_sessions(lsm: Connection) -> list[LogicalSessionJson]:
    answer = await lsm.use(lambda link: link.get(_SESSIONS))
    if answer is None:
        raise Unavailable("This LSM does not list its Logical Sessions. Turn on its web interface.")
    return [_shape(session) for session in answer["data"]["sessions"]]


async def read_session(lsm: Connection, session_id: str) -> LogicalSessionJson:
    answer = await lsm.use(lambda link: link.get(f"{_SESSIONS}/detail", session_id=session_id))
    if answer is None:
        raise _Gone(session_gone(session_id))
    return _shape(answer["data"])


async def start_session(lsm: Connection, label: str, objective: str | None) -> LogicalSessionJson:
    result = await lsm.call("session_manage", {"action": "start", "label": label, "objective": objective})
    if (output := output_of(result, from_lsm=True)).outcome != "ok":
        raise Unavailable(f"LSM did not start a Logical Session: {output.text[:500]}")
    return await read_session(lsm, result["structuredContent"]["data"]["session_id"])


async def open_workspace(lsm: Connection, session_id: str | None) -> WorkspaceJson:
    """What an app host needs to show it. The token stays behind: the app asks for its own."""
    tool = next((tool for tool in lsm.tools if tool.name == "workspace_open"), None)
    if tool is None or tool.resource_uri is None:
        raise Unavailable("This LSM has no Live Workspace. It needs HTTP, not stdio, and its web interface on.")
    arguments = {"session_id": session_id}
    result = await lsm.call(tool.name, arguments)
    if (output := output_of(result)).outcome != "ok":
        if "Unknown logical session" in output.text:
            raise Conflict(session_gone(str(session_id)))
        raise Unavailable(f"LSM did not open the Live Workspace: {output.text[:500]}")
    return {
        "app": {"server": lsm.name, "tool": tool.name, "resource_uri": tool.resource_uri},
        "arguments": arguments,
        "text": output.text,
        "structured": result.get("structuredContent"),
    }


class _Gone(Conflict):
    status = 404


def _shape(session: Json) -> LogicalSessionJson:
    def fields(shape: type, source: Json) -> Any:
        return {name: source.get(name) for name in shape.__annotations__}

    shaped: LogicalSessionJson = fields(LogicalSessionJson, session | {"id": session["session_id"]})
    shaped["progress"] = fields(ProgressJson, session.get("progress") or {})
    shaped["plan"] = session.get("plan") and fields(PlanJson, session["plan"])
    return shaped
