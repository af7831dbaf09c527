"""The one rule for what a model may read from the disk, by a tool or as knowledge.

What Jupyter and the chat keep their own secrets in is refused. What is hidden or key-like needs the user's word.
"""

import os
import re
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from jupyter_core.paths import jupyter_config_path, jupyter_data_dir, jupyter_runtime_dir

from ..chat.decoding import decoded
from ..chat.policy import KEY_FILE, Site
from ..chat.private import hints_at_a_key, is_hidden, is_key_like
from ..chat.text import well_formed
from ..masking.text import masked

MOST_LINKS = 40  # as many as Linux follows
LARGEST_KEY = 20_000  # bytes

_RUNTIME = "belongs to Jupyter's runtime folder, whose tokens give a shell"
_CONFIGURATION = "belongs to Jupyter's configuration, which may hold its token and keys"
_STATE = "belongs to the chat's own state, with everyone's conversations"
_PROFILE_KEY = "holds the API key of a provided profile"
_PROCESS = "shows a running process, with its keys"

# Another server's folders may be anywhere.
_REFUSED_NAMES = {
    _RUNTIME: re.compile(
        r"(jp|nb)server-\d+(\.json|-open\.html)|kernel-[0-9a-f-]{32,}\.json|(jupyter(hub)?|notebook)_cookie_secret"
    ),
    _STATE: re.compile(rf"{KEY_FILE}|(hosted-chat|knowledge-\d+)\.sqlite(-\w+)?"),
}
_OF_A_PROCESS = re.compile(r"/proc/(\d+|self|thread-self)(/|$)")
_CONNECTION = re.compile(r'\s*\{(?=.*"shell_port"\s*:)(?=.*"signature_scheme"\s*:)', re.DOTALL)
_KEY = re.compile(
    r"\s*(-----BEGIN [A-Z ]*PRIVATE KEY|PuTTY-User-Key-File-|AGE-SECRET-KEY-"
    r'|\{.*"(private_key|client_secret|refresh_token)"\s*:\s*"[^"])',
    re.DOTALL,
)

_Names = tuple[str, ...]


class Verdict(NamedTuple):
    kind: Literal["refused", "key", "hidden"]
    target: str  # where the path leads: from the root, or absolute
    why: str  # follows the path in a sentence


