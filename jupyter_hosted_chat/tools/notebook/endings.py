"""How each ending of a run counts, and what the model is told of it."""

from ...chat.message import Outcome
from .kernels.model import State

_UNSEEN_END = "was sent, but its end was not seen, so it may still be running."

ENDINGS: dict[State, tuple[Outcome, str]] = {
    "ok": ("ok", "ran."),
    "error": ("error", "failed."),
    "interrupted": ("error", "was interrupted before its end."),
    "asked_for_input": ("error", "asked for keyboard input, which nobody can give here. Put the value in the code."),
    "died": ("error", "did not finish: the kernel died or was restarted, and its variables are gone."),
    "lost": ("unknown", _UNSEEN_END),
    "running": ("unknown", _UNSEEN_END),
}
