"""Things that people pick by name, such as profiles, each need their own."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count

from .fields import LONGEST_NAME
from .text import caseless


def distinct(name: str, taken: Iterable[str]) -> str:
    """For saving: the name, or `name (2)` if it is taken in any letter case or spacing."""
    return _first_free(name, set(map(_folded, taken)), _folded)


def told_apart(names: Sequence[str]) -> list[str]:
    """For listing names that were never checked. One that differs in letter case stays, since a program may use it."""
    taken, seen, shown = set(map(_spaced, names)), set[str](), []
    for name in names:
        shown.append(_first_free(name, taken, _spaced) if _spaced(name) in seen else name)
        taken.add(_spaced(shown[-1]))
        seen.add(_spaced(name))
    return shown


def _first_free(name: str, taken: set[str], key: Callable[[str], str]) -> str:
    numbered = (name[: LONGEST_NAME - len(f" ({number})")] + f" ({number})" for number in count(2))
    return next(one for one in chain([name], numbered) if key(one) not in taken)


def _spaced(name: str) -> str:
    return " ".join(name.split())


def _folded(name: str) -> str:
    return caseless(_spaced(name))
