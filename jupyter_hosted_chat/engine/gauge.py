"""Remember how large a prompt each endpoint has taken, and find its window by having it count a made-up one."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from ..chat.errors import ModelError
from ..chat.exchange import Prompt, PromptMessage
from ..chat.message import new_id
from .context import prompts
from .context.counts import SMALLEST_CUT, USUAL_WINDOWS, is_made_up

LARGEST_WINDOW = 36_000  # tokens that are tested for, since the user may be paying for them

_WORDS = "water house table money light night world point river paper " * 5
_FEWEST, _MOST = 50, 150  # tokens in a message of those words, by any tokenizer


@dataclass
class Gauge:
    """Of one endpoint, for as long as the process lives. All sizes are in tokens."""

    highest: int = 0  # of its counts
    _last: int = 0
    _made_up: int = 0  # the last count that cannot have been true
    _largest: tuple[int, int] = (0, 0)  # the estimate of the largest prompt that it took, and its count
    _cleared: int = 0  # a test has shown that it cuts nothing up to here
    _testing: asyncio.Lock = field(default_factory=asyncio.Lock)

    def took(self, estimate: int, count: int) -> None:
        """Of a prompt that was not found to be cut. `count` is 0 if the endpoint gave none."""
        self.highest, self._largest = max(self.highest, count), max(self._largest, (estimate, count))
        self._last, self._made_up = count, count if is_made_up(count, estimate) else self._made_up

    def is_constant(self, estimate: int, count: int) -> bool:
        """Some proxies give one count for every prompt, and it says nothing of a window."""
        return is_made_up(count, estimate) or count == self._made_up or count == self._last < SMALLEST_CUT

    def may_cut(self, estimate: int, window: int) -> bool:
        """A prompt of this size would be its first to pass a usual window, and a count would show it."""
        before, count = self._largest
        if before and not count:
            return False
        expected = count + (estimate - before) * 1.1
        return any(max(self.highest, self._cleared) <= usual < min(expected, window) for usual in USUAL_WINDOWS)

    async def window(self, below: int, count: Callable[[Prompt], Awaitable[int]], *, varies: bool) -> int | None:
        """None if it has none `below` that size, or always counts the same. `varies` rules that out."""
        async with self._testing:
            if (below := min(below, LARGEST_WINDOW)) <= self._cleared:
                return None
            size = below * 23 // 20
            try:
                counted = await count(_filler(size))
            except ModelError as error:
                if error.kind != "context_overflow":
                    raise
                counted = None  # it refuses what does not fit
            if counted and counted >= size * 0.9:
                self._cleared = counted - 1  # the window may be just that
            elif counted and counted > SMALLEST_CUT * 0.9 and (varies or await count(_filler(0)) < counted * 0.9):
                # Where whole messages are dropped, the count is up to one of them short.
                return next((usual for usual in USUAL_WINDOWS if 0 <= usual - counted < _MOST), counted)
            else:
                self._cleared = LARGEST_WINDOW
            return None


def _filler(size: int) -> Prompt:
    """No cache holds it, and its messages are short, so that dropping some leaves the window nearly full."""
    label = new_id()[:6]
    messages = [
        PromptMessage("assistant" if number % 2 else "user", f"{label} {number} {_WORDS}")
        for number in range(size // _FEWEST // 2 * 2)
    ]
    return Prompt(label, [*messages, PromptMessage("user", prompts.GAUGE)])
