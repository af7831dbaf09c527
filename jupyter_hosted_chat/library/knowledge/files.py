"""Which files a path stands for: only those under Jupyter's root that the guard calls ordinary."""

import os
import re
import stat
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from jupyter_core.paths import is_file_hidden

from ...chat.errors import ChatError, Forbidden, Invalid
from ...chat.heavy import giving_way
from ...chat.policy import Site
from ...chat.private import is_key_like
from ...chat.text import well_formed
from ...store.guard import Guard, Verdict
from .documents import LONGEST_TEXT

MOST_FILES = 2000  # under one attached path, as are the next two
MOST_TEXT = 100_000_000  # bytes
MOST_NAMES = 20_000  # looked at, whether they are read or not

_PROSE = "adoc bib htm html ipynb markdown md mdx org pdf qmd rmd rst tex text txt"
_CODE = """
    bash c cc cfg cpp cs css cu do f90 go h hpp ini java jl js jsx kt lua m php pl ps1 py pyi pyx r rb rs sas scala sh
    sql stan swift toml ts tsx yaml yml
"""
# Data, such as CSV and JSON, would drown the rest of a folder. It is read only when it is attached by itself.
SUFFIXES = frozenset(f".{suffix}" for suffix in f"{_PROSE} {_CODE}".split())
NAMES = frozenset({"changelog", "dockerfile", "license", "makefile", "readme", "snakefile"})
INSTALLED = frozenset({"__pycache__", "node_modules", "site-packages"})
# Nobody looks for these among the files that were skipped.
_HOUSEKEEPING = re.compile(
    r"\.(git(ignore|attributes|keep)?|ipynb_checkpoints|virtual_documents|venv|DS_Store|\w+_cache)"
)


class Gone(ChatError):
    status = 404


class Item(NamedTuple):
    path: str  # as the user knows it, from the root
    real: Path
    status: os.stat_result

    @property
    def is_folder(self) -> bool:
        return stat.S_ISDIR(self.status.st_mode)

    @property
    def stamp(self) -> str:
        """The change time also catches an edit that keeps the size and puts the old date back."""
        return f"{self.status.st_size} {self.status.st_mtime_ns} {self.status.st_ctime_ns}"


class Skipped(NamedTuple):
    path: str
    why: str
    missed: bool  # it is visible, and of a kind that is read, so its absence would surprise


@dataclass
class Survey:
    top: Item
    files: dict[str, Item] = field(default_factory=dict)  # by real path
    skipped: list[Skipped] = field(default_factory=list)  # without being opened
    truncated: bool = False


