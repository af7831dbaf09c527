"""An LSM that several people use has one audit log and one list of jobs. A model gets only its user's part of it."""

import re
from collections import defaultdict
from dataclasses import replace

from ...chat.message import Json
from ...chat.policy import SOLE_OWNER, Site
from ...chat.private import PrivatePath
from ...chat.tool import Permit, Progress, Refused, Tool
from ...store.guard import Guard
from ..mcp.config import Command, Remote
from ..mcp.listing import ListedTool
from ..mcp.server import McpServer
from ..mcp.toolset import Toolset
from .toolset import LsmToolset, is_lsm

NO_AUDIT = "Other people use this LSM too, so its audit log is given to no model."
ANOTHERS = "That belongs to another user of this LSM, so this call was not sent."

_Handle = tuple[str, str, str]  # a machine, `job_id` or `session_id`, and its value
_Starters = dict[_Handle, str | None]

_FIELDS = ("job_id", "session_id")
_USES_HANDLES = ("job_", "shell_", "browser_")  # elsewhere `session_id` means the Logical Session
_STARTS = ("run_shell", "run_python", "job_start", "job_retry", "shell_start", "browser_session")
_LISTS = {
    "job_list": ("jobs", "job_id"),
    "shell_list": ("sessions", "session_id"),
    "browser_session": ("sessions", "session_id"),
}
_ITS_STATE = re.compile(r"(^|[\\/])(\.local-shell-mcp|audit\.jsonl)($|[\\/])", re.IGNORECASE)


def is_shared(server: McpServer) -> bool:
    """Who else uses one at a URL cannot be known. All the processes of one command have the same state directory."""
    return isinstance(server.entry, Remote) or (isinstance(server.entry, Command) and server.user != SOLE_OWNER)


class Toolsets:
    """Gives a server the toolset that fits it."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._starters: dict[str, _Starters] = defaultdict(dict)  # by the server's name

    def __call__(self, server: McpServer, session_id: str | None) -> Toolset:
        if not is_lsm(server):
            return Toolset(self._site, server, session_id)
        if is_shared(server):
            return SharedLsmToolset(self._site, server, session_id, self._starters[server.name])
        return LsmToolset(self._site, server, session_id)


class SharedLsmToolset(LsmToolset):
    """A job, terminal or browser is its starter's. One whose starter is not known is read only with an approval."""

    def __init__(self, site: Site, server: McpServer, session_id: str | None, starters: _Starters) -> None:
        super().__init__(site, server, session_id)
        self._starters = starters

    def tools(self) -> list[Tool]:
        return [tool for tool in super().tools() if not _is_audit(tool.name)]

    def tool(self, listed: ListedTool) -> Tool:
        tool = super().tool(listed)
        if _is_audit(listed.name):
            return replace(tool, refusal=lambda _: NO_AUDIT)

        def needs_approval(arguments: Json) -> bool:
            unknown = any(self._starters.get(handle) is None for handle in _named(listed.name, arguments))
            return unknown or listed.name == "link_list" or tool.needs_approval(arguments)

        return replace(tool, needs_approval=needs_approval)

    async def call(
        self, listed: ListedTool, arguments: Json, permit: Permit, progress: Progress = lambda _: None
    ) -> Json:
        result = await super().call(listed, arguments, permit, progress)
        structured = result.get("structuredContent") or {}
        if not isinstance(data := structured.get("data"), dict):
            return result
        if listed.name in _STARTS and arguments.get("action", "start") == "start":
            self._starters.update(dict.fromkeys(_handles(arguments, data), self.server.user))
        key, field = _LISTS.get(listed.name, ("", ""))
        if key not in data:
            return result
        rows = [self._row(row, field, arguments) for row in data[key]]
        data = {key: [row for row in rows if row], "truncated": data.get("truncated", False)}
        return {**result, "content": [], "structuredContent": {**structured, "data": data}}

    def _row(self, row: Json, field: str, arguments: Json) -> Json | None:
        starter = self._starters.get((_machine(arguments), field, str(row.get(field))))
        if starter is None:
            return {name: row[name] for name in (field, "status") if name in row}
        return row if starter == self.server.user else None

    def _private(self, guard: Guard, listed: ListedTool, arguments: Json) -> list[PrivatePath]:
        if any(self._starters.get(one) not in (None, self.server.user) for one in _named(listed.name, arguments)):
            raise Refused(ANOTHERS)
        paths = arguments.get("path") or arguments.get("cwd")
        named = paths if isinstance(paths, list) else [paths]
        if listed.name.startswith("file_") and any(_ITS_STATE.search(str(path)) for path in named):
            raise Refused(NO_AUDIT)
        return super()._private(guard, listed, arguments)


def _is_audit(name: str) -> bool:
    return name.startswith("audit_")


def _named(tool: str, arguments: Json) -> list[_Handle]:
    return _handles(arguments, arguments) if tool.startswith(_USES_HANDLES) else []


def _handles(arguments: Json, source: Json) -> list[_Handle]:
    return [(_machine(arguments), field, str(source[field])) for field in _FIELDS if source.get(field) is not None]


def _machine(arguments: Json) -> str:
    return str(arguments.get("machine") or "")
