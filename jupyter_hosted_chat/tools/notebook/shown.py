"""Whether a model has seen the whole of a cell as it is now, without which it may not overwrite the cell."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from ...chat.exchange import PromptMessage
from ...chat.message import Message

MOST_REMEMBERED = 20_000


def whole(cell_id: str, source: str) -> str:
    """How the showing of a whole cell ends. It is in no text that shows another cell, or another source of this one."""
    return f'id="{cell_id}">\n{source}\n</cell>'


class Shown(Protocol):
    """Sources are as the model has them, with their secrets hidden."""

    def has(self, cell_id: str, source: str) -> bool: ...

    def told(self, cell_id: str, source: str) -> None:
        """A result holds it whole."""

    def wrote(self, cell_id: str, source: str) -> None: ...


@dataclass
class Remembered:
    """For an agent whose context is not ours to see: all that it was given counts."""

    _digests: dict[int, None] = field(default_factory=dict)

    def has(self, cell_id: str, source: str) -> bool:
        return hash((cell_id, source)) in self._digests

    def told(self, cell_id: str, source: str) -> None:
        self._digests[hash((cell_id, source))] = None
        if len(self._digests) > MOST_REMEMBERED:
            del self._digests[next(iter(self._digests))]

    wrote = told


@dataclass
class InView:
    """For a turn: only what was in the request that the model is answering counts, since results are cut to fit."""

    history: Sequence[Message]
    sent: Sequence[PromptMessage]
    _written: dict[str, str] = field(default_factory=dict)

    def has(self, cell_id: str, source: str) -> bool:
        if self._written.get(cell_id) == source or self._is_own(source):
            return True
        if not any(whole(cell_id, source) in text for text in self._earlier_results()):
            return False
        # A long result arrives in pieces, which end where lines do.
        lines = {line for message in self.sent if message.role == "tool" for line in message.text.splitlines()}
        return lines.issuperset(source.splitlines())

    def told(self, cell_id: str, source: str) -> None:
        pass  # it counts once it has been sent

    def wrote(self, cell_id: str, source: str) -> None:
        self._written[cell_id] = source

    def _is_own(self, source: str) -> bool:
        return any(call["arguments"].get("source") == source for message in self.sent for call in message.calls)

    def _earlier_results(self) -> list[str]:
        """Not those of the answer's own calls, which the model wrote before it could read them."""
        answer = max((at for at, message in enumerate(self.history) if message.role == "assistant"), default=0)
        parts = (part for message in self.history[:answer] for part in message.parts)
        return [part["text"] for part in parts if part["type"] == "tool_result"]
