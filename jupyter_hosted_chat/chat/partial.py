"""What a turn has heard of an answer so far."""

from collections.abc import Callable
from time import monotonic

from .errors import ModelError
from .message import Json, Part, SourcePart, WebPart

LONGEST_REPLY = 2_000_000  # characters


class PartialReply:
    """Listens to a provider, passes what it hears on as events, and keeps it in case the answer is never finished."""

    def __init__(self, emit: Callable[[str, Json], None] = lambda kind, data: None) -> None:
        self.emit = emit
        self.quirks: set[str] = set()
        self.provisional = False  # the next answer may well be taken back, which watchers hear before its first piece
        self.heard_at = monotonic()
        self.clear()

    def clear(self) -> None:
        self._text: list[str] = []
        self._reasoning: list[str] = []
        self._web: list[Part] = []
        self._size = 0
        self.began_at: float | None = None

    @property
    def parts(self) -> list[Part]:
        text, reasoning = "".join(self._text), "".join(self._reasoning)
        parts: list[Part] = [{"type": "reasoning", "text": reasoning}] if reasoning.strip() else []
        parts += self._web
        if text.strip():
            parts.append({"type": "text", "text": text})
        return parts

    def text(self, text: str) -> None:
        self._grow(len(text))
        self._text.append(text)
        self.emit("delta", {"text": text})

    def reasoning(self, text: str) -> None:
        self._grow(len(text))
        self._reasoning.append(text)
        self.emit("reasoning", {"text": text})

    def web(self, part: WebPart | SourcePart) -> None:
        self._grow(1000)
        self._web.append(part)
        self.emit(*web_event(part))

    def heard(self) -> None:
        """Some piece of the answer has come, even if it is none to show."""
        self.heard_at = monotonic()

    def adjusted(self, quirk: str | None, message: str) -> None:
        if quirk:
            self.quirks.add(quirk)
        self.emit("warning", {"message": message})

    def discard(self) -> None:
        """Take back what was said."""
        self.clear()
        self.emit("discard", {})

    def recall(self, kind: str, data: Json) -> None:
        """Take in a stored event."""
        if kind in ("delta", "reasoning"):
            (self._text if kind == "delta" else self._reasoning).append(data["text"])
        elif kind == "discard":
            self._text, self._reasoning = [], []
        elif kind in ("web", "references"):
            self._web += data.get("items", [data])

    def _grow(self, size: int) -> None:
        self.heard()
        if self.provisional and not self.began_at:
            self.emit("provisional", {})
        self.began_at = self.began_at or self.heard_at
        self._size += size
        if self._size > LONGEST_REPLY:
            raise ModelError(
                "provider",
                f"The reply passed {LONGEST_REPLY:,} characters and was ended. Set an output limit on the profile.",
            )


def web_event(part: WebPart | SourcePart) -> tuple[str, Json]:
    return ("web", dict(part)) if part["type"] == "web" else ("references", {"items": [part]})
