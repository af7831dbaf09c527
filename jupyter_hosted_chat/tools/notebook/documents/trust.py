"""Says whether a notebook may be signed: only if each output that could run a script is one that its user has made."""

from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any, TypeVar

from nbformat.sign import SQLiteSignatureStore

from ....chat.heavy import heavy
from ....chat.lanes import in_thread
from ....chat.message import Json
from .model import Cell, Delete, Edit, Insert, Notebook, SetOutputs

T = TypeVar("T")


class Signatures:
    """Jupyter's notary, with its hashing and its commits off the event loop."""

    def __init__(self, notary: Any) -> None:
        self._notary = notary

    async def has(self, content: Json) -> bool:
        digest = await heavy(self._notary.compute_signature, content)
        return bool(await self._in_store(lambda store: store.check_signature(digest, self._notary.algorithm)))

    async def add(self, content: Json) -> None:
        digest = await heavy(self._notary.compute_signature, content)
        await self._in_store(lambda store: store.store_signature(digest, self._notary.algorithm))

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
        self._vouched: dict[str, list[Json]] = {}  # by cell, while the notebook as a whole is not trusted

    async def after(self, before: Notebook, was_trusted: bool, edits: Sequence[Edit], after: Notebook) -> bool:
        old = {cell.id: cell for cell in before.cells}
        vouched = {cell.id: _outputs(cell) for cell in before.cells} if was_trusted else self._vouched
        for edit in edits:
            if isinstance(edit, SetOutputs) and edit.cell_id in old:
                carried = {id(output) for output in _outputs(old[edit.cell_id])}
                if not carried & set(map(id, edit.outputs)) or _is_safe(old[edit.cell_id], vouched):
                    vouched[edit.cell_id] = list(edit.outputs)
            elif isinstance(edit, SetOutputs):
                vouched[edit.cell_id] = list(edit.outputs)
            # Undo brings a deleted cell back with its outputs, perhaps after a restart, and as trusted as they were.
            elif isinstance(edit, Delete) and (cell := old.get(edit.cell_id)):
                if _is_rich(cell) and _is_safe(cell, vouched):
                    await self._signatures.add(_by_themselves(cell))
            elif isinstance(edit, Insert) and _is_rich(edit.cell):
                if await self._signatures.has(_by_themselves(edit.cell)):
                    vouched[edit.cell.id] = _outputs(edit.cell)
        trusted = await heavy(lambda: all(_is_safe(cell, vouched) for cell in after.cells))
        self._vouched = {} if trusted else vouched
        return trusted


def _outputs(cell: Cell) -> list[Json]:
    return cell.json["outputs"] if cell.type == "code" else []


def _is_rich(cell: Cell) -> bool:
    return any(output["output_type"] in ("execute_result", "display_data") for output in _outputs(cell))


def _is_safe(cell: Cell, vouched: dict[str, list[Json]]) -> bool:
    return vouched.get(cell.id) == _outputs(cell) or not _is_rich(cell)


def _by_themselves(cell: Cell) -> Json:
    return {"metadata": {}, "outputs": _outputs(cell)}
