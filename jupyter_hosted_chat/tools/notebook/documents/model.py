"""A notebook as it was when it was read, and the edits that can be made to one."""

from dataclasses import dataclass
from typing import Protocol

from ....chat.errors import Conflict
from ....chat.message import Json


class Stale(Conflict):
    """A cell is gone, or its source is not the one that an edit was made for. Nothing was changed."""


@dataclass(frozen=True)
class Cell:
    id: str  # also in a notebook from before cell ids
    json: Json  # as nbformat has it in memory, with the source as one string; never changed in place

    @property
    def type(self) -> str:
        return str(self.json["cell_type"])

    @property
    def source(self) -> str:
        return str(self.json.get("source", ""))  # a type from a later format need have none


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    metadata: Json
    writable: bool
    has_ids: bool = True  # its format, 4.5 or later, has a place for them

    def cell(self, cell_id: str) -> Cell | None:
        return next((cell for cell in self.cells if cell.id == cell_id), None)


@dataclass(frozen=True)
class Insert:
    cell: Cell
    after: str | None  # None puts it first


@dataclass(frozen=True)
class Rewrite:
    """Gives a cell another source. It keeps its metadata and outputs."""

    cell_id: str
    before: str
    after: str


@dataclass(frozen=True)
class Delete:
    cell_id: str
    before: str


@dataclass(frozen=True)
class Move:
    cell_id: str
    after: str | None


@dataclass(frozen=True)
class SetOutputs:
    """It is never stale: a code cell that is gone is passed over."""

    cell_id: str
    outputs: list[Json]
    execution_count: int | None
    running: bool = False
    restored: bool = False  # an undo puts them back, so they are only as trusted as they were
    updates: bool = False  # those of an earlier run: a cell that has another execution count by now is passed over


@dataclass(frozen=True)
class SetMetadata:
    """Of the notebook, such as its kernelspec. Other keys stay."""

    values: Json


CellEdit = Insert | Rewrite | Delete | Move
Edit = CellEdit | SetOutputs | SetMetadata


class Document(Protocol):
    """One notebook, wherever it is moved to. What fails raises a `ChatError` that names the cause and the remedy."""

    @property
    def path(self) -> str:
        """From Jupyter's root, as it is now."""

    async def read(self) -> Notebook: ...

    async def apply(self, *edits: Edit) -> None:
        """All or none, in order, to the notebook as it is now. When this returns, the file has them."""
