"""Describes variables for a model, in bounded space and without running lazy work.

The sidebar sends this file's source to kernels that may not have the package, so it imports only the standard
library and keeps to syntax that old versions of Python accept.
"""

from __future__ import annotations

import dataclasses
import inspect
import re
import sys
import warnings
from collections import UserList, deque
from collections.abc import Iterator, Mapping, MappingView
from contextlib import suppress
from itertools import accumulate, islice
from typing import Any

LIMIT = 6000  # characters in a description
COLUMNS = 60  # columns whose types are listed
SHOWN_COLUMNS = 20
SHOWN_ROWS = 5
SCANNED = 20_000_000  # values looked at to count the missing ones
ITEMS = 8
LISTED = 200
CONTAINERS = (Mapping, MappingView, list, UserList, tuple, set, frozenset, deque)
SECRET = re.compile(r"api_?key|access_?key|private_?key|secret|passw(or)?d|credential|authorization|token$", re.I)
NAMED_TEXT = re.compile(r"""\b(?P<name>\w+)(?P<sign>['"]?(?:: [\w |]+ =|=|:) ?)(?:'[^']*'?|"[^"]*"?)""")
URL_PASSWORD = re.compile(r"(://[^\s:/@]*:)[^\s/]+@")
HIDDEN = "<hidden: it looks like a secret>"


def describe(name: str, value: object) -> str:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            details = _details(name, value)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # a panic in polars is no Exception
        details = f"(it cannot be shown: {type(error).__name__})"
    text = _clip(f"{name}: {_headline(value)}\n{details}".rstrip(), LIMIT)
    return re.sub(r"[\ud800-\udfff]", "\ufffd", text)  # half a surrogate pair cannot be sent


def listing(namespace: Mapping[str, object], hidden: Mapping[str, object]) -> list[dict[str, str]]:
    """The user's own variables, newest first, with their types and sizes and none of their values."""
    own = (
        {"name": name, "type": _headline(value)}
        for name, value in reversed(list(namespace.items()))
        if not name.startswith("_")
        and not (name in hidden and hidden[name] is value)
        and not issubclass(type(value), type(sys))
    )
    return list(islice(own, LISTED))


class Inquiry:
    """What the sidebar evaluates in a kernel: the listing, or the description of `name`."""

    def __init__(self, shell: Any, name: str | None) -> None:
        self._answer: dict[str, Any]
        if name is None:
            self._answer = {"variables": listing(shell.user_ns, shell.user_ns_hidden)}
        else:
            self._answer = {"text": describe(name, shell.user_ns[name]) if name in shell.user_ns else None}

    def _repr_json_(self) -> dict[str, Any]:
        return self._answer


def _is(value: object, library: str, *classes: str) -> bool:
    """A library that was never imported has made no objects, so none is imported here."""
    module = sys.modules.get(library)
    return issubclass(type(value), tuple(getattr(module, name) for name in classes if hasattr(module, name)))


def _is_table(value: object) -> bool:
    return _is(value, "pandas", "DataFrame", "Series", "Index") or _is(value, "polars", "DataFrame", "Series")


def _is_lazy(value: object) -> bool:
    library = str(type(value).__module__).partition(".")[0]
    return _is(value, "polars", "LazyFrame") or library in ("dask", "dask_expr", "pyspark", "ibis", "duckdb", "_duckdb")


def _headline(value: Any) -> str:
    kind = type(value)
    library = str(kind.__module__).partition(".")[0]
    name = kind.__name__ if library in ("builtins", "__main__") else f"{library}.{kind.__name__}"
    try:
        if _is_lazy(value):
            return f"{name}, lazy (not computed)"
        if _is_table(value):
            return f"{name}, " + " × ".join(f"{n:,} {unit}" for unit, n in zip(("rows", "columns"), value.shape))  # noqa: B905
        if _is(value, "numpy", "ndarray"):
            return f"{name}, shape {value.shape}, {_clip(str(value.dtype), 200)}"
        if issubclass(kind, (str, bytes, bytearray, list, tuple, set, frozenset, dict, deque)):
            return f"{name}, length {len(value):,}"
    except Exception:
        pass
    return name


def _details(name: str, value: Any) -> str:
    if _is(value, "polars", "LazyFrame"):
        schema = value.collect_schema()
        return _columns([f"{_label(column)}: {kind}" for column, kind in islice(schema.items(), COLUMNS)], len(schema))
    if _is_lazy(value):  # some of these compute their `repr`
        layout = next((each for each in ("columns", "shape") if hasattr(value, each)), None)
        return f"{layout}: {_sketch(getattr(value, layout), 1, COLUMNS)}" if layout else ""
    if _is_table(value):
        frame = value.to_frame() if len(value.shape) == 1 else value
        return _polars(frame) if _is(frame, "polars", "DataFrame") else _pandas(frame)
    if _is(value, "numpy", "ndarray"):
        return _numpy(value)
    if inspect.isroutine(value) or inspect.isclass(value):
        signature = "(…)"
        with suppress(ValueError):  # much that is written in C has none
            signature = _masked(str(inspect.signature(value)), 1500)
        return f"{name}{signature}\n{_clip(inspect.getdoc(value) or '', 600)}"
    if isinstance(value, Iterator):
        return "(an iterator; reading it would use it up)"
    return _member(name, value, 3, 30, 1500)


def _pandas(frame: Any) -> str:
    scanned = _scanned_rows(frame)
    columns = [frame.iloc[:scanned, place] for place in range(min(frame.shape[1], COLUMNS))]
    kinds = [(column.name, column.dtype, int(column.isna().sum())) for column in columns]
    head = frame.iloc[:SHOWN_ROWS, :SHOWN_COLUMNS]
    index = " ".join([type(frame.index).__name__, *(_label(name) for name in frame.index.names if name is not None)])
    return _table(frame, kinds, [f"({index})", *head.columns], head.itertuples(name=None))


