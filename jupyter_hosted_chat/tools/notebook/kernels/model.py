"""What running code in a kernel comes to."""

from dataclasses import dataclass, field
from typing import Literal

from ....chat.errors import Conflict
from ....chat.message import Json

# `died` and `lost` mean that the code was sent and its end never seen: the kernel ended, or it ignored an interrupt.
State = Literal["waiting", "running", "ok", "error", "interrupted", "asked_for_input", "died", "lost"]


class NoKernel(Conflict):
    """There is no kernel that could take the code, so none was sent."""


@dataclass
class Run:
    """It is filled in as the kernel speaks, so whoever is cancelled still has all that came."""

    state: State = "waiting"  # for another cell to end; nothing has been sent
    outputs: list[Json] = field(default_factory=list)  # as a notebook stores them; an item is replaced, never changed
    execution_count: int | None = None
    elsewhere: dict[str, "Run"] = field(default_factory=dict)  # by cell: earlier ones whose displays it updated
