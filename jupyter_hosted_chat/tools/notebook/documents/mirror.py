"""A copy of a shared document in plain Python. Only the event loop may read the document, so each cell is read once."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cached_property
from time import monotonic
from typing import Any

from ....chat.message import Json

STEP = 0.005  # seconds of copying at a time


@dataclass(eq=False)
class Copy:
    """Of one cell, at one time."""

    shared: Json

    @property
    def key(self) -> str:
        """The id that tabs know it by. In a notebook from before cell ids, the room has made it up."""
        return str(self.shared.get("id"))

    @property
    def trusted(self) -> bool:
        return bool(self.shared["metadata"].get("trusted"))

    @cached_property
    def with_id(self) -> Json:
        cell = {key: plain(value) for key, value in self.shared.items() if key != "execution_state"}
        cell["metadata"].pop("trusted", None)
        if not cell.get("attachments"):
            cell.pop("attachments", None)
        return cell

    @cached_property
    def without_id(self) -> Json:
        return {key: value for key, value in self.with_id.items() if key != "id"}


@dataclass(eq=False)
class _Slot:
    copy: Copy | None = None  # None once its cell has changed


@dataclass(frozen=True)
class Snapshot:
    """The cells in their order at one time. What is typed while they are copied may be missing."""

    cells: list[Copy]
    meta: Json  # the notebook's metadata and format
    slots: list[_Slot]
    changes: int


class Mirror:
    def __init__(self, document: Any, lock: asyncio.Lock) -> None:
        self._lock = lock  # the room's: held while it is halfway through a load, and then a change sets off no save
        self.changes = 0  # how many were not ours
        self._cells, self._meta = document.ycells, document._ymeta
        self._slots = [_Slot() for _ in range(len(self._cells))]  # another list for each change of the order
        self._observing = self._cells.observe_deep(self._note_cells), self._meta.observe_deep(self._note_meta)

    async def snapshot(self) -> Snapshot:
        slots, copies = None, list[Copy]()
        while True:
            async with self._lock:
                if slots is not self._slots:
                    slots, copies, changes = self._slots, [], self.changes
                pause = monotonic() + STEP
                for slot in slots[len(copies) :]:
                    slot.copy = slot.copy or Copy(self._cells[len(copies)].to_py())
                    copies.append(slot.copy)
                    if monotonic() > pause:
                        break
                if len(copies) == len(slots):
                    return Snapshot(copies, self._meta.to_py(), slots, changes)
            await asyncio.sleep(0.001)

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[None]:
        """For our own changes, with no waiting between them."""
        async with self._lock:
            changes = self.changes
            yield
            self.changes = changes

    def still_has(self, snapshot: Snapshot, places: list[int]) -> bool:
        """Whether the order of the cells, and those cells, are as they were."""
        return snapshot.slots is self._slots and all(self._slots[at].copy is snapshot.cells[at] for at in places)

    def close(self) -> None:
        for part, subscription in zip((self._cells, self._meta), self._observing, strict=True):
            part.unobserve(subscription)

    def _note_meta(self) -> None:
        self.changes += 1

    def _note_cells(self, events: list[Any]) -> None:
        self.changes += 1
        for event in sorted(events, key=lambda event: len(event.path)):  # a path counts in the new order
            if event.path:
                self._slots[event.path[0]].copy = None
                continue
            slots, at = list(self._slots), 0
            for step in event.delta:
                new = [_Slot() for _ in step.get("insert", ())]
                slots[at : at + step.get("delete", 0)] = new
                at += len(new) + step.get("retain", 0)
            self._slots = slots


def plain(value: Any) -> Any:
    """Yjs has one kind of number. A whole one is taken for an integer, as the room does when it saves.

    An integer that JavaScript cannot hold is rounded, since pycrdt would fail halfway through a change.
    """
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    if type(value) not in (int, float):
        return value
    return int(value) if abs(value) < 2**53 and value % 1 == 0 else float(str(value))
