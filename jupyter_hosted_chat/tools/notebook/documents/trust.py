"""Says whether a notebook may be signed: only if each output that could run a script is one that its user has made."""

from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any, TypeVar

from nbformat.sign import SQLiteSignatureStore

from ....chat.heavy import heavy
from ....chat.lanes import in_thread
from ....chat.message import Json
from . import piecemeal
from .model import Cell, Delete, Edit, Insert, Notebook, Rewrite, SetOutputs

T = TypeVar("T")
_Vouched = dict[str, list[Json]]  # outputs, by cell


class Signatures:
    """Jupyter's notary, with its hashing and its commits off the event loop."""

    def __init__(self, notary: Any) -> None:
        self._notary = notary

    async def has(self, content: Json) -> bool:
        digest = await heavy(self._digest, content)
        return bool(await self._in_store(lambda store: store.check_signature(digest, self._notary.algorithm)))

    async def add(self, content: Json) -> None:
        digest = await heavy(self._digest, content)
        await self._in_store(lambda store: store.store_signature(digest, self._notary.algorithm))

    def _digest(self, content: Json) -> str:
        return str(self._notary.compute_signature(piecemeal.copied(content, stepwise=True)))

    async def _in_store(self, use: Callable[[Any], T]) -> T:
        store = self._notary.store
        if type(store) is not SQLiteSignatureStore or store.db_file == ":memory:":
            return use(store)

        def connected() -> T:
            with closing(self._notary.store_factory()) as own:  # the notary's connection is bound to its thread
                return use(own)

        return await in_thread(connected)


class Trust:
    """Of one notebook. As in JupyterLab, an untrusted one becomes trusted once all its rich outputs are made anew."""

    def __init__(self, signatures: Signatures) -> None:
        self._signatures = signatures
        self._vouched: _Vouched = {}  # while the notebook as a whole is not trusted

    async def after(self, before: Notebook, was_trusted: bool, edits: Sequence[Edit], after: Notebook) -> bool:
        vouched = {cell.id: _outputs(cell) for cell in before.cells} if was_trusted else self._vouched
        trusted = len(await self._safe(before, edits, after, vouched)) == len(after.cells)
        self._vouched = {} if trusted else vouched
        return trusted

    async def cells_after(self, before: Notebook, marked: set[str], edits: Sequence[Edit], after: Notebook) -> set[str]:
        """For a shared document, where each trusted cell is marked."""
        vouched = {cell.id: _outputs(cell) for cell in before.cells if cell.id in marked}
        return await self._safe(before, edits, after, vouched)

    async def _safe(self, before: Notebook, edits: Sequence[Edit], after: Notebook, vouched: _Vouched) -> set[str]:
        old, new = ({cell.id: cell for cell in notebook.cells} for notebook in (before, after))
        for edit in edits:
            # Undo brings a cell's outputs back, perhaps after a restart, and they are to be as trusted as they were.
            if isinstance(edit, Delete | Rewrite):
                if (cell := old.get(edit.cell_id)) and _is_rich(cell) and _is_safe(cell, vouched):
                    await self._signatures.add(_alone(cell))
            elif isinstance(edit, Insert | SetOutputs):
                cell = new.get(edit.cell.id if isinstance(edit, Insert) else edit.cell_id)
                if cell and _is_rich(cell) and await self._is_own(edit, cell, old.get(cell.id), vouched):
                    vouched[cell.id] = _outputs(cell)
        return await heavy(lambda: {cell.id for cell in after.cells if _is_safe(cell, vouched)})

    def safe_cells(self, notebook: Notebook) -> set[str]:
        return {cell.id for cell in notebook.cells if _is_safe(cell, self._vouched)}

    async def _is_own(self, edit: Insert | SetOutputs, cell: Cell, old: Cell | None, vouched: _Vouched) -> bool:
        if isinstance(edit, Insert) or edit.restored:
            return await self._signatures.has(_alone(cell))
        if cell.json["execution_count"] != edit.execution_count:  # it was passed over
            return False
        # A run that adds to what a cell had must not vouch for that.
        return not old or _is_safe(old, vouched) or set(map(id, _outputs(old))).isdisjoint(map(id, edit.outputs))


def _outputs(cell: Cell) -> list[Json]:
    return cell.json["outputs"] if cell.type == "code" else []


def _is_rich(cell: Cell) -> bool:
    return any(output["output_type"] in ("execute_result", "display_data") for output in _outputs(cell))


def _is_safe(cell: Cell, vouched: _Vouched) -> bool:
    return vouched.get(cell.id) == _outputs(cell) or not _is_rich(cell)


def _alone(cell: Cell) -> Json:
    return {"metadata": {}, "outputs": _outputs(cell)}
