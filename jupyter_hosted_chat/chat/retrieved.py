"""What a conversation's knowledge gives for one message, how much of it fits, and what is said of the rest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from .cuts import brief
from .message import ContextPart, Message, Part, PassagePart, SourcePart
from .private import is_key_like
from .tokens import tokens

UNREAD = "Attached files that were not read"
PASSAGE = 1200  # bytes
MOST_PASSAGES = 6
MOST_NAMED = 5  # files in a warning
WRAPPING = 24  # tokens around a passage in the prompt
SNIPPET = 300  # characters

_CAUTION = "So what came with this message is not all that the attached files hold."
_OPENINGS = "The attached files do not fit whole, so only the start was sent of {}. Ask about a topic to get more."
_NO_ROOM = "There was no room for all that the message matches in {}. Shorten it, or use a larger context window."


@dataclass(frozen=True)
class Retrieved:
    passages: list[PassagePart] = field(default_factory=list)  # best first; the files' openings have a score of 0
    warnings: list[str] = field(default_factory=list)  # each names files that were not searched, and says why
    standing: list[str] = field(default_factory=list)  # such warnings as would hold for each message
    whole: list[PassagePart] = field(default_factory=list)  # every file, to send in place of their openings

    def added_to(self, parts: list[Part], room: int, history: Sequence[Message]) -> tuple[list[Part], list[str]]:
        """The message's parts, and the user's warnings. A note repeats those, or the model would take a part for all.

        An edited message loses its old note. The passages get `room` tokens, and so does the note.
        """
        passages, shortfalls = self._fitting(room, history)
        said = {warning for message in history for warning in warnings_in(message.parts)}
        warnings = [*self.warnings, *(one for one in self.standing if one not in said), *shortfalls]
        text = next((text for text in ("\n".join([*warnings, _CAUTION]), _CAUTION) if tokens(text) < room), "")
        notes = [ContextPart(type="context", label=UNREAD, text=text)] if warnings and text else []
        own = (part for part in parts if part["type"] != "context" or part["label"] != UNREAD)
        return [*passages, *notes, *own], warnings

    def _fitting(self, room: int, history: Sequence[Message]) -> tuple[list[PassagePart], list[str]]:
        """What matches nothing is sent once in a branch."""
        sent = {part["text"] for message in history for part in message.parts if part["type"] == "passage"}
        files = [file for file in self.whole if file["text"] not in sent]
        if self.whole and sum(map(_size, files)) <= room:
            return files, []
        wanted = [passage for passage in self.passages if passage["score"] or passage["text"] not in sent]
        kept, left_out = [], []
        for passage in wanted:
            if (size := _size(passage)) <= room:
                kept.append(passage)
                room -= size
            else:
                left_out.append(passage["path"])
        if kept and not any(passage["score"] for passage in kept):
            return kept, [_OPENINGS.format(names_of(passage["path"] for passage in kept))]
        return kept, [_NO_ROOM.format(names_of(left_out))] if left_out else []


BARRED = Retrieved(
    warnings=["The attached files were not searched: you may not read files here. Ask the administrator."]
)


def warnings_in(parts: list[Part]) -> list[str]:
    """Those of a message's note. They hold for each answer to it, since its files are not searched again."""
    notes = (part["text"] for part in parts if part["type"] == "context" and part["label"] == UNREAD)
    return [line for note in notes for line in note.splitlines()[:-1]]


def passage_block(passage: PassagePart) -> str:
    """As the model reads it. Conversations of earlier releases may hold passages of key-like files."""
    judged = "part" in passage or len(passage["text"].encode()) > PASSAGE  # those releases made neither kind
    if not judged and is_key_like(passage["path"].split("/")):
        return f"<passage>\nThe file {passage['path']} looks like a key, so it is left out.\n</passage>\n\n"
    which = f" (part {passage['part']} of {passage['parts']})" if "part" in passage else ""
    return f"<passage>\nFrom the file {passage['path']}{which}:\n\n{passage['text']}\n</passage>\n\n"


def reference_to(passage: PassagePart) -> SourcePart:
    """As the user sees it under the reply."""
    path, snippet = passage["path"], brief(passage["text"], SNIPPET)
    source = SourcePart(type="source", title=path, path=path, snippet=snippet, score=passage["score"])
    return {**source, "part": passage["part"], "parts": passage["parts"]} if "part" in passage else source


def names_of(paths: Iterable[str]) -> str:
    names = sorted(set(paths))
    more = f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
    return ", ".join(f"“{name}”" for name in names[:MOST_NAMED]) + more


def _size(passage: PassagePart) -> int:
    return WRAPPING + tokens(passage["path"] + passage["text"])
