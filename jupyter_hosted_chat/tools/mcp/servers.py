"""The configured MCP servers, as a source of tools."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from hmac import compare_digest
from importlib import import_module
from typing import TYPE_CHECKING, Protocol

from ...chat.errors import Invalid, Missing
from ...chat.policy import Site
from ...chat.tool import Progress, Tool, TurnScope
from ...store.database import Database
from ...store.vault import Vault
from .config import Entry, Managed, Remote, parse_entries
from .failures import McpFailure
from .server import McpServer
from .toolset import Toolset

if TYPE_CHECKING:
    from .session import McpSession
    from .sign_in import SignIn

CONNECT_SECONDS = 90  # `npx` and `uvx` download a server before they run it


class ManagedProgram(Protocol):
    """What the entry `{"managed": True}` stands for."""

    async def running(self, progress: Progress, exited: Callable[[], None]) -> Remote: ...

    async def close(self) -> None: ...


@dataclass
class McpServers:
    """Nothing is started, and the SDK is not imported, until a server is asked for."""

    site: Site
    managed: ManagedProgram
    toolset: Callable[[McpServer, str | None], Toolset]
    database: Database
    vault: Vault
    changed: Callable[[str | None], None]  # is told whose servers they are, or None for everybody's
    log: logging.Logger

    def __post_init__(self) -> None:
        self._entries = parse_entries(self.site.mcp_servers)
        self._servers: dict[tuple[str, str | None], McpServer] = {}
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
        return servers

    def get(self, owner: str, name: str) -> McpServer:
        """The user's own where people sign in, and otherwise the one that everybody shares."""
        if (entry := self._entries.get(name)) is None:
            raise Missing("MCP server")
        user = owner if isinstance(entry, Remote) and entry.personal else None
        if (name, user) not in self._servers:
            valid, dial = None if isinstance(entry, Invalid) else entry, partial(self._dial, entry, user)
            self._servers[name, user] = McpServer(name, valid, dial, partial(self.changed, user), self.log)
        return self._servers[name, user]

    def with_ticket(self, ticket: str) -> McpServer | None:
        return next((s for s in self._servers.values() if compare_digest(s.ticket.encode(), ticket.encode())), None)

    async def sign_in(self) -> "SignIn":
        module = await asyncio.to_thread(import_module, ".sign_in", __package__)
        self._sign_in = self._sign_in or module.SignIn(self.database, self.vault)
        return self._sign_in

    async def close(self) -> None:
        await asyncio.gather(*(server.close() for server in self._servers.values()))
        await self.managed.close()

    @asynccontextmanager
    async def _dial(self, entry: Entry | Invalid, user: str | None, server: McpServer) -> AsyncIterator["McpSession"]:
        if isinstance(entry, Invalid):
            raise McpFailure(str(entry))
        managed = isinstance(entry, Managed)
        if isinstance(entry, Managed):
            entry = await self.managed.running(partial(server.report, "starting"), exited=server.drop)
        module = await asyncio.to_thread(import_module, ".session", __package__)
        auth = (await self.sign_in()).auth(user, entry) if user is not None and isinstance(entry, Remote) else None
        opening = module.open_session(entry, cwd=self.site.root_dir, auth=auth, changed=server.relist, managed=managed)
        async with AsyncExitStack() as stack:
            try:
                async with asyncio.timeout(CONNECT_SECONDS):
                    session = await stack.enter_async_context(opening)
            except TimeoutError:
                raise McpFailure(f"It did not answer within {CONNECT_SECONDS} s. Is it an MCP server?") from None
            yield session
