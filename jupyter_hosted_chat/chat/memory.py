"""What every conversation is told about its user: their own instructions, and lasting facts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Set
from dataclasses import dataclass, field, replace

LIMIT = 4000  # UTF-8 bytes; it goes into every request, also on the smallest window
FACT_LIMIT = 300  # characters
MOST_PENDING = 50
MOST_ORIGINS, MOST_ORIGINS_ALIKE = 20, 3  # of one fact; and of those, in one conversation

# The ids of a conversation and of the last message that a summary folded. Deleting any that it read deletes that one.
Origin = list[str]


@dataclass(frozen=True)
class Instructions:
    about: str = ""
    style: str = ""


@dataclass(frozen=True)
class Memory:
    """One Markdown text, and the facts that wait for confirmation."""

    text: str = ""
    enabled: bool = True
    pending: list[str] = field(default_factory=list)
    origins: dict[str, list[Origin]] = field(default_factory=dict)  # by fact; the user's own lines have none

    @property
    def in_use(self) -> str:
        return self.text if self.enabled else ""

    def with_fact(self, fact: str) -> "Memory | None":
        """None when there is no room for it."""
        text = f"{self.text.rstrip()}\n- {fact}".lstrip("\n")
        return replace(self, text=text) if len(text.encode()) <= LIMIT else None

    def learn(self, facts: list[str], origin: Origin, *, confirm: bool) -> "Memory":
        """Add the facts that are new. Those to confirm, and those that find no room, wait for the user."""
        memory, origins = self, dict(self.origins)
        known = {_gist(fact): fact for fact in [*self.pending, *map(_fact, self.text.splitlines()), ""]}
        for raw in facts:
            fact = " ".join(raw.split()).removeprefix("- ")
            if len(fact) > FACT_LIMIT:
                continue
            if (earlier := known.get(_gist(fact))) is None:
                known[_gist(fact)], origins[fact] = fact, [origin]
                grown = None if confirm else memory.with_fact(fact)
                memory = grown or replace(memory, pending=[*memory.pending, fact][-MOST_PENDING:])
            elif earlier in origins:
                origins[earlier] = _joined(origins[earlier], origin)
        return replace(memory, origins=origins).tidied()

    def edited(self, text: str) -> "Memory":
        """A line that the user has written or changed is theirs from now on, even if the same fact was waiting."""
        written = Counter(map(_fact, text.splitlines())) - Counter(map(_fact, self.text.splitlines()))
        origins = {fact: origins for fact, origins in self.origins.items() if fact not in written}
        pending = [fact for fact in self.pending if fact not in written]
        return replace(self, text=text, pending=pending, origins=origins).tidied()

    def forget(self, conversation_id: str, message_ids: Set[str] | None = None) -> "Memory":
        """Without the facts that were learned only from that conversation, or only from these of its messages."""

        def stays(origin: Origin) -> bool:
            return origin[0] != conversation_id or (message_ids is not None and origin[1] not in message_ids)

        left = {fact: list(filter(stays, origins)) for fact, origins in self.origins.items()}
        gone = {fact for fact, origins in left.items() if not origins}
        text = "".join(line for line in self.text.splitlines(keepends=True) if _fact(line) not in gone)
        pending = [fact for fact in self.pending if fact not in gone]
        return replace(self, text=text if text == self.text else text.rstrip(), pending=pending, origins=left).tidied()

    def tidied(self) -> "Memory":
        """A fact that has left the memory must not stay on disk among the origins."""
        held = {*map(_fact, self.text.splitlines()), *self.pending}
        return replace(self, origins={fact: origins for fact, origins in self.origins.items() if fact in held})


def _fact(line: str) -> str:
    return line.strip().removeprefix("- ")


def _joined(origins: list[Origin], new: Origin) -> list[Origin]:
    """Past the limits a fact is forgotten too soon, never too late."""
    alike = sum(origin[0] == new[0] for origin in origins)
    full = alike >= MOST_ORIGINS_ALIKE or len(origins) >= MOST_ORIGINS
    return origins if full or new in origins else [*origins, new]


def _gist(fact: str) -> str:
    """What is left without case, spacing, punctuation and Markdown. `C#` differs from `C`, and 1.5 from 15."""
    folded = re.sub(r"^\s*\d+[.)] |^[#+> ]+|`", "", unicodedata.normalize("NFKC", fact).casefold())
    pieces = re.split(r"(?<=\d)\.(?=\d)", folded)
    return ".".join(
        "".join(c for c in piece if c == "#" or unicodedata.category(c)[0] not in "PZC") for piece in pieces
    )
