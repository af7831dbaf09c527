"""A notebook's JSON, read and written as nbformat does it, but a cell at a time, so that no step is long."""

# mypy: allow-untyped-calls

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import nbformat
from nbformat.v4.rwbase import rejoin_lines, split_lines, strip_transient
from nbformat.validator import iter_validate

from ....chat.errors import Invalid
from ....chat.message import Json
from ....chat.text import well_formed
from . import ids, piecemeal
from .model import Cell, Notebook

FIRST_WITH_IDS = 5
_REMEDY = "It was left as it is. Mend it in a text editor, restore an earlier version, or use another notebook."


def parsed(path: str, data: bytes) -> Any:
    if not data or data.isspace():
        raise Invalid(f"{path} is an empty file, not a notebook. Delete it and create it again, or use another name.")
    try:
        return piecemeal.loads(data)
    except (ValueError, RecursionError) as error:
        raise Invalid(f"{path} is not a valid notebook: it is not JSON ({error}). {_REMEDY}") from None


def notebook_of(path: str, content: Any, *, writable: bool) -> tuple[Notebook, int]:
    """Also returns the minor version of its format. An older format than 4 is converted, as Jupyter does."""
    try:
        if content["nbformat"] < 4 and "worksheets" in content:
            content = _upgraded(content)
        if content["nbformat"] != 4:
            raise Invalid(f"{path} is in a notebook format that this Jupyter does not know. Use another notebook.")
        minor = content["nbformat_minor"]
        frame = strip_transient(nbformat.from_dict({**content, "cells": content["cells"][:0]}))
        _check(path, frame, "it")
        cells = [joined(cell, _sparing) for cell in content["cells"]]
        has_ids = minor >= FIRST_WITH_IDS
        notebook = Notebook(ids.identified(cells, has_ids), piecemeal.copied(frame.metadata), writable, has_ids)
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError, nbformat.ValidationError):
        raise Invalid(f"{path} is not a valid notebook: its JSON lacks the parts of one. {_REMEDY}") from None
    for number, cell in enumerate(notebook.cells, 1):
        _check(path, _alone(cell, minor), f"its cell number {number}")
    return notebook, minor


def check_change(before: Notebook, after: Notebook, minor: int) -> None:
    """What a kernel sends may be anything, and a file that held it could not be opened again."""
    old = {cell.id: cell.json for cell in before.cells}
    parts = [_alone(cell, minor) for cell in after.cells if cell.json is not old.get(cell.id)]
    for part in [content_of(replace(after, cells=[]), minor), *parts]:
        if fault := _fault(part):
            raise Invalid(f"The change was not saved, as the notebook would not be valid with it: {fault}.")


def content_of(notebook: Notebook, minor: int) -> Json:
    """It shares its parts with the notebook."""
    cells = [cell.json for cell in notebook.cells]
    return {"cells": cells, "metadata": notebook.metadata, "nbformat": 4, "nbformat_minor": minor}


def encoded(notebook: Notebook, minor: int) -> Iterator[bytes]:
    """The bytes that Jupyter would write, in small pieces."""
    for piece in piecemeal.pieces({**content_of(notebook, minor), "cells": notebook.cells}, _split):
        yield piece.encode()
    yield b"\n"


def joined(cell: Json, node: Callable[[Json], Any] = nbformat.NotebookNode) -> Any:
    """In plain dicts: each of nbformat's nodes is two objects more for the garbage collector to walk."""
    [whole] = strip_transient(rejoin_lines(piecemeal.copied({"cells": [cell], "metadata": {}}, node))).cells
    if "source" in whole:  # JSON can spell half a character, which could be neither shown nor saved
        whole.source = well_formed(whole.source)
    return piecemeal.copied(whole)


def _upgraded(content: Json) -> Any:
    old = nbformat.versions[content["nbformat"]].to_notebook_json(content)
    new = nbformat.convert(old, 4)
    new["nbformat_minor"] = FIRST_WITH_IDS - 1
    for cell in new["cells"]:
        del cell["id"]  # a random one, which would be another at each reading
    return new


def _sparing(fields: Json) -> Any:
    """An unwieldy output stays a list of lines, as the format allows. nbformat leaves a tuple alone."""
    spared = {key: tuple(value) for key, value in fields.items() if key != "source" and piecemeal.is_unwieldy(value)}
    return nbformat.NotebookNode(fields | spared)


def _split(cell: Cell) -> Any:
    return split_lines(piecemeal.copied({"cells": [cell.json]}, nbformat.NotebookNode, stepwise=True)).cells[0]


def _alone(cell: Cell, minor: int) -> Json:
    """Jupyter opens a notebook whose ids are missing, repeated or too new for it, so they are no fault here."""
    plain = {key: value for key, value in cell.json.items() if key != "id"}
    cells = [{**plain, "id": cell.id} if minor >= FIRST_WITH_IDS else plain]
    return {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": minor}


def _check(path: str, content: Json, part: str) -> None:
    if fault := _fault(content):
        raise Invalid(f"{path} is not a valid notebook: {part} breaks the format ({fault}). {_REMEDY}")


def _fault(content: Json) -> str | None:
    """It quotes keys, but no value: that may be huge, or a secret."""
    for error in iter_validate(content):
        if error.validator in ("required", "additionalProperties"):
            return str(error.message)
        key = next((step for step in reversed(error.relative_path) if isinstance(step, str)), "cells")
        return f"{key!r} has a wrong value"
    return None
