"""What is known of the secrets in a notebook's kernels. Its outputs may show one long after the kernel has gone."""

from ....chat.heavy import heavy
from ....masking.text import MOST_VALUES, occurring

BRIEF = 10_000  # characters that are searched faster than a thread is reached


class KnownSecrets:
    def __init__(self) -> None:
        self._held: list[str] = []
        self._pointed_out: list[str] = []  # those that were found in a text, as they were written there

    async def in_text(self, text: str, held_now: list[str]) -> list[str]:
        """With those found before."""
        self._held = held = _latest(held_now, self._held)
        found = await heavy(occurring, text, held) if held and len(text) > BRIEF else occurring(text, held)
        self._pointed_out = _latest(found, self._pointed_out)
        return self._pointed_out


def _latest(new: list[str], old: list[str]) -> list[str]:
    return list(dict.fromkeys([*new, *old]))[:MOST_VALUES]
