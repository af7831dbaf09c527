"""What a notebook is after some edits, and which edits it refuses. It is the same for a file and a shared document."""

from collections.abc import Sequence
from dataclasses import replace

from ....chat.errors import Forbidden
from ....chat.text import well_formed
from . import ids
from .model import Cell, CellEdit, Delete, Edit, Insert, Move, Notebook, Rewrite, SetMetadata, SetOutputs, Stale


def applied(notebook: Notebook, edits: Sequence[Edit]) -> Notebook:
    """Untouched cells are the same objects as before, and so is the notebook if the edits change nothing."""
    cells, metadata, touched = {cell.id: cell for cell in notebook.cells}, notebook.metadata, set[str]()
    order = list(cells)
    for edit in edits:
        if isinstance(edit, SetMetadata):
            metadata = {**metadata, **edit.values}
        elif isinstance(edit, SetOutputs):
            if (cell := cells.get(edit.cell_id)) and _takes(cell, edit):
                json = {**cell.json, "outputs": well_formed(edit.outputs), "execution_count": edit.execution_count}
                cells[cell.id] = Cell(cell.id, json)
                touched.add(cell.id)
        else:
            touched.add(_change(cells, order, edit))
    edited = replace(notebook, cells=[cells[cell_id] for cell_id in order], metadata=metadata)
    if edited == notebook:
        return notebook
    return replace(edited, cells=ids.kept(edited.cells, touched, notebook.has_ids))


def _takes(cell: Cell, edit: SetOutputs) -> bool:
    return cell.type == "code" and (not edit.updates or cell.json["execution_count"] == edit.execution_count)


def _change(cells: dict[str, Cell], order: list[str], edit: CellEdit) -> str:
    """Returns the id of the cell that it changed."""
    if isinstance(edit, Insert):
        if edit.cell.id in cells:
            raise Stale(f"The notebook already has a cell {edit.cell.id}. List the cells again.")
        order.insert(_place_after(edit.after, cells, order), edit.cell.id)
        cells[edit.cell.id] = Cell(edit.cell.id, well_formed(edit.cell.json))
        return edit.cell.id
    cell = _present(edit.cell_id, cells)
    if isinstance(edit, Move):
        if edit.after != cell.id:
            order.remove(cell.id)
            order.insert(_place_after(edit.after, cells, order), cell.id)
        return cell.id
    _check(cell, edit)
    if isinstance(edit, Rewrite):
        cells[cell.id] = Cell(cell.id, {**cell.json, "source": well_formed(edit.after)})
    else:
        order.remove(cell.id)
        del cells[cell.id]
    return cell.id


def _check(cell: Cell, edit: Rewrite | Delete) -> None:
    if cell.source != edit.before:
        raise Stale(f"Cell {cell.id} has changed meanwhile. Read it again.")
    # To delete a cell and insert another would be a way round `editable`.
    for lock in ("editable", "deletable") if isinstance(edit, Delete) else ("editable",):
        if cell.json["metadata"].get(lock) is False:
            raise Forbidden(
                f'Cell {cell.id} is locked: its metadata says "{lock}": false. '
                "Leave it as it is, or unlock it in JupyterLab's property inspector."
            )


def _place_after(cell_id: str | None, cells: dict[str, Cell], order: list[str]) -> int:
    return 0 if cell_id is None else order.index(_present(cell_id, cells).id) + 1


def _present(cell_id: str, cells: dict[str, Cell]) -> Cell:
    if cell_id not in cells:
        raise Stale(f"Cell {cell_id} is no longer in the notebook. List the cells again.")
    return cells[cell_id]
