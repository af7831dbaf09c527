"""A user's own server, whose process runs only when it is needed."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING, Protocol, TypeVar

from ...chat.message import Json
from ...chat.tool import Permit, Progress
from .config import Remote
from .failures import McpFailure
from .listing import ListedTool
from .server import McpServer, ServerStatus

if TYPE_CHECKING:
    from .session import McpSession

T = TypeVar("T")

KEPT_PROCESSES = 4  # of one stdio server, however idle they are: what a process holds is lost with it


class Program(Protocol):
    """The program of a managed entry, for one user. It keeps its state on disk, so it can be ended and started."""

    async def running(self, progress: Progress, exited: Callable[[], None], afresh: bool) -> Remote: ...

    async def is_at_work(self, unused_seconds: float) -> bool: ...

    async def rest(self) -> None: ...


class KnownTools:
    """What a program lists when it has just started. That is the same for every user, so one process can tell."""

    def __init__(self) -> None:
        self.product: str | None = None
        self.tools: list[ListedTool] | None = None
        self.learner: McpServer | None = None  # which is being started to find out

    def learn(self, product: str | None, tools: list[ListedTool] | None) -> None:
        """None withdraws the list."""
        self.product, self.tools = product, tools


@dataclass(repr=False)
class StandbyServer(McpServer):
    """Once its tools are known it is `ready` with no process, and the first request starts one."""

    _known: KnownTools
    _idle_seconds: float
    _program: Program | None = None  # None for a stdio server, whose process comes and goes with its session

    def __post_init__(self) -> None:
        super().__post_init__()
        self._needed = False
        self._stirred = asyncio.Event()  # it is needed, or its tools are no longer known
        self._waking = False  # its process is starting, after it was `ready` without one
        self._retired = False  # its session was given up as idle, and its process is to be ended
        self._uses, self._used_at = 0, monotonic()
        self._gets = 0  # under way; they put off its end, but are no use
        self._seen: dict[str, Json | None] = {}  # answers that no use has outdated
        if self._known.tools is not None:
            self.status = "ready"
            self._stand_by()

    @property
    def offers_tools(self) -> bool:
        return self.status == "ready" or self._waking

    @contextmanager
    def in_use(self) -> Iterator[None]:
        self._uses += 1
        self._seen = {}
        try:
            yield
        finally:
            self._uses -= 1
            self._seen, self._used_at = {}, monotonic()

    def start(self, *, at_once: bool = False) -> None:
        if self.status == "ready" and not self._needed:  # another user's process may have taught something since
            if self._known.tools is None:
                self._stir()
            else:
                self._stand_by()
        super().start(at_once=at_once)

    def restart(self) -> None:
        self._need()
        super().restart()

    def report(self, status: ServerStatus, message: str) -> None:
        if status == "failed":
            if self._waking and not self._processes():  # then nobody's would start, so nobody's is `ready`
                self._known.learn(self.product, None)
            self._needed &= self._known.tools is not None  # any one process can find out when it works again
        self._waking &= status == "starting"
        super().report(status, message)

    async def refresh(self, *, steady: bool) -> None:
        self.start(at_once=True)
        if self._needed and not self._waking:
            await super().refresh(steady=steady)
        elif not self.offers_tools:
            await super().ready()

    async def ready(self) -> bool:
        """Its tools were promised, so it waits out a start, however many others start theirs at the same time."""
        self._need()
        if not self._waking:
            return await super().ready()
        await self._settled.wait()
        return self.connected

    async def ask(self, request: Callable[["McpSession"], Awaitable[T]]) -> T:
        with self.in_use():
            return await super().ask(request)

    async def call(self, tool: str, arguments: Json, permit: Permit, progress: Progress = lambda _: None) -> Json:
        with self.in_use():
            return await super().call(tool, arguments, permit, progress)

    async def get(self, path: str, **query: str) -> Json | None:
        """A page that polls neither keeps it running nor starts it again: nothing changes while it has no process."""
        key = repr((path, query))
        if not self._needed and key in self._seen:
            return self._seen[key]

        async def request(session: "McpSession") -> Json | None:
            seen = self._seen  # a use that overlaps the request replaces it
            seen[key] = await session.get(path, **query)
            return seen[key]

        self._gets += 1
        try:
            return await super().ask(request)
        finally:
            self._gets -= 1

    def _need(self) -> None:
        if not self._needed:
            self._needed, self._waking = True, self.status == "ready"
            self._stir()
            self.start(at_once=True)

    def _stir(self) -> None:
        self._settled.clear()
        self._stirred.set()
        self.report("starting", "")

    async def _hold_session(self) -> None:
        while True:
            if self._retired and self._program:
                await self._program.rest()
            self._retired = False
            await self._until_needed()
            if self._known.tools is None:
                self._known.learner = self._known.learner or self
            attending = asyncio.create_task(self._attend())
            try:
                await super()._hold_session()
            finally:
                attending.cancel()
                if self._known.learner is self:
                    self._known.learner = None
            if not self._retired:
                return

    async def _until_needed(self) -> None:
        """One user's process is started to learn the tools. The others watch it, and share its fate."""
        known = self._known
        while not self._needed:
            if known.tools is not None:
                self._stand_by()
                self._stirred.clear()
                await self._stirred.wait()
            elif learner := known.learner:
                self.report("starting", learner.message)
                await asyncio.sleep(0.1)
                if learner is not known.learner and learner.status == "failed" and not self._needed:
                    raise McpFailure(learner.message)
            else:
                self._needed = True

    def _stand_by(self) -> None:
        self.product, self.tools = self._known.product, self._known.tools or []
        self._settled.set()
        if self.status != "ready":
            self.report("ready", "")

    async def _attend(self) -> None:
        """From the start of a session, until it has been idle for long enough."""
        await self._settled.wait()
        self._known.learn(self.product, self.tools)
        idle_since = monotonic()
        while self.connected:
            await asyncio.sleep(max(0.1, idle_since + self._idle_seconds - monotonic()))
            if await self._is_kept() or self._uses:
                idle_since = monotonic()
            elif monotonic() - (idle_since := max(idle_since, self._used_at)) < self._idle_seconds:
                continue
            elif self.connected and not self._gets:
                # In one step with the last look, so a request either holds this process or waits for the next.
                self._session, self._needed, self._retired = None, False, True
                self._dropped.set()

    async def _is_kept(self) -> bool:
        if self._program is None:
            return self._processes() <= KEPT_PROCESSES
        return await self._program.is_at_work(monotonic() - self._used_at)

    def _processes(self) -> int:
        return sum(peer.connected for peer in self._peers)

    def _may_be_busy(self) -> bool:
        """Others' calls run in other processes."""
        return self._session is not None and self._session.may_be_busy
