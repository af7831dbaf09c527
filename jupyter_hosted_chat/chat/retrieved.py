"""What a conversation's knowledge gives for one message."""

from dataclasses import dataclass, field

from .message import ContextPart, Part, PassagePart
from .tokens import tokens

UNREAD = "Attached files that were not read"


@dataclass(frozen=True)
class Retrieved:
    passages: list[PassagePart] = field(default_factory=list)  # best first
    warnings: list[str] = field(default_factory=list)  # each names files that were not searched, and says why

    def added_to(self, parts: list[Part], fitting: list[PassagePart], room: int) -> list[Part]:
        """With a note, or the model would take these passages for all there is. An edited message loses its old one."""
        text = "\n".join([*self.warnings, "Nothing from those files came with this message."])
        notes = [ContextPart(type="context", label=UNREAD, text=text)] if self.warnings and tokens(text) < room else []
        return [*fitting, *notes, *(part for part in parts if part["type"] != "context" or part["label"] != UNREAD)]


def warnings_in(parts: list[Part]) -> list[str]:
    """Those of a message's note. They hold for each answer to it, since its files are not searched again."""
    notes = (part["text"] for part in parts if part["type"] == "context" and part["label"] == UNREAD)
    return [line for note in notes for line in note.splitlines()[:-1]]
