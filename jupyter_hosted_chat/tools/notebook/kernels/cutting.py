"""Keeps the start and the end of what a cell puts out, within bounds, and says what is cut between them."""

from itertools import accumulate

from ....outputs.terminal import overwritten

STREAM_END = 100_000  # characters kept at each end of printed text
OUTPUTS_END = 250  # outputs kept at each end of a cell's
SIZE_END = 16_000_000  # bytes that those of one end may have together
_MOST_LINES = 20_000  # of more than these, most are about to be cut, so it is not worth looking at each


class Printed:
    """The text of one stream output, which grows."""

    def __init__(self) -> None:
        self._start = self._end = ""
        self._lines = self._characters = 0  # that are cut

    def add(self, text: str) -> None:
        end = self._end + text
        if "\r" in end:
            end = end.replace("\r\n", "\n")
        if end.count("\n") <= _MOST_LINES:
            end = overwritten(end)
        if not self._characters and len(end) > 2 * STREAM_END:
            at = end.rfind("\n", STREAM_END // 2, STREAM_END) + 1 or STREAM_END
            self._start, end = end[:at], end[at:]
        if self._start and len(end) > STREAM_END:
            at = end.find("\n", -STREAM_END, -STREAM_END // 2) + 1 or len(end) - STREAM_END
            self._lines += end.count("\n", 0, at)
            self._characters += at
            end = end[at:]
        self._end = end

    def __str__(self) -> str:
        if not self._characters:
            return self._end
        cut = f"{self._lines:,} lines" if self._lines > 1 else f"{self._characters:,} characters"
        return self._start + "\n" * (not self._start.endswith("\n")) + f"[… {cut} of output were cut …]\n{self._end}"


def fitting(sizes: list[int]) -> int:
    """How many outputs of these sizes, from the first on, make one end."""
    return sum(total <= SIZE_END for total in accumulate(sizes[:OUTPUTS_END]))
