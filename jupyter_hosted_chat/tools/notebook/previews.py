"""What the call that waits for approval would act on, as the notebook is now."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from typing_extensions import TypedDict

from ...chat.errors import Conflict
from ...chat.message import Json
from ...chat.tool import Refused
from ...chat.turn import Turn
from .caller import Caller
from .changing import edit_for, unfenced
from .documents.model import Cell, Notebook
from .kernels.service import Kernels
from .telling import Teller


class CellPreview(TypedDict):
    number: int
    source: str  # with its secrets hidden


class CallPreview(TypedDict):
    path: str
    cell: CellPreview | None
    after: int | None  # the number of the cell that it is to follow; 0 for the start
    proposed: str | None  # the call's source or code, as it would be written or run
    refusal: Literal["gone", "changed"] | None


@dataclass
class Previews:
    callers: Mapping[str, Caller]  # by running turn
    kernels: Kernels
    _last: tuple[object, tuple[str, bool]] | None = None  # a card asks every second, and masking asks the kernel

    async def of(self, turn: Turn, call_id: str, unsaved: str | None) -> CallPreview:
        """`unsaved` is the cell's source in a tab that has typed in it."""
        approval, caller = turn.approval, self.callers.get(turn.id)
        if not approval or approval["call_id"] != call_id or "notebook" not in approval:
            raise Conflict("The turn is not waiting for that notebook call. It may have been answered, or stopped.")
        if not caller or not caller.document:
            raise Conflict("This server does not have the call's notebook open. Read the call's arguments instead.")
        document, arguments = caller.document, approval["arguments"]
        notebook, tool = await document.read(), approval["tool"].removeprefix("notebook/")
        numbers = {cell.id: number for number, cell in enumerate(notebook.cells, 1)}
        numbers = {"end": len(notebook.cells)} | numbers | {"start": 0}
        place = str(arguments.get("after") or "").strip() if tool in ("insert_cell", "move_cell") else ""
        after = numbers.get(place) if place else len(notebook.cells)
        cell = notebook.cell(str(arguments.get("cell") or "").strip())
        proposed = _proposed(tool, arguments, cell)
        refusal: Literal["gone"] | None = "gone" if after is None else None
        preview = CallPreview(path=document.path, cell=None, after=after, proposed=proposed, refusal=refusal)
        if tool not in ("edit_cell", "delete_cell", "move_cell", "run_cell"):
            return preview
        if cell is None:
            return preview | {"refusal": "gone"}
        if unsaved is not None:
            cell = Cell(cell.id, cell.json | {"source": unsaved})
        key = turn.id, turn.settled_event, cell.source
        if not (last := self._last) or last[0] != key:
            teller = Teller(caller, document, _with(notebook, cell), self.kernels)
            last = self._last = key, ((await teller.masked([cell.source]))[0], await _refuses(tool, arguments, teller))
        source, refused = last[1]
        preview["cell"] = {"number": numbers[cell.id], "source": source}
        return preview | {"refusal": "changed"} if refused else preview


def _proposed(tool: str, arguments: Json, cell: Cell | None) -> str | None:
    text: str | None = arguments.get("code" if tool == "run_code" else "source")
    kind = cell.type if cell else arguments.get("type") or "code"
    return unfenced(text) if text and kind == "code" else text


def _with(notebook: Notebook, cell: Cell) -> Notebook:
    return replace(notebook, cells=[cell if each.id == cell.id else each for each in notebook.cells])


async def _refuses(tool: str, arguments: Json, teller: Teller) -> bool:
    """It did not before the user was asked, so only the cell can be why."""
    try:
        if tool in ("edit_cell", "delete_cell"):
            await edit_for(tool, arguments, teller)
    except Refused:
        return True
    return False