def _polars(frame: Any) -> str:
    kinds = []
    for place in range(min(frame.width, COLUMNS)):
        column = frame.to_series(place).head(_scanned_rows(frame))
        missing = column.null_count() + (column.is_nan().sum() if column.dtype.is_float() else 0)
        kinds.append((column.name, column.dtype, missing))
    head = frame.head(SHOWN_ROWS)[:, :SHOWN_COLUMNS]
    return _table(frame, kinds, head.columns, head.iter_rows())


def _scanned_rows(frame: Any) -> int:
    return SCANNED // max(1, min(int(frame.shape[1]), COLUMNS))


def _table(frame: Any, kinds: list[tuple[Any, Any, int]], header: list[Any], rows: Any) -> str:
    columns = [f"{_label(name)}: {_clip(str(kind), 60)}, {missing:,} missing" for name, kind, missing in kinds]
    lines = [_columns(columns, frame.shape[1])]
    if frame.shape[0] > _scanned_rows(frame):
        lines.append(f"Missing values were counted in the first {_scanned_rows(frame):,} rows.")
    grid = [list(map(_label, header))]
    grid += [[_clip(_member(*pair, 1, 3, 40), 40) for pair in zip(header, row)] for row in rows]  # noqa: B905
    sizes = [len(" | ".join(column)) + 3 for column in zip(*grid)]  # noqa: B905
    shown = _fitting(sizes, LIMIT - 300 - len(lines[0]))
    return "\n".join([*lines, "First rows:", *(" | ".join(row[:shown]) for row in grid)])


def _fitting(sizes: list[int], room: int) -> int:
    return sum(total <= room for total in accumulate(sizes))


def _columns(lines: list[str], total: int) -> str:
    """Long names, such as a survey's questions, must leave room for some rows."""
    lines = lines[: _fitting([len(line) + 3 for line in lines], LIMIT * 2 // 3)]
    more = [f"… and {total - len(lines):,} more columns"] if total > len(lines) else []
    return "\n".join(["Columns:", *(f"- {line}" for line in lines), *more])


def _numpy(array: Any) -> str:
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
    corner = array[tuple(slice(SHOWN_ROWS if axis >= array.ndim - 2 else 1) for axis in range(array.ndim))]
    values = corner.tolist() if array.ndim and array.dtype.kind not in "mM" else str(corner)
    return "\n".join([*lines, f"First values: {_sketch(values, array.ndim + 1)}"])


def _is_missing(item: object) -> bool:
    return item is None or (isinstance(item, float) and item != item) or type(item).__name__ in ("NAType", "NaTType")


def _member(name: object, value: object, depth: int, items: int = ITEMS, width: int = 120) -> str:
    if isinstance(name, str) and isinstance(value, (str, bytes)) and SECRET.search(name[:200].replace("-", "_")):
        return HIDDEN
    return _sketch(value, depth, items, width)


def _masked(text: str, width: int) -> str:
    """The start of a text, without a URL's password or what it quotes under a secret's name."""
    start = URL_PASSWORD.sub(r"\1<hidden>@", text[: width + 500])
    start = NAMED_TEXT.sub(lambda m: m["name"] + m["sign"] + HIDDEN if SECRET.search(m["name"]) else m[0], start)
    return _clip(start, width)


def _sketch(value: Any, depth: int, items: int = ITEMS, width: int = 120) -> str:
    """Like `repr`, but it looks at only the first few members of anything, down to `depth`."""
    try:
        if isinstance(value, str):
            return repr(_masked(value, width))
        if isinstance(value, (bytes, bytearray)):
            return repr(value[:width]) + "…" * (len(value) > width)
        if _is_table(value) or _is_lazy(value) or _is(value, "numpy", "ndarray"):
            return f"<{_headline(value)}>"
        if _is(value, "numpy", "number", "bool_"):
            return str(value)
        fields = _fields(value)
        if fields is None and not isinstance(value, CONTAINERS):
            return _masked(repr(value), width)
        if depth == 0:
            return f"<{_headline(value)}>"
        if fields is not None:
            members = [f"{key}={_member(key, item, depth - 1)}" for key, item in islice(fields.items(), items)]
            return f"{type(value).__name__}({_joined(members, len(fields))})"
        if isinstance(value, Mapping):
            pairs = islice(value.items(), items)
            members = [f"{_sketch(key, 1)}: {_member(key, item, depth - 1)}" for key, item in pairs]
            return "{" + _joined(members, len(value)) + "}"
        brackets = "()" if isinstance(value, tuple) else "{}" if isinstance(value, (set, frozenset)) else "[]"
        members = [_sketch(item, depth - 1) for item in islice(value, min(items, COLUMNS))]
        return brackets[0] + _joined(members, len(value)) + brackets[1]
    except Exception as error:
        return f"<{type(value).__name__}, whose repr raised {type(error).__name__}>"


def _fields(value: Any) -> dict[str, Any] | None:
    """The attributes of a record, whose own `repr` would say either nothing or everything."""
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value) if field.repr}
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return dict(value._asdict())
    bare: object = type(value).__repr__
    if (bare is object.__repr__ or _is(value, "types", "SimpleNamespace")) and hasattr(value, "__dict__"):
        return {key: item for key, item in vars(value).items() if not key.startswith("_")}
    return None


def _joined(members: list[str], total: int) -> str:
    return ", ".join(members + [f"… {total:,} in all"] * (total > len(members)))


def _label(name: object) -> str:
    return _clip(" ".join(str(name).split()), 60)


def _clip(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"
