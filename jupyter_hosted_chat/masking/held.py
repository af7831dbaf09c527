"""Gathers the secrets that a process holds, so that they can be hidden wherever else they turn up."""

from __future__ import annotations

import os
import re
import sys
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from types import MemberDescriptorType
from typing import Any

from .names import CERTAIN, LIKELY, ORDINARY, POSSIBLE, STEMS, is_secret, secrecy
from .text import MOST_VALUES, secrets_in

_VISITS = 20_000  # values looked at, the shallowest first
_MEMBERS = 200
_DEPTH = 5
_TABLES = 30  # each takes some milliseconds, for every question
_ROWS = 30  # at each end of a frame: what pandas prints of it
_READ = 200_000  # characters searched for secrets inside texts, such as a URL's password
_ANY_STEM = re.compile(STEMS)
_NAME_IN_A_CELL = re.compile(r"(api )?[a-z_.-]{2,60}", re.I)
_VALUE_FIELD = re.compile(r"(\w*_)?val(ue)?", re.I)


def kernel_secrets(*namespaces: Mapping[Any, Any]) -> list[str]:
    """Those in the namespaces and in the environment."""
    return held_secrets(*namespaces, os.environ)


def held_secrets(*namespaces: Mapping[Any, Any]) -> list[str]:
    """Nothing is computed: no property is read, and no iterator."""
    waiting = deque(
        (value, secrecy(name), 0)
        for namespace in namespaces
        for name, value in list(namespace.items())
        if name not in ("In", "Out", "_ih", "_oh", "PWD", "OLDPWD")
    )
    found: dict[str, None] = {}
    texts: dict[str, None] = {}
    unread, seen, tables = _READ, set(), 0
    for _ in range(_VISITS):
        if not waiting or len(found) >= MOST_VALUES:
            break
        value, level, depth = waiting.popleft()
        with suppress(Exception):  # an object may refuse to be looked at
            text = as_text(value) if level or not isinstance(value, int) else None
            if text is not None:
                if is_secret(level, text) and len(text) <= 20_000:
                    found[text] = None
                if 12 <= len(text) <= min(unread, 5000) and text not in texts:
                    unread -= len(text)
                    texts[text] = None
            elif depth < _DEPTH and len(waiting) < _VISITS and (id(value), level) not in seen:
                seen.add((id(value), level))
                is_table = type(value).__name__ in ("DataFrame", "Series")
                tables += is_table
                if level or not is_table or tables <= _TABLES:
                    waiting.extend((member, own, depth + 1) for member, own in _held_by(value, level))
    # One search costs far less than one for each. What stands between them ends a table, a block or a PEM key.
    found.update(dict.fromkeys(secrets_in("\n\n'\"\n".join(texts))))
    return [text for text in found if not re.search(r"[\ud800-\udfff]", text)]  # half a pair cannot be sent


def as_text(value: object) -> str | None:
    """Of a value that can be a secret."""
    if issubclass(type(value), str):
        return str.__str__(value)
    if type(value) in (bytes, bytearray):
        return value[:20_001].decode("utf-8", "backslashreplace")  # type: ignore[index, no-any-return]
    return str(value) if type(value) is int and 0 < value < 10**40 else None


def library_of(value: object) -> str:
    return str(type(value).__module__).partition(".")[0]


def attributes(value: object) -> list[tuple[str, Any]]:
    """Those that it stores, private ones too."""
    slots = [(name, slot) for name, slot in vars(type(value)).items() if isinstance(slot, MemberDescriptorType)]
    found: list[tuple[str, Any]] = []
    with suppress(AttributeError):  # it has no `__dict__`
        found += islice(object.__getattribute__(value, "__dict__").items(), _MEMBERS)
    for name, slot in slots:
        with suppress(AttributeError):  # it was never set
            found.append((name, slot.__get__(value)))
    return found


