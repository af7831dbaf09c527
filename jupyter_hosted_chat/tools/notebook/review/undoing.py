"""The edits that take a turn's changes back, in a notebook as it is now."""

from collections.abc import Mapping, Set

from ....chat.message import Json
from ..documents.model import Cell, Delete, Edit, Insert, Move, Notebook, Rewrite, SetOutputs
from .changes import Change
from .entry import Verdict


def were_made_in(changes: list[Change], notebook: Notebook) -> bool:
    """Rather than in another that had its path: it has a cell that the turn changed, or left beside those."""
    known = {*(change.cell_id for change in changes), *changes[0].places.after}
    return any(cell.id in known for cell in notebook.cells)


def plan(
    changes: list[Change], originals: Mapping[str, Json], notebook: Notebook, running: Set[str]
) -> tuple[list[Edit], dict[str, Verdict]]:
    """Of all the `changes` that one turn made there, those of the cells in `originals`. Verdicts are by cell id."""
    cells, places = {cell.id: cell for cell in notebook.cells}, changes[0].places
    now = list(cells)
    moved = {change.cell_id for change in changes if change.moved}
    displaced = {one.cell_id for one in changes if one.before is None or (one.moved and one.verdict != "undone")}
    edits, verdicts, returning = list[Edit](), dict[str, Verdict](), set[str]()
    for change in changes:
        if (cell_id := change.cell_id) not in originals:
            continue
        cell = cells.get(cell_id)
        verdicts[cell_id] = _verdict(change, cell)
        if verdicts[cell_id] == "undone" and change.moved and places.was_moved_since(cell_id, now, moved):
            verdicts[cell_id] = "moved"
        if verdicts[cell_id] == "undone" and cell_id in running and change.before not in (None, change.after):
            verdicts[cell_id] = "running"  # the outputs that are yet to come would replace the old ones for good
        if verdicts[cell_id] == "undone":
            edits += _restoring(change, cell, originals[cell_id]) if cell else []
            if change.moved or (change.after is None and cell is None):
                returning.add(cell_id)
    for cell_id, after in places.way_back(returning, now, displaced).items():
        edits.append(Move(cell_id, after) if cell_id in cells else Insert(Cell(cell_id, originals[cell_id]), after))
    return edits, verdicts


def _verdict(change: Change, cell: Cell | None) -> Verdict:
    """A cell that is as it was before counts as undone: a kill may have come between an undo and its record."""
    if cell is None:
        return "undone" if None in (change.before, change.after) else "deleted"
    locks = ("editable", "deletable") if change.before is None else ("editable",)
    if cell.source != change.before and any(cell.json["metadata"].get(lock) is False for lock in locks):
        return "locked"
    untouched = cell.source in (change.before, change.after) and cell.type == change.entries[-1].effect.cell_type
    return "undone" if untouched else "edited"


def _restoring(change: Change, cell: Cell, original: Json) -> list[Edit]:
    if change.before is None:
        return [Delete(cell.id, cell.source)]
    if change.before == cell.source:
        return []
    outputs = SetOutputs(cell.id, original.get("outputs", []), original.get("execution_count"), restored=True)
    return [Rewrite(cell.id, cell.source, original["source"]), *([outputs] if cell.type == "code" else [])]
