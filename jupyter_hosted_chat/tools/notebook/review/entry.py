"""One edit of a cell, as the journal has it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ....masking.text import occurring
from ..documents.model import CellEdit, Delete, Insert, Move, Notebook, Rewrite, Stale

# The user kept it or undid it. An undo left it, since the cell was edited, deleted, moved or locked afterwards; or
# because it was running, or its notebook was not to be read or written, which may pass.
Verdict = Literal["accepted", "undone", "edited", "deleted", "moved", "locked", "running", "unreadable", "unwritable"]

PASSING: tuple[Verdict, ...] = ("running", "unreadable", "unwritable")


def is_open(verdict: Verdict | None) -> bool:
    return verdict is None or verdict in PASSING


@dataclass(frozen=True)
class Effect:
    cell_id: str
    cell_type: str
    before: str | None  # None where there was, or is, no cell
    after: str | None
    order: list[str]  # the cells' ids before a move or a delete
    moved_to: int | None
    secrets: list[str]  # in the sources; a kernel that knew them may be gone by the time of a review

    @classmethod
    def of(cls, edit: CellEdit, notebook: Notebook, secrets: Sequence[str]) -> "Effect":
        cell = edit.cell if isinstance(edit, Insert) else notebook.cell(edit.cell_id)
        if cell is None:
            raise Stale("That cell is no longer in the notebook. List the cells again.")
        before = None if isinstance(edit, Insert) else cell.source
        after = None if isinstance(edit, Delete) else edit.after if isinstance(edit, Rewrite) else cell.source
        order = [one.id for one in notebook.cells] if isinstance(edit, Delete | Move) else []
        moved_to = None
        if isinstance(edit, Move):
            above = order[: order.index(edit.after) + 1] if edit.after in order else []
            moved_to = len(above) - (cell.id in above)
        return cls(cell.id, cell.type, before, after, order, moved_to, occurring(f"{before}\n{after}", secrets))

    @property
    def order_after(self) -> list[str]:
        order = [one for one in self.order if one != self.cell_id]
        if self.moved_to is not None:
            order.insert(self.moved_to, self.cell_id)
        return order

    def is_lacking_in(self, notebook: Notebook) -> bool:
        """Whether the cell is still as it was before."""
        cell = notebook.cell(self.cell_id)
        if self.moved_to is not None:
            return cell is not None and notebook.cells.index(cell) == self.order.index(self.cell_id)
        if self.after is None:
            return cell is not None
        return (cell.source if cell else None) == self.before


@dataclass(frozen=True)
class Whereabouts:
    """Of a notebook."""

    key: str
    path: str  # from Jupyter's root; only the name, if it is outside
    outside: bool
    deleted: bool  # what has its path now may be another, or itself out of the trash

    @property
    def missing(self) -> bool:
        return self.outside or self.deleted


@dataclass(frozen=True)
class Entry:
    id: str
    turn_id: str
    notebook: Whereabouts
    effect: Effect
    verdict: Verdict | None
    in_doubt: bool  # its turn ended between the journal and the word that the notebook has it