def member_levels(pairs: list[tuple[Any, Any]], around: int) -> list[int]:
    """The secrecy of each of a record's fields or a row's cells. In `("db_pass", "…")` one names the next."""
    levels, named, last = [], ORDINARY, ORDINARY
    for name, value in pairs:
        is_value = isinstance(name, str) and _VALUE_FIELD.fullmatch(name)
        follows = min(last, POSSIBLE if len(pairs) > 3 else LIKELY)
        own = secrecy(value) if type(value) is str and _NAME_IN_A_CELL.fullmatch(value) else ORDINARY
        levels.append(max(secrecy(name, around), named if is_value else ORDINARY if own else follows))
        named, last = max(named, own), own
    return levels


def item_levels(items: list[Any], around: int, is_tuple: bool) -> list[int]:
    """The same for a sequence. A list of `headers` is a table's, and the second of `auth`'s two is a password."""
    level = around if around > POSSIBLE else ORDINARY
    if len(items) != 2:
        flags = ["", *(item if type(item) is str and item.startswith("--") else "" for item in items)]
        return [max(level, secrecy(flag)) for flag in flags[:-1]]
    first, second = member_levels([(None, item) for item in items], level)
    if is_tuple:
        return [first, CERTAIN if LIKELY in (around, second) and not isinstance(items[1], int) else second]
    return [first, max(level, min(second, POSSIBLE))]  # it may be two names of columns


def _held_by(value: Any, level: int) -> Iterator[tuple[Any, int]]:
    kind, library = type(value), library_of(value)
    if issubclass(kind, (list, tuple, set, frozenset, deque)) and not hasattr(kind, "_fields"):
        items = list(islice(value, _MEMBERS if level else _ROWS))
        yield from zip(items, item_levels(items, level, kind is tuple))  # noqa: B905
        return
    if library in ("pandas", "polars"):
        records = _records(value, library, level) if kind.__name__ in ("DataFrame", "Series") else []
    elif library == "numpy":
        records = [[(None, item) for item in value.flat[:_MEMBERS].tolist()]] if level > POSSIBLE else []
    elif issubclass(kind, tuple):
        records = [list(value._asdict().items())]
    elif issubclass(kind, dict):
        records = [list(islice(dict.items(value), _MEMBERS))]
    elif library == "configparser" and hasattr(value, "_sections"):
        records = [list(section.items()) for section in value._sections.values()]
    elif issubclass(kind, (type, type(sys))) or callable(value):
        is_own = issubclass(kind, type) and value.__module__ == "__main__"
        records = [list(vars(value).items())] if is_own else []
    else:
        # A client called `auth` holds much that is no secret.
        records, level = [attributes(value)], min(level, POSSIBLE)
    for pairs in records:
        yield from zip((member for _, member in pairs), member_levels(pairs, level))  # noqa: B905


def _records(table: Any, library: str, level: int) -> list[list[tuple[Any, Any]]]:
    ends = [table.head(_ROWS), table.tail(_ROWS)][: 1 + (len(table) > _ROWS)]
    frames = [end.to_frame() if len(end.shape) == 1 else end for end in ends]
    records = []
    for frame in frames:
        if library == "pandas":
            cells = frame.iloc[:, :_MEMBERS].to_numpy(object).tolist()
            names, rows = [None, *frame.columns], [[label, *row] for label, row in zip(frame.index, cells)]  # noqa: B905
        else:
            names, rows = frame.columns, frame[:, :_MEMBERS].iter_rows()
        is_named = level or any(map(secrecy, names))
        telling = (row for row in rows if is_named or _may_name_one(row))
        records += [[pair for pair in zip(names, row) if as_text(pair[1])] for row in telling]  # noqa: B905
    return [record for record in records if any(member_levels(record, level))]


def _may_name_one(row: Any) -> bool:
    """A quick look, since every frame in a kernel gets one for each question."""
    return bool(_ANY_STEM.search(" ".join([cell for cell in row if type(cell) is str and len(cell) < 70]).lower()))