class Guard:
    """It blocks, also while it is made. Make one for each occasion: the places that it guards may be links too."""

    def __init__(self, site: Site) -> None:
        self.root = os.path.realpath(site.root_dir)
        self._roots = [_names(self.root), _names(os.path.abspath(site.root_dir))]
        places: dict[str, Sequence[str | Path]] = {
            _STATE: [site.state_dir, *(site.state_dir / name for name in ("lsm", "archives")), *_database(site)],
            _RUNTIME: [jupyter_runtime_dir(), Path(jupyter_data_dir(), "runtime"), *site.runtime_paths],
            _CONFIGURATION: [*jupyter_config_path(), os.path.expanduser("~/.jupyter"), *site.config_files],
            _PROFILE_KEY: site.key_files,
        }
        self._places: dict[_Names, str] = {}
        self._files: dict[tuple[int, int], str] = {}  # by device and inode, which a hard link shares
        for why, paths in places.items():
            for path in paths:
                with suppress(OSError, ValueError):
                    self._places[_folded(_names(os.path.realpath(path)))] = why
                    self._places[_folded(_names(os.path.abspath(path)))] = why
                    if stat.S_ISREG((status := os.stat(path)).st_mode) and status.st_ino:
                        self._files[status.st_dev, status.st_ino] = why

    def judge(self, path: str, home: str | None = None) -> Verdict | None:
        """None for an ordinary path. Each link on its way counts, as well as where it ends.

        It starts at the root, or at `home`: a real folder that is as ordinary as the root, wherever it lies.
        """
        ways = list(_ways(os.path.join(home or self.root, path)))
        try:
            status = os.stat(ways[-1])
        except (OSError, ValueError):
            status = None
        return self._verdict(ways, status, [*self._roots, _names(home)] if home else self._roots)

    def judge_real(self, real: str, status: os.stat_result) -> Verdict | None:
        """The same, quicker, for an absolute path that is known to have no link in it."""
        return self._verdict([real], status, self._roots)

    def _verdict(self, ways: list[str], status: os.stat_result | None, homes: list[_Names]) -> Verdict | None:
        real = ways[-1]
        target = well_formed(real.removeprefix(os.path.join(self.root, "")).replace(os.sep, "/"))
        content = _content(real, status.st_ctime_ns) if status and _may_be_a_key(status) else None
        same_file = self._files.get((status.st_dev, status.st_ino)) if status else None
        why = next(filter(None, (self._refusal(way, homes) for way in ways)), same_file)
        if why or content == "connection":
            return Verdict("refused", target, why or _RUNTIME)
        folder = bool(status and stat.S_ISDIR(status.st_mode))
        large = bool(status and status.st_size > LARGEST_KEY)
        inner = [_below(_names(way), homes) for way in ways]
        named_key = any(way.casefold().endswith(".key") for way in ways) and not _is_keynote(real, status)
        if content or named_key or any(is_key_like(names, folder=folder, large=large) for names in inner):
            return Verdict("key", target, "looks like a key or a password")
        return Verdict("hidden", target, "is hidden") if any(map(is_hidden, inner)) else None

    def _refusal(self, path: str, homes: list[_Names]) -> str | None:
        if _OF_A_PROCESS.match(path):
            return _PROCESS
        names = _folded(_names(path))
        # A guarded folder that is the root, or lies above it, cannot take the whole project with it.
        depth = len(names) - len(_below(_names(path), homes))
        for length in range(len(names), depth, -1):
            if why := self._places.get(names[:length]):
                return why
        return next((why for why, pattern in _REFUSED_NAMES.items() if names and pattern.fullmatch(names[-1])), None)


def _ways(path: str) -> Iterator[str]:
    """The path as it is spelled, and again after each of its links has been followed. The last one has none."""
    for _ in range(MOST_LINKS + 1):
        yield os.path.normpath(path)
        here, *rest = Path(path).parts
        for place, name in enumerate(rest, 1):
            here = os.path.normpath(os.path.join(here, name))
            with suppress(OSError, ValueError):
                path = os.path.join(os.path.dirname(here), os.readlink(here), *rest[place:])
                break
        else:
            return


def _names(path: str) -> _Names:
    return tuple(filter(None, path.split(os.sep)))


def _folded(names: _Names) -> _Names:
    """On macOS and Windows, any case names the same file."""
    return tuple(map(str.casefold, names))


def _below(names: _Names, homes: list[_Names]) -> _Names:
    """Without the root, which may itself lie below a hidden folder."""
    return names[max((len(home) for home in homes if names[: len(home)] == home), default=0) :]


def _database(site: Site) -> list[str]:
    file = "" if site.replicated else (site.database_url or "").partition(":///")[2].partition("?")[0]
    return [file + suffix for suffix in ("", "-wal", "-journal") if file]


def _may_be_a_key(status: os.stat_result) -> bool:
    return stat.S_ISREG(status.st_mode) and 0 < status.st_size <= LARGEST_KEY


@lru_cache(20_000)
def _content(real: str, changed: int) -> Literal["connection", "key"] | None:
    """A service account's file is named after its project, and an SSH key after anything."""
    text = decoded(_start(real, LARGEST_KEY))
    if _CONNECTION.match(text):
        return "connection"
    return "key" if _KEY.match(text) or (hints_at_a_key(Path(real).name) and masked(text) != text) else None


def _is_keynote(real: str, status: os.stat_result | None) -> bool:
    if status is None or not stat.S_ISREG(status.st_mode):
        return bool(status and stat.S_ISDIR(status.st_mode))
    return _start(real, 4) == b"PK\3\4"


def _start(real: str, size: int) -> bytes:
    with suppress(OSError), open(real, "rb") as file:
        return file.read(size)
    return b""
