"""Text that was written for a terminal, as it is left on the screen."""

import re

# Colours and moves of the cursor; links and titles; the choice of a character set.
_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-9A-Z])")
_STEP_BACK = re.compile(r"(\x08+)")


def as_shown(text: str) -> str:
    """Of a progress bar, only the last state stays."""
    return "\n".join(map(_last_state, _CODE.sub("", text).split("\n")))


def overwritten(text: str) -> str:
    """The same with its colours, for text that may go on: a last carriage return is yet to take effect."""
    if "\r" not in text and "\b" not in text:
        return text
    return "\n".join(map(_last_state, text.split("\n"))) + "\r" * text.endswith("\r")


def _last_state(line: str) -> str:
    """A state is taken whole: laid over a longer one, it would end in that one's digits."""
    if "\r" in line:
        line = next((state for state in reversed(line.split("\r")) if _CODE.sub("", state).strip("\b")), "")
    if "\b" not in line:
        return line
    shown: list[str] = []
    for piece in _STEP_BACK.split(line):
        if piece.startswith("\b"):
            del shown[-len(piece) :]
        else:
            shown += piece
    return "".join(shown)