class Root:
    """As it is now. It blocks, also while it is made."""

    def __init__(self, site: Site) -> None:
        self._guard = Guard(site)
        self._root = Path(self._guard.root)

    def find(self, path: str) -> Item:
        """As in Jupyter, a leading slash means the root."""
        names = [name for name in path.split("/") if name not in ("", ".")]
        shown = well_formed("/".join(names))
        try:
            real = self._root.joinpath(*names).resolve()
            if ".." in names or not real.is_relative_to(self._root):
                raise Forbidden(f"“{shown}” leads outside Jupyter's root. Copy it into the root to attach it.")
            _require_ordinary(shown, self._guard.judge("/".join(names)))
            item = Item(shown, real, real.stat())
        except (FileNotFoundError, NotADirectoryError):
            raise Gone(f"“{shown}” does not exist. If it was moved or renamed, attach it again.") from None
        except (OSError, RuntimeError, ValueError):  # also a loop of links, and a name that the system cannot spell
            raise Invalid(f"“{shown}” cannot be opened. Check its name and its permissions.") from None
        if real != self._root and is_file_hidden(real, item.status):
            raise Forbidden(f"“{shown}” is hidden or unreadable, so it stays out. Attach a visible copy.")
        # A name in another encoding reaches Python with surrogates, which SQLite refuses.
        if not (item.is_folder or stat.S_ISREG(item.status.st_mode)) or well_formed(str(real)) != str(real):
            raise Invalid(f"“{shown}” is not an ordinary file or folder. Attach another.")
        return item

    def keeps_out(self, real: str) -> bool:
        """Whether a file that was once indexed may no longer be. The index also serves servers with other roots."""
        return Path(real).is_relative_to(self._root) and self._guard.judge(real) is not None

    def attachable(self, path: str, wanted: str) -> Iterator[Item]:
        """In a folder, among the names that contain `wanted`. Folders come first."""
        folder = self.find(path)
        entries = [entry for entry in _entries(folder) if wanted.casefold() in entry.name.casefold()]
        for entry in sorted(entries, key=lambda entry: (not _is_folder(entry), entry.name.casefold())):
            with suppress(ChatError):
                yield self._child(folder, entry)

    @giving_way()
    def survey(self, path: str) -> Survey:
        """Nearest files first, so that a limit cuts off the deepest."""
        survey = Survey(self.find(path))
        waiting, seen, names, text = deque([survey.top]), {survey.top.real}, 0, 0
        while waiting:
            item = waiting.popleft()
            if not item.is_folder:
                text += min(item.status.st_size, LONGEST_TEXT)
                if len(survey.files) == MOST_FILES or text > MOST_TEXT:
                    survey.truncated = True
                    break
                survey.files[str(item.real)] = item
                continue
            found = []
            for entry in _entries(item):
                if (names := names + 1) > MOST_NAMES:
                    survey.truncated = True
                    break
                if isinstance(child := self._surveyed(item, entry), Skipped):
                    survey.skipped.append(child)
                elif child and child.real not in seen:
                    seen.add(child.real)
                    found.append(child)
            waiting += sorted(found)
        return survey

    def _surveyed(self, folder: Item, entry: os.DirEntry[str]) -> Item | Skipped | None:
        """None for what does not count when a folder around it is attached."""
        name, hidden = entry.name.lower(), entry.name.startswith(".")
        read = name not in INSTALLED if _is_folder(entry) else name in NAMES or name[name.rfind(".") :] in SUFFIXES
        if _HOUSEKEEPING.fullmatch(entry.name) or not (read or hidden or is_key_like([entry.name])):
            return None
        try:
            child = self._child(folder, entry)
        except ChatError as error:
            path = well_formed(_path(folder, entry))
            return Skipped(path, str(error).replace(f"“{path}”", "It", 1), missed=read and not hidden)
        return child if read and not (child.is_folder and _is_environment(child)) else None

    def _child(self, folder: Item, entry: os.DirEntry[str]) -> Item:
        path, real = _path(folder, entry), folder.real / entry.name
        with suppress(OSError):  # most are plain files, which need not be looked for from the root
            if entry.is_file(follow_symlinks=False) and well_formed(entry.name) == entry.name:
                _require_ordinary(path, self._guard.judge_real(str(real), entry.stat()))
                if not is_file_hidden(real, entry.stat()):
                    return Item(path, real, entry.stat())
        return self.find(path)


def _require_ordinary(path: str, verdict: Verdict | None) -> None:
    """Nobody is there to be asked when a folder is indexed, so what a tool would ask for stays out too."""
    if verdict:
        remedy = {
            "hidden": " Attach a visible copy.",
            "key": " If it holds none, attach a copy under another name.",
            "refused": "",
        }[verdict.kind]
        raise Forbidden(f"“{path}” {verdict.why}, so it stays out.{remedy}")


def _entries(folder: Item) -> Iterator[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder.real) as entries:
        yield from entries


def _path(folder: Item, entry: os.DirEntry[str]) -> str:
    return f"{folder.path}/{entry.name}".lstrip("/")


def _is_folder(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):
        return entry.is_dir()
    return False


def _is_environment(folder: Item) -> bool:
    return any((folder.real / mark).exists() for mark in ("pyvenv.cfg", "conda-meta"))
