"""A notebook whose truth is the document in a room of jupyter-collaboration, without which this cannot be imported."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from ....chat.errors import ChatError
from ....chat.heavy import heavy
from . import ids
from .file import NotebookFile, edited
from .format import FIRST_WITH_IDS
from .mirror import Snapshot, plain
from .model import Cell, Edit, Insert, Move, Notebook, SetOutputs
from .patch import Patch, mark_running
from .rooms import Room
from .storage import Overtaken, Stored


@dataclass(frozen=True)
class _Plan:
    patch: Patch
    stored: Stored  # what the file is to hold
    running: set[int]  # the places of the cells that get outputs and will get more


class SharedNotebook:
    """Whoever calls it has entered the room, and holds the lock of its path. Tabs go on typing meanwhile."""

    def __init__(self, room: Room, file: NotebookFile) -> None:
        self._room, self._file = room, file

    async def read(self, path: str) -> Notebook:
        writable = await self._is_writable(path)
        return (await heavy(_stored, await self._room.mirror.snapshot(), writable)).notebook

    async def apply(self, path: str, edits: Sequence[Edit]) -> None:
        """The file comes first, since a change that tabs have seen cannot be taken back if the disk is full."""
        writable = await self._is_writable(path)
        edits = await heavy(lambda: [_plain(edit) for edit in edits])
        plan = await self._plan(path, edits, writable)
        if not writable:  # so the edits change nothing
            return
        await self._save(path, plan)
        try:
            while not await self._write(plan):
                plan = await self._plan(path, edits, writable)
        except ChatError:  # someone has typed in that cell during the save
            await self._save(path, await self._plan(path, (), writable))
            raise
        finally:
            await self._room.settle(self._file.version)

    async def mark(self, running: Collection[str]) -> None:
        """Gives those cells `[*]`, and takes it from any other that has it from us, also from before a kill."""
        keys = set[str]()
        if running:
            snapshot = await self._room.mirror.snapshot()
            cells = (await heavy(_stored, snapshot, False)).notebook.cells
            keys = {copy.key for copy, cell in zip(snapshot.cells, cells, strict=True) if cell.id in running}
        async with self._room.mirror.writing():
            mark_running(self._room.document, keys)

    async def _is_writable(self, path: str) -> bool:
        """It raises what reading the file raises."""
        writable = (await self._file.read(path)).writable
        if not await self._room.knows_file(path):
            raise Overtaken
        return writable

    async def _plan(self, path: str, edits: Sequence[Edit], writable: bool) -> _Plan:
        snapshot = await self._room.mirror.snapshot()
        old = await heavy(_stored, snapshot, writable)
        before, after = old.notebook, await heavy(edited, path, old, edits)
        marked = {cell.id for copy, cell in zip(snapshot.cells, before.cells, strict=True) if copy.trusted}
        trusted = await self._file.trust.cells_after(before, marked, edits, after)
        patch = await heavy(Patch, snapshot, before, after, _placed(before, edits, after), trusted)
        running = {edit.cell_id for edit in edits if isinstance(edit, SetOutputs) and edit.running}
        places = {place for place, cell in enumerate(before.cells) if cell.id in running}
        return _Plan(patch, Stored(after, old.minor, None, len(trusted) == len(after.cells)), places)

    async def _save(self, path: str, plan: _Plan) -> None:
        await self._file.replace(path, plan.stored)
        await self._room.note_save(path, plan.patch.snapshot)

    async def _write(self, plan: _Plan) -> bool:
        """False if the cells that it is for have changed."""
        mirror, patch = self._room.mirror, plan.patch
        async with mirror.writing():
            if not mirror.still_has(patch.snapshot, patch.places):
                return False
            for place in plan.running & patch.updates.keys():
                update = patch.updates[place]
                if update.outputs and not self._room.allowance.covers(update.outputs.resent):
                    update.outputs = None
            patch.write(self._room.document)
            return True


def _stored(snapshot: Snapshot, writable: bool) -> Stored:
    meta = plain(snapshot.meta)
    has_ids = meta["nbformat_minor"] >= FIRST_WITH_IDS
    cells = ids.identified([copy.with_id if has_ids else copy.without_id for copy in snapshot.cells], has_ids)
    return Stored(Notebook(cells, meta.get("metadata", {}), writable, has_ids), meta["nbformat_minor"], None)


def _plain(edit: Edit) -> Edit:
    if isinstance(edit, Insert):
        return replace(edit, cell=Cell(edit.cell.id, plain(edit.cell.json)))
    return replace(edit, outputs=plain(edit.outputs)) if isinstance(edit, SetOutputs) else edit


def _placed(before: Notebook, edits: Sequence[Edit], after: Notebook) -> set[str]:
    """The cells that are put somewhere anew."""
    is_reordered = [cell.id for cell in before.cells] != [cell.id for cell in after.cells]
    moved = {edit.cell_id for edit in edits if isinstance(edit, Move) and is_reordered}
    return moved | {edit.cell.id for edit in edits if isinstance(edit, Insert)}
