"""Saves the outputs of running code as they come, and shows them in the chat."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic

from ...chat.errors import ChatError
from ...chat.message import Json
from ...chat.tool import CallProgress
from .documents.model import Cell, Edit, SetMetadata, SetOutputs
from .kernels.model import Run
from .tabs.service import Tabs
from .telling import Teller

# In seconds. Each save and each event is kept somewhere, so they grow rarer as a cell goes on.
SHORTEST_PAUSE = 0.3
LONGEST_PAUSE = 15

WAITING = "Waiting for the kernel, which is busy with another cell"


class Follower:
    """One serves all the runs of a call, so that quick cells share a save."""

    def __init__(self, teller: Teller, progress: CallProgress, tabs: Tabs) -> None:
        self._teller, self._progress, self._tabs = teller, progress, tabs
        self._run, self._began = Run(), monotonic()
        self._cell: Cell | None = None
        self._unsaved: dict[Hashable, Edit] = {}  # by what they are for; a later one replaces the one before
        self._cleared: Cell | None = None  # the last whose old outputs have made way for a run's
        self._metadata: Json | None = None
        self._changed = asyncio.Event()
        self._told: tuple[str, str] | None = None

    def start(self, metadata: Json | None) -> None:
        """The first cell that begins also gives the notebook that `metadata`."""
        self._metadata = metadata
        self._task = asyncio.create_task(self._follow())

    @contextmanager
    def watching(self, run: Run, cell: Cell | None) -> Iterator[Callable[[], None]]:
        """Gives what to call when the run has changed."""
        self._run, self._cell, self._began = run, cell, monotonic()
        self._changed.set()
        try:
            yield self._changed.set
        finally:
            self._collect()

    async def finish(self) -> str | None:
        """Why the last save failed, if it did."""
        self._task.cancel()
        with suppress(asyncio.CancelledError):
            await self._task
        return await self._save()

    async def _follow(self) -> None:
        pause = SHORTEST_PAUSE
        while True:
            await asyncio.sleep(pause)
            await self._changed.wait()
            self._changed.clear()
            start = monotonic()
            self._collect()
            if self._tabs.is_saving(self._teller.document):
                self._changed.set()
            else:
                await self._save()
            await self._tell()
            pause = max(SHORTEST_PAUSE, min((start - self._began) / 30, LONGEST_PAUSE), 4 * (monotonic() - start))

    def _collect(self) -> None:
        run, cell = self._run, self._cell
        for cell_id, was in run.elsewhere.items():
            self._unsaved[cell_id, "update"] = SetOutputs(cell_id, was.outputs, was.execution_count, updates=True)
        if cell and run.state != "waiting":
            if self._metadata:
                self._unsaved[None], self._metadata = SetMetadata(self._metadata), None
            self._unsaved[cell.id] = SetOutputs(cell.id, list(run.outputs), run.execution_count, run.state == "running")
            self._cleared = cell
        elif cell and cell is self._cleared:  # the kernel has dropped its code unrun
            self._unsaved[cell.id] = SetOutputs(
                cell.id, cell.json["outputs"], cell.json["execution_count"], restored=True
            )

    async def _save(self) -> str | None:
        """A cell is not stopped for a file that cannot be written: the next save tries again."""
        if saving := dict(self._unsaved):
            try:
                await self._teller.document.apply(*saving.values())
            except ChatError as error:
                return str(error)
            self._unsaved = {key: edit for key, edit in self._unsaved.items() if saving.get(key) is not edit}
        return None

    async def _tell(self) -> None:
        running = f"Running cell {self._teller.number(self._cell)}" if self._cell else "Running scratch code"
        message = WAITING if self._run.state == "waiting" else running
        if (news := (message, await self._teller.latest(self._run.outputs))) != self._told:
            self._told = news
            self._progress(message, output=news[1])
