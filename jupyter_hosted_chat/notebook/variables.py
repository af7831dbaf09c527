"""Describes variables for a model, in bounded space and without running lazy work.

The server sends this file's source to kernels that may not have the package, so it keeps to the rules of
`masking`, with which it is sent.
"""

from __future__ import annotations

import inspect
import re
import sys
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import accumulate, islice
from typing import Any

from ..masking.held import member_levels
from ..masking.names import secrecy
from ..masking.text import masked
from .sketch import CONTAINERS, Sketch, headline, is_lazy, is_of, is_table, shortened, spelt

LIMIT = 6000  # characters in a summary: that of a table or an array, and all that a model gets unasked
LARGEST = 3_000_000  # characters of what the user asks for; no window takes more
SMALL = 1000  # values in a table or an array that is sent whole, if the user asks for it
COLUMNS = 60  # columns whose types are listed
SHOWN_COLUMNS = 20
SHOWN_ROWS = 5
SCANNED = 20_000_000  # values looked at to count the missing ones
LISTED = 200
NAME = 300  # characters of a name in the list of columns, where code finds it
DRAWN = ("_repr_html_", "_repr_svg_", "_repr_png_", "_repr_jpeg_", "_repr_mimebundle_", "_ipython_display_")


class _Remark:
    """Stands where a name would, and is none."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __repr__(self) -> str:
        return f"({self.text})"


NO_NAME = _Remark("no name")


def describe(name: str, value: object, secrets: list[str], room: int | None) -> dict[str, str]:
    """Its `text`, and what was `omitted`, if anything. With `room`, the user has asked for it, and it is whole if it
    fits in that many characters. Without, it is a summary that has no text of any string outside a table.
    """
    sketch = Sketch(secrets, room or LIMIT, asked=bool(room))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            details = _details(name, value, sketch)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # a panic in polars is no Exception
        details = f"(it cannot be shown: {type(error).__name__})"
    text = f"{name}: {headline(value)}" + f"\n{sketch.masked(details)}" * bool(details)
    text = re.sub(r"[\ud800-\udfff]", "\ufffd", text if room else shortened(text, LIMIT))  # half a pair cannot be sent
    if room and sketch.is_partial:
        omitted = "It is too large for any context window, so only a part of it was read."
    elif _is_styler(value) or (re.fullmatch(r"<[^<]*>", details) and any(hasattr(type(value), way) for way in DRAWN)):
        omitted = "How a notebook shows it is not sent. For that, display it in a cell, and send the output."
    else:
        return {"text": text}
    return {"text": f"{text}\n[{omitted}]", "omitted": omitted}


def listing(namespace: Mapping[str, object], hidden: Mapping[str, object]) -> list[dict[str, str]]:
    """The user's own variables, newest first, with their types and sizes and none of their values."""
    own = (
        {"name": name, "type": headline(value)}
        for name, value in reversed(list(namespace.items()))
        if not name.startswith("_")
        and not (name in hidden and hidden[name] is value)
        and not issubclass(type(value), type(sys))
    )
    return list(islice(own, LISTED))


