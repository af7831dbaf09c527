"""Gives every cell an id, also where the file has none or has one twice, and writes down as few as it can.

A cell's id is the first of these that no earlier cell has: its `id`, in format 4.5 and later; its `metadata.id`, as
Colab writes it; `c-` and the CRC-32 of its type, a line feed and its source, with `-2`, `-3` and so on for repeats.
"""

import re
import zlib
from collections import Counter
from collections.abc import Collection, Sequence

from ....chat.message import Json
from .model import Cell

_VALID = re.compile(r"[a-zA-Z0-9_-]{1,64}")


def identified(cells: Sequence[Json], has_ids: bool) -> list[Cell]:
    ids: dict[int, str] = {}
    taken: set[str] = set()
    for holders in [cells] * has_ids + [[cell["metadata"] for cell in cells]]:
        for place, holder in enumerate(holders):
            written = holder.get("id")
            if place not in ids and isinstance(written, str) and _VALID.fullmatch(written) and written not in taken:
                ids[place] = written
                taken.add(written)
    repeats = Counter[str]()
    for place, cell in enumerate(cells):
        while place not in ids:
            stem = _derived(cell)
            repeats[stem] += 1
            derived = stem if repeats[stem] == 1 else f"{stem}-{repeats[stem]}"
            if derived not in taken:
                ids[place] = derived
    return [Cell(ids[place], cell) for place, cell in enumerate(cells)]


def kept(cells: list[Cell], touched: Collection[str], has_ids: bool) -> list[Cell]:
    """Writes its id into each touched cell, and each that would be read under another, as a deleted cell's twin."""
    written: set[str] = set()
    while due := set(touched) - written:
        cells = [_with_id(cell, has_ids) if cell.id in due else cell for cell in cells]
        written |= due
        read = identified([cell.json for cell in cells], has_ids)
        touched = {cell.id for cell, other in zip(cells, read, strict=True) if cell.id != other.id}
    return cells


def _derived(cell: Json) -> str:
    text = f"{cell['cell_type']}\n{cell.get('source', '')}"
    return f"c-{zlib.crc32(text.encode(errors='replace')):08x}"


def _with_id(cell: Cell, has_ids: bool) -> Cell:
    if has_ids:
        return Cell(cell.id, {**cell.json, "id": cell.id})
    json = {key: value for key, value in cell.json.items() if key != "id"}
    return Cell(cell.id, {**json, "metadata": {**json["metadata"], "id": cell.id}})
