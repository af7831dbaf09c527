"""The least that must be sent to turn one text, or one list of outputs, into another."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate
from time import monotonic

from ....chat.message import Json

MOST_LINES = 500  # that are matched with each other, which takes more than quadratic time at worst
RESENT_AT_ONCE = 1_000_000  # characters
RESENT_A_SECOND = 2000


@dataclass(frozen=True)
class Splice:
    """It counts in bytes of UTF-8, as pycrdt does."""

    start: int
    stop: int
    text: str


@dataclass(frozen=True)
class NewOutputs:
    kept: int
    ending: Splice | None  # of the text of the last that is kept
    added: list[Json]
    resent: int  # about how many characters tabs have had in another form


class Allowance:
    """A room stores every change for good. A running cell that keeps replacing its outputs is shown less often."""

    def __init__(self) -> None:
        self._left, self._counted = float(RESENT_AT_ONCE), monotonic()

    def covers(self, resent: int) -> bool:
        now = monotonic()
        self._left, self._counted = min(self._left + (now - self._counted) * RESENT_A_SECOND, RESENT_AT_ONCE), now
        if resent and self._left < min(resent, RESENT_AT_ONCE):
            return False
        self._left -= resent
        return True


def splices(old: str, new: str) -> list[Splice]:
    """From the last to the first, so that each leaves the places of the others."""
    whole, old = _trimmed(old, new, 0)
    olds, news = old.splitlines(keepends=True), whole.text.splitlines(keepends=True)
    if max(len(olds), len(news)) > MOST_LINES:
        return [whole]
    starts = list(accumulate((len(line.encode()) for line in olds), initial=whole.start))
    return [
        _trimmed("".join(olds[start:stop]), "".join(news[first:last]), starts[start])[0]
        for kind, start, stop, first, last in reversed(SequenceMatcher(None, olds, news).get_opcodes())
        if kind != "equal"
    ]


def new_outputs(old: list[Json], new: list[Json]) -> NewOutputs:
    """JupyterLab can only add outputs at the end, and only change the end of the last one's text."""
    kept = _alike(old, new)
    if kept == len(old):
        return NewOutputs(kept, None, new[kept:], 0)
    if kept == len(old) - 1 < len(new) and _stream(old[kept]) and _stream(old[kept]) == _stream(new[kept]):
        before, after = old[kept]["text"], new[kept]["text"]
        same = _alike(before, after)
        ending = Splice(len(before[:same].encode()), len(before.encode()), after[same:])
        return NewOutputs(kept + 1, ending, new[kept + 1 :], len(before) - same)
    # It would join the next stream to the one that it had last, which is gone.
    while kept and (kept == len(new) or _stream(new[kept])):
        kept -= 1
    return NewOutputs(kept, None, new[kept:], _size(new[kept : len(old)]))


def _trimmed(old: str, new: str, offset: int) -> tuple[Splice, str]:
    """One splice, and the text that it takes out."""
    start = _alike(old, new)
    end = _alike(old[start:][::-1], new[start:][::-1])
    gone, at = old[start : len(old) - end], offset + len(old[:start].encode())
    return Splice(at, at + len(gone.encode()), new[start : len(new) - end]), gone


def _alike(old: Sequence[object], new: Sequence[object]) -> int:
    """How many items they begin with in common."""
    unlike = (at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(unlike, min(len(old), len(new)))


def _stream(output: Json) -> str | None:
    return str(output["name"]) if output["output_type"] == "stream" else None


def _size(value: object) -> int:
    if isinstance(value, dict | list):
        return sum(map(_size, value.values() if isinstance(value, dict) else value))
    return len(value) if isinstance(value, str) else 8
