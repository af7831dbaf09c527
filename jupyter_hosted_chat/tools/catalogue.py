"""Gather the tools that a turn may use."""

import asyncio
import logging
from dataclasses import dataclass

import httpx

from ..chat.message import Json
from ..chat.policy import Policy, Site
from ..chat.tokens import head, result_size
from ..chat.tool import Progress, Tool, ToolOutput, ToolSource, TurnScope
from ..store.changes import Changes
from ..store.database import Database
from ..store.vault import Unreadable, Vault
from .notebook import NotebookTools
from .notebook_relay import NotebookRelay
from .offer import Offer
from .servers import McpServers
from .web import WebTools


class Catalogue:
    def __init__(
        self,
        site: Site,
        policy: Policy,
        database: Database,
        vault: Vault,
        changes: Changes,
        public: httpx.AsyncClient,
        trusted: httpx.AsyncClient,
        log: logging.Logger,
    ) -> None:
        self._policy = policy
        self.mcp = McpServers(
            site.mcp_servers,
            root_dir=site.root_dir,
            state_dir=site.state_dir,
            lsm_executable=site.lsm_executable,
            vault=_SignIns(database, vault),
            changed=lambda owner: changes.changed(owner, "mcp-servers"),
            log=log,
        )
        self._sources: list[ToolSource] = [
            NotebookTools(NotebookRelay(database, changes.changed)),
            WebTools(policy.searxng_url, public, trusted),
            self.mcp,
        ]

    async def offer(self, scope: TurnScope, *, may_execute: bool = True) -> Offer:
        if not scope.profile.takes_tools or not may_execute:
            return Offer([])
        found = await asyncio.gather(*(source.tools(scope) for source in self._sources))
        tools = [tool for tools in found for tool in tools if self._policy.allows_tool(tool.key)]
        tools = [tool for tool in tools if tool.key not in scope.settings.disabled_tools]
        return Offer([*tools, _read_result(scope)] if tools else [])

    def workspace_url(self, ticket: str) -> str | None:
        return self.mcp.workspace_url(ticket)

    async def close(self) -> None:
        await self.mcp.close()


def _read_result(scope: TurnScope) -> Tool:
    size = result_size(scope.settings.budget_for(scope.profile.context_window)) - 40  # so that it is not clipped itself

    async def run(arguments: Json, progress: Progress) -> ToolOutput:
        results = (
            part for message in reversed(scope.history) for part in message.parts if part["type"] == "tool_result"
        )
        text = next((part["text"] for part in results if part["call_id"] == arguments.get("call_id")), None)
        offset = str(arguments.get("offset") or 0)
        if text is None:
            return ToolOutput("error", "No result with that call_id is in view.")
        if not offset.isdecimal() or len(offset) > 12 or int(offset) >= len(text):
            return ToolOutput("error", f"The offset must be a whole number below {len(text)}.")
        piece = head(text[int(offset) :], size)
        return ToolOutput("ok", f"{piece}\n[Characters {offset} to {int(offset) + len(piece)} of {len(text)}.]")

    parameters = {
        "type": "object",
        "properties": {"call_id": {"type": "string"}, "offset": {"type": "integer"}},
        "required": ["call_id", "offset"],
    }
    description = "Read more of a tool result that was clipped."
    return Tool("chat", "read_result", description, parameters, run, lambda arguments: False, core=True)


@dataclass(frozen=True)
class _SignIns:
    """Users' tokens for MCP servers."""

    database: Database
    vault: Vault

    async def read(self, owner: str, name: str) -> str | None:
        try:
            return await self.database.read(self.vault.read, owner, f"mcp {name}")
        except Unreadable:
            return None  # the user signs in again

    async def write(self, owner: str, name: str, value: str | None) -> None:
        await self.database.write(self.vault.write, owner, f"mcp {name}", value)
