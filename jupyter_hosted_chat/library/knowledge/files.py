"""Which files a path stands for: only visible ones under Jupyter's root, wherever their links lead."""

import os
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
from ...chat.text import well_formed
from .reading import LONGEST_TEXT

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


@dataclass
class Survey:
    top: Item
    files: dict[str, Item] = field(default_factory=dict)  # by real path
    truncated: bool = False


class Root:
    """Every method blocks."""

    def __init__(self, root_dir: Path, state_dir: Path) -> None:
        self._root, self._state = root_dir.resolve(), state_dir.resolve()

    def find(self, path: str) -> Item:
        """As in Jupyter, a leading slash means the root."""
        names = [name for name in path.split("/") if name not in ("", ".")]
        shown = "/".join(names)
        try:
            real = self._root.joinpath(*names).resolve()
            if ".." in names or not real.is_relative_to(self._root):
                raise Forbidden(f"“{shown}” leads outside Jupyter's root. Copy it into the root to attach it.")
            inner = real.relative_to(self._root).parts
            hidden = any(name.startswith(".") for name in (*names, *inner)) or real.is_relative_to(self._state)
            item = None if hidden else Item(shown, real, real.stat())
        except (FileNotFoundError, NotADirectoryError):
            raise Gone(f"“{shown}” does not exist. If it was moved or renamed, attach it again.") from None
        except (OSError, RuntimeError, ValueError):  # also a loop of links, and a name that the system cannot spell
            raise Invalid(f"“{shown}” cannot be opened. Check its name and its permissions.") from None
        if item is None or (inner and is_file_hidden(real, item.status)):
            raise Forbidden(f"“{shown}” is hidden or unreadable, so it stays out. Attach a visible copy.")
        if not (item.is_folder or stat.S_ISREG(item.status.st_mode)) or well_formed(str(real)) != str(real):
            raise Invalid(f"“{shown}” is not an ordinary file or folder. Attach another.")
        return item

    def children(self, folder: Item) -> Iterator[Item | None]:
        """None for each name that stays out."""
        with suppress(OSError), os.scandir(folder.real) as entries:
            for entry in entries:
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
            for child in self.children(item):
                if (names := names + 1) > MOST_NAMES:
                    survey.truncated = True
                    break
                if child and child.real not in seen and _is_read(child):
                    seen.add(child.real)
                    found.append(child)
            waiting += sorted(found)
        return survey

    def _child(self, folder: Item, entry: os.DirEntry[str]) -> Item | None:
        # A name in another encoding reaches Python with surrogates, which SQLite refuses.
        if entry.name.startswith(".") or well_formed(entry.name) != entry.name:
            return None
        path, real = f"{folder.path}/{entry.name}".lstrip("/"), folder.real / entry.name
        with suppress(OSError, ChatError):
            if entry.is_symlink() or entry.is_dir():
                return self.find(path)
            if entry.is_file() and not is_file_hidden(real, entry.stat()):
                return Item(path, real, entry.stat())
        return None


def _is_read(item: Item) -> bool:
    """Whether it counts when a folder around it is attached."""
    name = item.path.rpartition("/")[2].lower()
    if item.is_folder:
        return name not in INSTALLED and not any((item.real / mark).exists() for mark in ("pyvenv.cfg", "conda-meta"))
    return name in NAMES or name[name.rfind(".") :] in SUFFIXES
