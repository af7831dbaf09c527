"""What is kept for an outside agent between its requests: what it was shown, and the calls that it has not heard of."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field, replace
from typing import Any

from ...chat.message import Json
from ...chat.tool import CallProgress, ToolOutput
from ...tools.notebook.definitions import executes, writes
from ...tools.notebook.shown import Remembered

MOST_SESSIONS = 32  # of one user, besides those that are at work
# In seconds.
LIFETIME = 24 * 3600  # of a session that makes no call
SIDE_BY_SIDE = 5  # within which two like calls are both meant
LOOK_EVERY = 0.5  # at a running call, for news
LONGEST_SILENCE = 10  # some clients wait only as long as they are told of progress

CANCELLED = "The call was cancelled. Look at the notebook to see what it had done."
REPEATED = (
    "[You made this call before, and had no answer. It was not run again: this is the result of the first. "
    "If you do want it twice, call once more.]\n"
)

Work = Callable[[CallProgress], Coroutine[Any, Any, ToolOutput]]


class OutsideCall:
    """It is a task of the server's, so it goes on when its connection drops."""

    def __init__(self, request_id: object, name: str, arguments: Json, work: Work, now: float) -> None:
        self.request_id, self._asked, self._begun_at = request_id, (name, arguments), now
        self.changes = writes(name, arguments) or executes(name, arguments)
        self._listeners, self._news, self._preface, self._cancelled = 0, "Working", "", False
        self.task = asyncio.create_task(work(self._note))

    def takes_over(self, request_id: object, name: str, arguments: Json, now: float) -> bool:
        """Whether it answers this request too, as a second try of it. A proxy may hide that the first has hung up."""
        lost = not self._listeners or self.request_id in (None, request_id) or now - self._begun_at > SIDE_BY_SIDE
        if not (lost and self.changes and self._asked == (name, arguments)):
            return False
        if self._cancelled and self.task.done() and self.output().outcome == "not_run":
            return False
        self.request_id, self._preface = request_id, REPEATED
        return True

    async def follow(self, report: Callable[[str], Awaitable[None]]) -> None:
        """Until its end."""
        self._listeners += 1
        try:
            told, silence = "", 0.0
            while not (await asyncio.wait([self.task], timeout=LOOK_EVERY))[0]:
                silence += LOOK_EVERY
                if self._news != told or silence >= LONGEST_SILENCE:
                    told, silence = self._news, 0
                    await report(told)
        finally:
            self._listeners -= 1

    def cancel(self) -> None:
        """Clients do that when they tire of waiting, and then discard the answer."""
        self.request_id = None
        if not self._cancelled:  # a second time would cut short the saving of its output
            self._cancelled = True
            self.task.cancel()

    def output(self) -> ToolOutput:
        output = ToolOutput("unknown", CANCELLED) if self.task.cancelled() else self.task.result()
        return replace(output, text=self._preface + output.text)

    def _note(self, message: str, /, output: str | None = None) -> None:
        self._news = f"{message}\n{output}" if output else message


@dataclass
class Session:
    used_at: float = 0
    shown: Remembered = field(default_factory=Remembered)
    _unanswered: list[OutsideCall] = field(default_factory=list)

    @property
    def running(self) -> list[OutsideCall]:
        return [call for call in self._unanswered if not call.task.done()]

    def begin(self, request_id: object, name: str, arguments: Json, work: Work) -> OutsideCall:
        """An agent that got no answer tries again, and is then given the call that it made before."""
        for call in self._unanswered:
            if call.takes_over(request_id, name, arguments, self.used_at):
                return call
        new = OutsideCall(request_id, name, arguments, work, self.used_at)
        # Once it has gone on to change something else, the same words mean a new call.
        kept = [call for call in self._unanswered if not call.task.done() or (call.changes and not new.changes)]
        self._unanswered = [*kept, new]
        return new

    def answer(self, ended: OutsideCall) -> ToolOutput:
        self._unanswered = [call for call in self._unanswered if call is not ended or call.request_id is None]
        return ended.output()

    def cancel(self, request_id: object) -> None:
        for call in self.running:
            if call.request_id == request_id:
                call.cancel()


class Sessions:
    """A name that is not known gets a new one, which has seen nothing. So a client outlives a restart."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._all: dict[tuple[str, str], Session] = {}  # by owner and name; the one used last is last

    def find(self, owner: str, name: str) -> Session | None:
        return self._all.get((owner, name))

    def use(self, owner: str, name: str) -> Session:
        used = self._all.pop((owner, name), None) or Session()
        idle = [key for key, session in self._all.items() if not session.running]
        expired = [key for key in idle if self._now() - self._all[key].used_at > LIFETIME]
        others = [key for key in idle if key[0] == owner]
        for key in {*expired, *others[: 1 - MOST_SESSIONS]}:
            del self._all[key]
        self._all[owner, name], used.used_at = used, self._now()
        return used

    def end(self, owner: str, name: str) -> None:
        """A call that is running goes on, as when a tab is closed."""
        if (session := self.find(owner, name)) and not session.running:
            del self._all[owner, name]

    async def close(self, patience: float) -> None:
        calls = [call for session in self._all.values() for call in session.running]
        for call in calls:
            call.cancel()
        if calls:
            await asyncio.wait([call.task for call in calls], timeout=patience)
