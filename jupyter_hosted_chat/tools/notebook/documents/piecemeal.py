"""JSON in short steps. A thread keeps the interpreter for the whole of a call into C, and the event loop waits.

`json.loads` of 300,000 lines, or `json.dumps` of one large image, is a single such call of 100 ms and more.
"""

import codecs
import json
import json.scanner
import re
from collections.abc import Callable, Iterator
from typing import Any

from ....chat.message import Json

STEP = 500_000  # characters
BATCH = 1000  # lines
MOST_JOINED = 4_000_000  # characters

_BEYOND_ASCII = re.compile(r"(?<!\\)[^\x00-\x7f]+")
_dumps = json.JSONEncoder(ensure_ascii=False).encode


def loads(data: bytes, errors: str = "strict") -> Any:
    """It parses ASCII: for one emoji, Python would make the whole text four times as large, and in one step."""
    text = ""
    for part in codecs.iterdecode(_slices(data), "utf-8-sig", errors):  # it grows in place: a join is one long step
        text += part if part.isascii() else _BEYOND_ASCII.sub(_escaped, part)
    decoder: Any = json.JSONDecoder()
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    return decoder.decode(text)


def is_unwieldy(value: Any) -> bool:
    """Whether it is lines that are too many to join in one step: beyond ASCII, a character may take four bytes."""
    is_lines = isinstance(value, list) and all(isinstance(line, str) for line in value)
    return is_lines and sum(map(len, value)) > MOST_JOINED and not all(line.isascii() for line in value)


def copied(value: Any, mapping: Callable[[Json], Any] = dict, *, stepwise: bool = False) -> Any:
    """With `stepwise`, nbformat will split and encode its long texts a part at a time."""
    if isinstance(value, dict):
        return mapping({key: copied(item, mapping, stepwise=stepwise) for key, item in value.items()})
    if isinstance(value, list | tuple):
        return [copied(item, mapping, stepwise=stepwise) for item in value]
    return _LongText(value) if stepwise and isinstance(value, str) and len(value) > STEP else value


def pieces(value: Any, default: Callable[[Any], Any], margin: str = "\n") -> Iterator[str]:
    """Of `json.dumps(value, default=default, indent=1, sort_keys=True, ensure_ascii=False)`."""
    inner = margin + " "
    if isinstance(value, str) and len(value) > STEP:
        yield '"'
        yield from (_dumps(part)[1:-1] for part in _slices(value))
        yield '"'
    elif isinstance(value, dict) and value:
        for place, key in enumerate(sorted(value)):
            yield f"{',' if place else '{'}{inner}{_dumps(key)}: "
            yield from pieces(value[key], default, inner)
        yield margin + "}"
    elif isinstance(value, list) and value:
        for start in range(0, len(value), BATCH):
            batch = value[start : start + BATCH]
            if all(isinstance(item, str) for item in batch) and sum(map(len, batch)) <= STEP:
                yield f"{',' if start else '['}{inner}" + f",{inner}".join(map(_dumps, batch))
                continue
            for place, item in enumerate(batch, start):
                yield f"{',' if place else '['}{inner}"
                yield from pieces(item, default, inner)
        yield margin + "]"
    elif value is None or isinstance(value, str | int | float | list | dict):
        yield _dumps(value)
    else:
        yield from pieces(default(value), default, margin)


class _LongText(str):
    def encode(self, encoding: str = "utf-8", errors: str = "strict") -> bytes:
        return b"".join([part.encode(encoding, errors) for part in _slices(self)])

    def splitlines(self, keepends: bool = False) -> list[str]:
        lines, start = list[str](), 0
        while start < len(self):
            end = self.find("\n", start + STEP) + 1 or len(self)
            lines += self[start:end].splitlines(keepends)
            start = end
        return lines


def _slices(text: Any) -> Iterator[Any]:
    return (text[start : start + STEP] for start in range(0, len(text), STEP))


def _escaped(found: re.Match[str]) -> str:
    return json.dumps(found[0])[1:-1]
