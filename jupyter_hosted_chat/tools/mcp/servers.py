"""The configured MCP servers, as a source of tools."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from functools import partial
from hmac import compare_digest
from importlib import import_module
from typing import TYPE_CHECKING

from ...chat.errors import Missing
from ...chat.lanes import in_thread
from ...chat.policy import Site
from ...chat.tool import Progress, Tool, TurnScope
from ...store.database import Database
from ...store.vault import Vault
from .config import Broken, Managed, Remote, parse_entries
from .failures import McpFailure
from .server import McpServer
from .toolset import Toolset

if TYPE_CHECKING:
    from .session import McpSession
    from .sign_in import SignIn


@dataclass
class McpServers:
    """Nothing is started, and the SDK is not imported, until a server is asked for."""

    site: Site
    launch: Callable[[Progress, Callable[[], None], bool], Awaitable[Remote]]  # runs the program of a managed entry
    toolset: Callable[[McpServer, str | None], Toolset]
    database: Database
    vault: Vault
    changed: Callable[[str | None], None]  # is told whose servers they are, or None for everybody's
    log: logging.Logger

    def __post_init__(self) -> None:
        self._entries = parse_entries(self.site.mcp_servers)
        self._servers: dict[str, dict[str | None, McpServer]] = {name: {} for name in self._entries}  # then by user
        self._sign_in: SignIn | None = None

    async def tools(self, scope: TurnScope) -> list[Tool]:
        wanted = [self.get(scope.owner, name) for name in self._entries if name not in scope.settings.disabled_servers]
        if scope.wait:
            await asyncio.gather(*(server.refresh(steady=self.toolset(server, None).steady) for server in wanted))
        tools = []
        for server in wanted:
            if server.status == "ready":
                tools += self.toolset(server, scope.settings.session_id).tools()
            elif scope.wait:
                scope.warn(f"{server.problem()} This reply goes on without its tools.")
        return tools

    def started(self, owner: str) -> list[McpServer]:
        servers = [self.get(owner, name) for name in self._entries]
        for server in servers:
            server.start()
            server.look_in()
        return servers

    def get(self, owner: str, name: str) -> McpServer:
        """The user's own where people sign in, and otherwise the one that everybody shares."""
        if (entry := self._entries.get(name)) is None:
            raise Missing("MCP server")
        user = owner if isinstance(entry, Remote) and entry.personal else None
        if user not in (peers := self._servers[name]):
            dial, changed = partial(self._dial, user), partial(self.changed, user)
            peers[user] = McpServer(name, entry, dial, changed, self.log, peers.values())
        return peers[user]

    def with_ticket(self, ticket: str) -> McpServer | None:
        return next((s for s in self._all() if compare_digest(s.ticket.encode(), ticket.encode())), None)

    async def sign_in(self) -> "SignIn":
        module = await in_thread(import_module, ".sign_in", __package__)
        self._sign_in = self._sign_in or module.SignIn(self.database, self.vault)
        return self._sign_in

    async def close(self) -> None:
        await asyncio.gather(*(server.close() for server in self._all()))

    def _all(self) -> list[McpServer]:
        return [server for peers in self._servers.values() for server in peers.values()]

    async def _dial(self, user: str | None, server: McpServer) -> AbstractAsyncContextManager["McpSession"]:
        entry, managed = server.entry, isinstance(server.entry, Managed)
        if isinstance(entry, Broken):
            raise McpFailure(entry.problem)
        if isinstance(entry, Managed):
            entry = await self.launch(partial(server.report, "starting"), server.drop, server.suspect)
        await in_thread(import_module, ".session", __package__)
        from .session import open_session

        auth = (await self.sign_in()).auth(user, entry) if user is not None and isinstance(entry, Remote) else None
        return open_session(entry, cwd=self.site.root_dir, auth=auth, changed=server.relist, managed=managed)