def _details(name: str, value: Any, sketch: Sketch) -> str:
    level, cells = secrecy(name), Sketch(sketch.secrets, LARGEST, asked=True)
    if _is_styler(value):
        return f"{name}.data: {headline(value.data)}\n{_details(name, value.data, sketch)}"
    if is_of(value, "IPython.display", "TextDisplayObject", "SVG", "JSON") and value.data:
        return _details(name, value.data, sketch)
    if is_of(value, "polars", "LazyFrame"):
        schema = value.collect_schema()
        return _columns(
            [f"{_label(column, NAME)}: {kind}" for column, kind in islice(schema.items(), COLUMNS)], len(schema)
        )
    if is_lazy(value):  # some of these compute their `repr`
        layout = next((each for each in ("columns", "shape") if hasattr(value, each)), None)
        return f"{layout}: {cells.brief(list(getattr(value, layout)), 0, 2, COLUMNS, 1500)}" if layout else ""
    if is_table(value):
        frame = value.to_frame() if len(value.shape) == 1 else value
        if frame is not value and getattr(value, "names", [value.name]) == [None]:  # pandas calls the column 0
            frame = value.to_frame(name=NO_NAME)
        is_whole = sketch.asked and 0 < frame.shape[0] * frame.shape[1] <= SMALL
        part = frame.shape if is_whole else (SHOWN_ROWS, SHOWN_COLUMNS)
        kinds, header, rows = (_polars if is_of(frame, "polars", "DataFrame") else _pandas)(frame, *part)
        namesakes = Counter(map(spelt, frame.columns))
        columns = _columns([_kind(namesakes, *kind) for kind in kinds], frame.shape[1])
        if is_whole:
            lines = [[sketch.member(*cell) for cell in _levelled(header, row, level)] for row in rows]
            return "\n".join(
                [columns, "All rows:", *map(" | ".join, [[spelt(each, bare=True) for each in header], *lines])]
            )
        brief = [[cells.brief(*cell, 1, 3, 40) for cell in _levelled(header, row, level)] for row in rows]
        return _table(frame, columns, header, [[shortened(cell, 44) for cell in row] for row in brief])
    if is_of(value, "numpy", "ndarray"):
        return _numpy(value, level, sketch)
    if inspect.isroutine(value) or inspect.isclass(value):
        signature = "(…)"
        with suppress(ValueError):  # much that is written in C has none
            signature = sketch.written(str(inspect.signature(value)), sketch.room // 2)
        return f"{name}{signature}\n{sketch.start(inspect.getdoc(value) or '', sketch.room if sketch.asked else 600)}"
    if isinstance(value, Iterator):
        return "(an iterator; reading it would use it up)"
    if not sketch.asked:
        return sketch.brief(value, level, 3, 30, 1500)
    whole = sketch.whole(value, level)
    if not isinstance(value, CONTAINERS) or (len(whole) <= 2 * LIMIT and not sketch.is_partial):
        return whole
    # If only the start fits the window, this tells what the rest is like. Of millions, the start tells no more.
    outline = f"In outline: {Sketch(sketch.secrets, LIMIT // 2, asked=True).brief(value, level, 3, 30)}"
    return outline if sketch.is_partial else f"{outline}\n\n{whole}"


def _pandas(frame: Any, rows: int, width: int) -> tuple[list[Any], list[Any], Any]:
    scanned = _scanned_rows(frame)
    columns = [frame.iloc[:scanned, place] for place in range(min(frame.shape[1], COLUMNS))]
    kinds = [(column.name, column.dtype, int(column.isna().sum())) for column in columns]
    head = frame.iloc[:rows, :width]
    names = ", ".join(_label(name, NAME) for name in frame.index.names) if set(frame.index.names) != {None} else ""
    return kinds, [_Remark(f"{type(frame.index).__name__} {names}".rstrip()), *head.columns], head.itertuples(name=None)


def _polars(frame: Any, rows: int, width: int) -> tuple[list[Any], list[Any], Any]:
    kinds = []
    for place in range(min(frame.width, COLUMNS)):
        column = frame.to_series(place).head(_scanned_rows(frame))
        missing = column.null_count() + (column.is_nan().sum() if column.dtype.is_float() else 0)
        kinds.append((column.name, column.dtype, missing))
    return kinds, frame.columns[:width], frame.head(rows)[:, :width].iter_rows()  # a slice renames the column ''


def _scanned_rows(frame: Any) -> int:
    return SCANNED // max(1, min(int(frame.shape[1]), COLUMNS))


def _levelled(header: list[Any], row: Any, around: int) -> list[tuple[Any, int]]:
    names = [each.text if isinstance(each, _Remark) and each is not NO_NAME else each for each in header]
    return list(zip(row, member_levels(list(zip(names, row)), around)))  # noqa: B905


def _kind(namesakes: Mapping[str, int], name: object, kind: object, missing: int) -> str:
    count = namesakes[spelt(name)]
    shared = f" ({count:,} columns have this name)" if count > 1 else ""
    return f"{_label(name, NAME)}: {shortened(str(kind), 60)}, {missing:,} missing{shared}"


def _table(frame: Any, columns: str, header: list[Any], rows: list[list[str]]) -> str:
    lines = [columns]
    if frame.shape[0] > _scanned_rows(frame):
        lines.append(f"Missing values were counted in the first {_scanned_rows(frame):,} rows.")
    grid = [list(map(_label, header)), *rows]
    sizes = [len(" | ".join(column)) + 3 for column in zip(*grid)]  # noqa: B905
    shown = _fitting(sizes, LIMIT - 300 - len(lines[0]))
    unshown = frame.shape[1] - min(frame.shape[1], SHOWN_COLUMNS) + len(header) - shown
    title = f"First rows, without the last {unshown:,} columns:" if unshown else "First rows:"
    return "\n".join([*lines, title, *(" | ".join(row[:shown]) for row in grid)])


def _fitting(sizes: list[int], room: int) -> int:
    return sum(total <= room for total in accumulate(sizes))


def _columns(lines: list[str], total: int) -> str:
    """Long names, such as a survey's questions, must leave room for some rows."""
    lines = lines[: _fitting([len(line) + 3 for line in lines], LIMIT * 2 // 3)]
    more = [f"… and {total - len(lines):,} more columns"] if total > len(lines) else []
    return "\n".join(["Columns:", *(f"- {line}" for line in lines), *more])


def _numpy(array: Any, level: int, sketch: Sketch) -> str:
    numpy, lines = sys.modules["numpy"], []
    sample = array.flat[: SCANNED // 10]
    among = f" (in the first {sample.size:,} values)" if sample.size < array.size else ""
    if array.dtype.kind in "fcmMO" or (numpy.ma.isMaskedArray(array) and not array.dtype.names):
        missing, data = numpy.ma.getmaskarray(sample), numpy.ma.getdata(sample)
        if array.dtype.kind in "fcmM":
            missing = missing | numpy.isnan(data)
        elif array.dtype.kind == "O":  # what `to_numpy` makes of a frame with mixed types
            missing = missing | numpy.vectorize(_is_missing, [bool])(data)
        lines.append(f"{int(missing.sum()):,} missing{among}")
        sample = sample[~missing]
    if array.dtype.kind in "iuf" and sample.size:
        lines.append(f"from {sample.min()} to {sample.max()}, mean {sample.mean():.6g}{among}")
    is_whole = sketch.asked and array.size <= SMALL
    corner = array[tuple(slice(SHOWN_ROWS if axis >= array.ndim - 2 else 1) for axis in range(array.ndim))]
    corner = array if is_whole else corner
    values = corner.tolist() if array.ndim and array.dtype.kind not in "mM" else str(corner)
    if array.dtype.names and array.ndim == 1:  # a field's name may say that it is secret
        values = [dict(zip(array.dtype.names, record)) for record in values]  # noqa: B905
    if is_whole:
        return "\n".join([*lines, f"All values: {sketch.member(values, level)}"])
    return "\n".join([*lines, f"First values: {sketch.brief(values, level, array.ndim + 2)}"])


def _is_missing(item: object) -> bool:
    return item is None or (isinstance(item, float) and item != item) or type(item).__name__ in ("NAType", "NaTType")


def _label(name: object, width: int = 60) -> str:
    return shortened(masked(spelt(name, bare=True)), width)


def _is_styler(value: object) -> bool:
    return is_of(value, "pandas.io.formats.style", "Styler")
