"""What every conversation is told about its user: their own instructions, and lasting facts."""

import re
import unicodedata
from dataclasses import dataclass, field, replace

LIMIT = 4000  # UTF-8 bytes; it goes into every request, also on the smallest window
FACT_LIMIT = 300  # characters
MOST_PENDING = 50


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

    @property
    def in_use(self) -> str:
        return self.text if self.enabled else ""

    def with_fact(self, fact: str) -> "Memory | None":
        """None when there is no room for it."""
        text = f"{self.text.rstrip()}\n- {fact}".lstrip("\n")
        return replace(self, text=text) if len(text.encode()) <= LIMIT else None

    def learn(self, facts: list[str], *, confirm: bool) -> "Memory":
        """Add the facts that are new. Those to confirm, and those that find no room, wait for the user."""
        memory, known = self, {_gist(line) for line in [*self.text.splitlines(), *self.pending, ""]}
        for raw in facts:
            fact = " ".join(raw.split()).removeprefix("- ")
            if len(fact) > FACT_LIMIT or _gist(fact) in known:
                continue
            known.add(_gist(fact))
            grown = None if confirm else memory.with_fact(fact)
            memory = grown or replace(memory, pending=[*memory.pending, fact][-MOST_PENDING:])
        return memory


def _gist(fact: str) -> str:
    """What is left without case, spacing, punctuation and Markdown. `C#` differs from `C`, and 1.5 from 15."""
    folded = re.sub(r"^\s*\d+[.)] |^[#+> ]+|`", "", unicodedata.normalize("NFKC", fact).casefold())
    pieces = re.split(r"(?<=\d)\.(?=\d)", folded)
    return ".".join(
        "".join(c for c in piece if c == "#" or unicodedata.category(c)[0] not in "PZC") for piece in pieces
    )
