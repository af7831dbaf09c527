"""Keeps one MCP server connected, and knows its status."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING, Literal, TypeVar

from ...chat.errors import ChatError
from ...chat.message import Json
from ...chat.tool import Progress
from .config import Entry
from .failures import McpFailure, NeedsLogin
from .listing import ListedTool

if TYPE_CHECKING:
    from .session import McpSession

ServerStatus = Literal["starting", "ready", "needs_login", "failed"]
T = TypeVar("T")

WAIT_SECONDS = 20.0
SHORT_WAIT_SECONDS = 3.0  # for a server that has failed, or has already kept someone waiting in vain
RETRY_SECONDS = 5.0
RELIST_SECONDS = 60.0
LONGEST_STATUS = 1000  # characters
MAX_LOSSES = 5  # within a minute; after that it reconnects only when asked


@dataclass(repr=False)  # its entry holds secrets
class McpServer:
    """One task owns the session, as the SDK demands. Others start it, and use it side by side while it is ready."""

    name: str
    entry: Entry
    _dial: Callable[["McpServer"], Awaitable[AbstractAsyncContextManager["McpSession"]]]
    _changed: Callable[[], None]
    _log: logging.Logger

    def __post_init__(self) -> None:
        self.status: ServerStatus = "starting"
        self.message = ""
        self.tools: list[ListedTool] = []
        self.product: str | None = None  # what it calls itself, once it has answered
        self.base_url: str | None = None
        self.ticket = secrets.token_urlsafe(24)  # names it where no login can be shown
        self._session: McpSession | None = None
        self._task: asyncio.Task[None] | None = None
        self._listing: asyncio.Task[None] | None = None
        self._settled = asyncio.Event()
        self._dropped = asyncio.Event()
        self._patience = WAIT_SECONDS
        self._ended_at = self._listed_at = -RELIST_SECONDS
        self._stale = self._closed = False

    def start(self, *, at_once: bool = False) -> None:
        """Connects, unless it is at it already or has only just failed."""
        idle = self._task is None or self._task.done()
        if idle and not self._closed and (at_once or monotonic() - self._ended_at > RETRY_SECONDS):
            self._settled.clear()
            self._task = asyncio.create_task(self._keep(), name=f"mcp {self.name}")

    def restart(self) -> None:
        self._patience = WAIT_SECONDS
        self.drop()
        self.start(at_once=True)
        self.report("starting", "Connecting…")

    def drop(self) -> None:
        """Gives up the session; a new one is opened."""
        if self._session is not None:
            self._session = None
            self._settled.clear()
            self._dropped.set()
            self.report("starting", "Reconnecting…")

    def report(self, status: ServerStatus, message: str) -> None:
        message = self._safe(message)[:LONGEST_STATUS]
        if (status, message) != (self.status, self.message):
            self.status, self.message = status, message
            self._changed()

    def relist(self) -> None:
        self._stale = True
        if self._session is not None and (self._listing is None or self._listing.done()):
            self._listing = asyncio.create_task(self._list())

    async def refresh(self, *, steady: bool) -> None:
        """Gets ready, with an up-to-date list of tools. A `steady` list is not asked for each time."""
        if self._session is not None:
            if not (steady or self._session.announces_changes) or monotonic() - self._listed_at > RELIST_SECONDS:
                self.relist()
            if self._listing is not None:
                await asyncio.wait([self._listing], timeout=1)
        await self.ready()

    async def ready(self) -> bool:
        """Waits for the attempt to connect."""
        if self._session is None:
            self.start(at_once=True)
            try:
                await asyncio.wait_for(self._settled.wait(), self._patience)
            except TimeoutError:
                self._patience = SHORT_WAIT_SECONDS
        return self._session is not None

    def problem(self) -> str:
        """Why it cannot be used just now."""
        state = {"starting": "is still starting", "needs_login": "needs a login"}.get(self.status, "is unavailable")
        return f"The MCP server “{self.name}” {state}. {self.message}".strip()

    async def use(self, request: Callable[["McpSession"], Awaitable[T]]) -> T:
        """Makes the request once, over a session that was just seen to work."""
        if self._session is not None:
            await self._drop_if_lost(self._session)
        await self.ready()
        if (session := self._session) is None:
            raise McpFailure(self.problem())
        try:
            return await request(session)
        except McpFailure as failure:
            if failure.lost:
                await self._drop_if_lost(session)
            message = f"The request to the MCP server “{self.name}” failed. {self._safe(str(failure))}"
            raise McpFailure(message, failure.outcome) from None

    async def call(self, tool: str, arguments: Json, progress: Progress = lambda _: None) -> Json:
        return await self.use(lambda session: session.call(tool, arguments, progress, self.entry.timeout))

    async def close(self) -> None:
        self._closed = True
        connected = self._session is not None
        self._session = None
        self._dropped.set()
        if self._task is not None:
            if connected:  # leaving in order ends the session, or the server's process
                await asyncio.wait([self._task], timeout=5)
            self._task.cancel()
            await asyncio.wait([self._task], timeout=5)

    async def _keep(self) -> None:
        losses: list[float] = []
        try:
            while not self._closed:
                try:
                    await self._hold_session()
                except ExceptionGroup as errors:  # the SDK's tasks trip over a session that closes under them
                    self._log.debug("MCP server %s: %r", self.name, errors)
                    self.drop()
                losses = [at for at in losses if monotonic() - at < 60] + [monotonic()]
                if len(losses) > MAX_LOSSES:
                    raise McpFailure("It keeps dropping the connection. Look at its log, then try again.")
        except NeedsLogin as failure:
            self.report("needs_login", str(failure))
        except ChatError as failure:
            if self._safe(str(failure))[:LONGEST_STATUS] != self.message:
                self._log.warning("MCP server %s: %s", self.name, self._safe(str(failure)))
            self.report("failed", str(failure))
        except Exception as error:
            self._log.exception("MCP server %s failed", self.name)
            self.report("failed", f"Connecting failed ({type(error).__name__}). Jupyter's log has the details.")
        finally:
            self._session = None
            self._ended_at = monotonic()
            self._patience = SHORT_WAIT_SECONDS
            self._settled.set()

    async def _hold_session(self) -> None:
        self._dropped.clear()
        async with await self._dial(self) as session:
            try:
                self.tools, faults = await session.list_tools()
            except McpFailure as error:
                failure = error  # raised outside the SDK's task groups, which would wrap it
            else:
                self._session, self.product, self.base_url = session, session.product, session.base_url
                self._listed_at, self._patience = monotonic(), WAIT_SECONDS
                self._settled.set()
                self.report("ready", faults)
                listening = asyncio.create_task(session.hear_changes(self.relist))
                try:
                    await self._dropped.wait()
                finally:
                    listening.cancel()
                    if self._listing is not None:
                        self._listing.cancel()
                return
        raise failure

    async def _list(self) -> None:
        while self._stale and (session := self._session) is not None:
            self._stale = False
            try:
                tools, faults = await session.list_tools()
            except McpFailure as failure:
                if failure.lost:
                    await self._drop_if_lost(session)
                return
            self._listed_at = monotonic()
            if session is self._session:
                self.report("ready", faults)
            if tools != self.tools:
                self.tools = tools
                self._changed()

    async def _drop_if_lost(self, session: "McpSession") -> None:
        """One request's failure proves nothing, and dropping a sound session would cut off everyone's running calls."""
        if session is self._session and await session.is_lost() and session is self._session:
            self.drop()

    def _safe(self, message: str) -> str:
        for secret in self.entry.secrets():
            if len(secret) >= 6:  # shorter values are switches, and hiding them would garble the text
                message = message.replace(secret, "[hidden]")
        return message
