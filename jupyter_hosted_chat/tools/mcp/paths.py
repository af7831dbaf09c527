"""The paths in the arguments of a call, however they are spelled, and what the guard says of them."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

from ...chat.message import Json
from ...chat.private import PrivatePath
from ...chat.text import well_formed
from ...chat.tool import Refused
from ...store.guard import Guard, Verdict
from .listing import ListedTool

LONGEST_PATH = 4096
# The variables that are places and no secrets. A server that runs here has the same values.
PLACE = re.compile(r"HOME|USER|LOGNAME|TMPDIR|XDG_[A-Z]+_HOME|VIRTUAL_ENV|CONDA_PREFIX")
VARIABLE = re.compile(r"\$(?:(\w+)|\{([^}]*)\})", re.ASCII)

_FOR_A_PATH = re.compile(
    r"(.* )?((file ?)?paths?|files?|file ?names?|dirs?|director(y|ies)|folders?|cwd|root|ur[il]s?|source|src)"
)
_FOR_WORDS = re.compile(
    r"(.* )?(q|query|pattern|regex|search|text|content|prompt|purpose|explanation)|(exclude|ignore).*"
)
_READS = re.compile(r"\b(read|cat|head|tail|view|show|open|load|get|grep|search|convert|contents?)\b")
_LISTS = re.compile(r"\b(list|ls|tree|glob|stat|info|exists)\b(?!.*\b(read|contents?)\b)")


def gives_content(listed: ListedTool) -> bool:
    """By its name, since many servers mark no tool as read-only."""
    name = _words(listed.name)
    return not _LISTS.search(name) and (listed.read_only or bool(_READS.search(name)))


def paths_in(arguments: Json, existing_in: str | None = None) -> Iterator[str]:
    """Those under a name such as `path`. Given a folder, also any other text that names a file from there."""
    for name, text in _texts(arguments):
        if _FOR_A_PATH.fullmatch(name):
            if not re.match("https?://", text, re.IGNORECASE):
                yield text
        elif existing_in and _is_file(existing_in, text):
            yield text


def spellings(path: str) -> list[str]:
    """What a server may take it for, the likeliest first."""
    if found := re.match(r"\s*(view-source:)?(file:.*)", path, re.IGNORECASE | re.DOTALL):
        with suppress(ValueError):
            path = unquote(urlsplit(found[2]).path)
    return list(dict.fromkeys([_expanded(path), path, _expanded(path.strip().replace("\\", "/"))]))


def verdict_on(guard: Guard, path: str, home: str | None = None) -> Verdict | None:
    """The strictest for any of its spellings."""
    ways = (way if len(way) <= LONGEST_PATH else os.path.normpath(way) for way in spellings(path))
    verdicts = filter(None, (guard.judge(way, home) for way in ways if len(way) <= LONGEST_PATH))
    return min(verdicts, key=lambda verdict: verdict.kind != "refused", default=None)


def private_among(verdicts: Iterable[tuple[str, Verdict | None]]) -> list[PrivatePath]:
    """Raises `Refused` for a path that no approval opens."""
    found = {}
    for path, verdict in verdicts:
        if verdict is None:
            continue
        if verdict.kind == "refused":
            raise Refused(f"“{path}” {verdict.why}. No tool may open it, whatever is approved. Do not try another way.")
        found[path, verdict.target] = PrivatePath(path=path, target=verdict.target, kind=verdict.kind)
    return list(found.values())


def _texts(arguments: Json) -> Iterator[tuple[str, str]]:
    """Each with the words of the name that it is under."""
    waiting: list[tuple[str, Any]] = [("", arguments)]
    while waiting:
        name, value = waiting.pop()
        if _FOR_WORDS.fullmatch(name):
            continue
        if isinstance(value, str) and _FOR_A_PATH.fullmatch(name) and value.lstrip().startswith("["):
            with suppress(ValueError, RecursionError):  # servers take JSON text for a list
                value = well_formed(json.loads(value))
        if isinstance(value, dict):
            waiting += [(_words(key), item) for key, item in reversed(value.items())]
        elif isinstance(value, list):
            waiting += [(name, item) for item in reversed(value)]
        elif isinstance(value, str) and value:
            yield name, value


def _is_file(folder: str, text: str) -> bool:
    ways = spellings(text) if len(text) <= LONGEST_PATH else []
    return any(os.path.isfile(os.path.join(folder, way)) for way in ways)  # noqa: PTH113, PTH118


def _words(name: str) -> str:
    return " ".join(re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]).lower()))


def _expanded(path: str) -> str:
    def value(found: re.Match[str]) -> str:
        name = found[1] or found[2]
        return os.environ.get(name, found[0]) if PLACE.fullmatch(name) else found[0]

    with suppress(ValueError):  # a NUL in a user's name
        path = os.path.expanduser(path)  # noqa: PTH111
    return VARIABLE.sub(value, path)
