"""Runs a call's code, and meanwhile saves its outputs and shows them in the chat."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from time import monotonic

from ...chat.errors import ChatError
from ...chat.tool import CallProgress
from .documents.model import Edit, SetMetadata, SetOutputs
from .kernels.model import Run
from .kernels.service import Kernel
from .telling import Teller

# In seconds. Each save and each event is kept somewhere, so they grow rarer as a cell goes on.
SHORTEST_PAUSE = 0.3
LONGEST_PAUSE = 15

WAITING = "Waiting for the kernel, which is busy with another cell"


@dataclass
class Runner:
    kernel: Kernel
    teller: Teller
    progress: CallProgress
    unsaved: str = ""  # why the last save failed
    _run: Run = field(default_factory=Run)
    _label: str = ""
    _cell_id: str | None = None
    _pending: dict[str | None, Edit] = field(default_factory=dict)  # by cell; None for the notebook's metadata
    _counts: dict[str, int | None] = field(default_factory=dict)  # of the cells that have run in this call
    _changed: asyncio.Event = field(default_factory=asyncio.Event)
    _told: tuple[str, str] | None = None

    @asynccontextmanager
    async def saving(self) -> AsyncIterator[None]:
        """However it ends, the file then has all that came."""
        if "kernelspec" not in self.teller.notebook.metadata and self.teller.notebook.writable:
            self._pending[None] = SetMetadata(await self.kernel.metadata())
        following = asyncio.create_task(self._follow())
        try:
            yield
        finally:
            following.cancel()
            await unbroken(self._finish(following))

    async def run(
        self, code: str, run: Run, cell_id: str | None, label: str, confirm: Callable[[], Awaitable[None]]
    ) -> None:
        caller = self.teller.caller
        self._run, self._cell_id, self._label = run, cell_id, label
        self._changed.set()
        try:
            await self.kernel.run(
                code,
                run,
                owner=caller.owner,
                cell_id=cell_id,
                beside=caller.holds_kernel,
                confirm=confirm,
                changed=self._changed.set,
            )
        finally:
            self._collect()

    async def _follow(self) -> None:
        began, pause = monotonic(), SHORTEST_PAUSE
        while True:
            await asyncio.sleep(pause)
            await self._changed.wait()
            self._changed.clear()
            start = monotonic()
            self._collect()
            await self._save()
            await self._tell()
            pause = max(SHORTEST_PAUSE, min((start - began) / 30, LONGEST_PAUSE), 4 * (monotonic() - start))

    async def _finish(self, following: asyncio.Task[None]) -> None:
        with suppress(asyncio.CancelledError):
            await following
        await self._save()

    def _collect(self) -> None:
        run = self._run
        for cell_id, outputs in run.elsewhere.items():
            cell = self.teller.notebook.cell(cell_id)
            count = self._counts.get(cell_id, cell.json.get("execution_count") if cell else None)
            self._pending[cell_id] = SetOutputs(cell_id, list(outputs), count)
        if self._cell_id and run.state != "waiting":
            running, self._counts[self._cell_id] = run.state == "running", run.execution_count
            self._pending[self._cell_id] = SetOutputs(self._cell_id, list(run.outputs), run.execution_count, running)

    async def _save(self) -> None:
        """A cell is not stopped for a file that cannot be written: the next save tries again."""
        if not (saving := dict(self._pending)):
            return
        try:
            await self.teller.document.apply(*saving.values())
        except ChatError as error:
            self.unsaved = str(error)
        else:
            self.unsaved = ""
            self._pending = {key: edit for key, edit in self._pending.items() if saving.get(key) is not edit}

    async def _tell(self) -> None:
        message = WAITING if self._run.state == "waiting" else f"Running {self._label}"
        if (news := (message, await self.teller.latest(self._run.outputs))) != self._told:
            self._told = news
            self.progress(news[0], output=news[1])


async def unbroken(work: Awaitable[None]) -> None:
    """Cancelling takes effect only when the work has ended."""
    task = asyncio.ensure_future(work)
    try:
        await asyncio.shield(task)
    except asyncio.CancelledError:
        await task
        raise
