"""Cut a text where what remains still means what it said: after a line, else after a word, never inside a number."""

import re

REACH = 200  # characters given up to find the end of a word; a longer run of digits is no number that anyone reads

# From the best place to the worst. A space, a comma or a colon between digits may be part of one number.
_PLACES = [
    re.compile(r"(?<=\\n)"),  # a line's end within a JSON string, as in most tool results
    re.compile(r"(?<=[ \t\n])(?!(?<=\d )\d{3}(?!\d))"),
    re.compile(r"(?<=[,;:|=&/)\]}>。，、；！？])(?!(?<=\d[,:，/])\d)"),
    re.compile(r"(?<=[^\W\d_])(?=[^\W\d_])"),
]
_IN_A_LIST_OF_NUMBERS = [re.compile(r"(?<=[, ])"), re.compile(r"(?<=[^\d.])(?=\d)")]


def start_of(text: str, most: int) -> str:
    """At most that many characters. It is empty only if `most` is below `REACH`."""
    if len(text) <= (most := max(0, most)):
        return text
    if line := text.rfind("\n", most // 2, most) + 1:
        return text[:line]
    return text[: _place(text, range(most, max(0, most - REACH), -1))]


def end_of(text: str, most: int) -> str:
    """The same from the other end."""
    if (first := len(text) - max(0, most)) <= 0:
        return text
    if line := text.find("\n", first - 1, first + (most - 1) // 2) + 1:
        return text[line:]
    return text[_place(text, range(first, min(len(text), first + REACH))) or len(text) :]


def brief(text: str, most: int) -> str:
    """For a title or a snippet, where an ellipsis says enough."""
    return text if len(text) <= most else f"{start_of(text, most - 1)}…"


def characters_in(text: str, size: int) -> int:
    """How many of its first characters take at most `size` bytes."""
    return len(text[:size].encode()[:size].decode(errors="ignore"))


def _place(text: str, near: range) -> int:
    """0 if there is none."""
    endless = len(near) == REACH
    kinds = _PLACES + _IN_A_LIST_OF_NUMBERS if endless else _PLACES
    return next((at for kind in kinds for at in near if kind.match(text, at)), near[0] if endless else 0)
