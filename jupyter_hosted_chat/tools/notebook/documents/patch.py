"""Turns a shared document into the notebook that some edits make of it, and touches nothing else."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from pycrdt import Decoder, Map, Text

from ....chat.message import Json
from .format import joined
from .mirror import Snapshot
from .model import Cell, Notebook
from .splices import NewOutputs, Splice, new_outputs, splices

# Beside the notebook in its document, by the id that tabs know a cell by. For `sync/SharedView.ts`; not saved.
RUNNING = "hosted-chat:running"  # the cells that we have marked `[*]`
CHANGED = "hosted-chat:changed"  # the cell that our last change was to, which tabs scroll to
REMOVED = "hosted-chat:removed"  # how far the room had heard each tab when we took a cell out


@dataclass
class Update:
    """Of a cell that stays."""

    source: list[Splice]
    metadata: Json  # only what differs
    outputs: NewOutputs | None
    execution_count: int | None


class Patch:
    """It is worked out in a thread, and written on the event loop."""

    def __init__(
        self, snapshot: Snapshot, before: Notebook, after: Notebook, moved: Collection[str], trusted: Collection[str]
    ) -> None:
        self.snapshot, self.after = snapshot, after
        self._metadata = _differing(before.metadata, after.metadata)
        places = {cell.id: place for place, cell in enumerate(before.cells)}
        self._removed, self._inserted = set(places.values()), dict[int, Json]()
        self._changed: str | None = None
        self.updates: dict[int, Update] = {}  # by the cell's place before
        for place, cell in enumerate(after.cells):
            at, is_trusted = places.get(cell.id), cell.id in trusted
            if at is None:
                self._inserted[place], self._changed = _shared(cell, cell.id, is_trusted), cell.id
                continue
            old, copy = before.cells[at], snapshot.cells[at]
            if cell is not old or cell.id in moved:
                self._changed = copy.key
            # Yjs cannot move anything. And a tab goes on trusting a cell, whatever outputs an undo puts into it.
            if cell.id in moved or (copy.trusted and not is_trusted):
                self._inserted[place] = _shared(cell, copy.key, is_trusted)
                continue
            self._removed.remove(at)
            gains_trust = cell.type == "code" and is_trusted and not copy.trusted
            # A room that opens and finds other marks than a signed file gets makes all cells without ids anew.
            if cell is not old or (gains_trust and len(trusted) == len(after.cells)):
                self.updates[at] = _update(old, cell, gains_trust)

    @property
    def places(self) -> list[int]:
        """Of the cells that must not have changed since the snapshot."""
        return [*self._removed, *self.updates]

    def write(self, document: Any) -> None:
        cells, heard = document.ycells, _heard(document.ydoc) if self._removed else {}
        with document.ydoc.transaction():
            for place, update in self.updates.items():
                _write_update(cells[place], update)
            for place in sorted(self._removed, reverse=True):
                document.ydoc.get(REMOVED, type=Map)[self.snapshot.cells[place].key] = heard
                del cells[place]
            for place, cell in self._inserted.items():
                cells.insert(place, document.create_ycell(cell))
            if self._changed or self._removed:
                document.ydoc.get(CHANGED, type=Map)["cell"] = self._changed
            if self._metadata:
                document._ymeta["metadata"].update(self._metadata)


def mark_running(document: Any, keys: Collection[str]) -> None:
    """Those cells get `[*]`, and no other keeps one from us."""
    marks = document.ydoc.get(RUNNING, type=Map)
    if not (concerned := {*keys, *marks}):
        return
    with document.ydoc.transaction():
        for cell in document.ycells:
            key = cell.get("id")
            if key in concerned and cell.get("execution_state") != (state := "running" if key in keys else "idle"):
                cell["execution_state"] = state
        for key in concerned:
            if key not in keys:
                del marks[key]
            elif key not in marks:
                marks[key] = True


def _shared(cell: Cell, key: str, trusted: bool) -> Json:
    marked = {"metadata": {**cell.json["metadata"], "trusted": trusted}} if cell.type == "code" else {}
    return {**joined(cell.json), **marked, "id": key}


def _differing(old: Json, new: Json) -> Json:
    return {key: value for key, value in new.items() if old.get(key) != value}


def _update(old: Cell, new: Cell, gains_trust: bool) -> Update:
    metadata, outputs = _differing(old.json["metadata"], new.json["metadata"]), None
    if gains_trust:
        metadata["trusted"] = True
    if new.type == "code":
        outputs = new_outputs(old.json["outputs"], joined(new.json)["outputs"])
    return Update(splices(old.source, new.source), metadata, outputs, new.json.get("execution_count"))


def _write_update(cell: Any, update: Update) -> None:
    for splice in update.source:
        _splice(cell["source"], splice)
    cell["metadata"].update(update.metadata)
    if cell["cell_type"] == "code" and cell.get("execution_count") != update.execution_count:
        cell["execution_count"] = update.execution_count
    if change := update.outputs:
        outputs = cell["outputs"]
        del outputs[change.kept :]
        if change.ending:
            _splice(outputs[change.kept - 1]["text"], change.ending)
        for output in change.added:
            is_stream = output["output_type"] == "stream"
            outputs.append(Map({**output, "text": Text(output["text"])} if is_stream else dict(output)))


def _splice(text: Any, splice: Splice) -> None:
    del text[splice.start : splice.stop]
    text.insert(splice.start, splice.text)


def _heard(ydoc: Any) -> dict[str, int]:
    """Its state vector: the clock of each client."""
    state = Decoder(ydoc.get_state())
    return {str(state.read_var_uint()): state.read_var_uint() for _ in range(state.read_var_uint())}
