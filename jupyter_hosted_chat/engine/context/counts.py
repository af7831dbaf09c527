"""Read in an endpoint's count of a prompt whether its model may have been given less than was sent.

The usual estimate is too high to prove that, so a count is held against the fewest tokens that a text can have.
"""

import json
from collections.abc import Sequence

from ...chat.exchange import Prompt, PromptMessage
from ...chat.message import Measure, Message, Size
from ...chat.tokens import BYTES_PER_TOKEN, IMAGE, message_tokens, prompt_tokens, tokens, tool_tokens
from .assemble import Frame

SMALLEST_CUT = 1024  # tokens; a count that has never been as large is a small prompt's, or made up
USUAL_WINDOWS = [2**power for power in range(11, 19)]
SMALL_WINDOWS = USUAL_WINDOWS[:3]  # a test of these costs little
SHORT = 0.75  # of the fewest tokens; no tokenizer gets below this
NOTABLE = 100  # tokens of growth
JITTER = 0.02  # of a count, since a gateway's providers have different chat templates
WIDEST_GUESS = 8192  # tokens of the first message that was dropped, where no earlier count says more

_ASCII_WORDS = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))
_NOT_ASCII = bytes(range(128, 256))


def size_of(prompt: Prompt) -> Size:
    messages = prompt.messages
    asked = max(position for position, message in enumerate(messages) if message.role == "user")
    replays = sum(tokens(json.dumps(message.replay)) for message in messages if message.replay)
    thoughts = sum(tokens(message.reasoning) for message in messages[asked:])
    return {
        "words": _fewest_in(prompt.system, messages),
        "tools": tool_tokens(prompt.tools) // 3,  # a chat template may write them more tersely than JSON does
        "passing": replays + thoughts + IMAGE * sum(len(message.images) for message in messages),
    }


def measures(frame: Frame, history: Sequence[Message]) -> list[Measure]:
    """Of this endpoint's earlier requests on the branch, since its summary."""
    found = (message.measure for message in history if message.measure)
    return [measure for measure in found if (measure["issuer"], measure["through"]) == (frame.issuer, frame.through)]


def is_credible(count: int, size: Size) -> bool:
    """As a count of the whole prompt. Some endpoints leave out what they had cached, and some proxies invent one."""
    return count >= SHORT * size["words"] - 5 * NOTABLE


def is_made_up(count: int, estimate: int) -> bool:
    """The prompt has fewer bytes than that."""
    return count > BYTES_PER_TOKEN * estimate


def falls_short(count: int, size: Size, earlier: Sequence[Measure]) -> bool:
    """Of the prompt, or of what that has grown by."""
    return count < SHORT * size["words"] or _has_stalled(count, size, earlier)


def window_just_above(count: int) -> int | None:
    return next((usual for usual in USUAL_WINDOWS if 0.9 * usual < count <= usual), None)


def hinted_window(prompt: Prompt, count: int, size: Size, earlier: Sequence[Measure]) -> int | None:
    """A window that would explain a count which does not fall short. A whole prompt may give such a hint by chance."""
    if count < SMALLEST_CUT:
        return None
    if count in USUAL_WINDOWS or count + 1 in USUAL_WINDOWS:
        return count
    if 2 * (count - 2) in USUAL_WINDOWS:  # Ollama may keep half a window and 2
        return 2 * (count - 2)
    if any(count == reported and size["words"] > then["words"] for reported, then in _comparable(size, earlier)):
        return count
    estimate = prompt_tokens(prompt)
    plain = estimate - tool_tokens(prompt.tools) - size["passing"]
    if count < (0.6 if count % 1000 == 0 or count % 1024 == 0 else 0.35) * plain:
        return count
    for last in _possible(earlier[-1:]):
        before, growth = last["reported"], estimate - size["passing"] - last["estimated"]
        if _comparable(size, [last]) and count - before < 0.7 * growth * min(1, before / last["estimated"]):
            return next((usual for usual in SMALL_WINDOWS if max(count, before) <= usual < before + growth), None)
    return None


def window_bounds(prompt: Prompt, count: int, size: Size, earlier: Sequence[Measure]) -> tuple[int, int] | None:
    """The least and the most that the window is if the prompt was cut. None if no cut would give this count.

    An endpoint that drops whole messages counts less than its window, by no more than the last one that it dropped,
    and no less than half of it twice in a row.
    """
    least = max([count, *(measure["reported"] for measure in _possible(earlier))])
    estimate, longest = prompt_tokens(prompt), max(map(message_tokens, prompt.messages))
    most = min(2 * least, count + 2 * longest, max(estimate, least * 5 // 4))
    if not earlier and SHORT * _fewest_in(prompt.system, prompt.messages[-1:]) <= count < SHORT * size["words"]:
        most = max(most, min(estimate, WIDEST_GUESS))
    elif least < SMALLEST_CUT:
        return None
    return (least, most) if most > max(least, SMALLEST_CUT) else None


def leaves_tools_out(prompt: Prompt, count: int, size: Size, earlier: Sequence[Measure]) -> bool:
    """It is right for the messages alone, and too small for them with the tools. The first count of these decides."""
    if size["tools"] < max(NOTABLE / 2, size["words"] / 6) or _comparable(size, earlier):
        return False
    messages = prompt_tokens(prompt) - tool_tokens(prompt.tools)
    return SHORT * size["words"] <= count < min(size["words"] + size["tools"], 1.25 * messages + 50)


def _has_stalled(count: int, size: Size, earlier: Sequence[Measure]) -> bool:
    for reported, then in _comparable(size, _possible(earlier)):
        growth = size["words"] - then["words"]
        if growth >= NOTABLE and count - (reported - then["passing"]) + JITTER * count < SHORT * growth:
            return True
    return False


def _possible(earlier: Sequence[Measure]) -> list[Measure]:
    return [measure for measure in earlier if not is_made_up(measure["reported"], measure["estimated"])]


def _comparable(size: Size, earlier: Sequence[Measure]) -> list[tuple[int, Size]]:
    """The counts with the same tools, which an endpoint may or may not count."""
    return [
        (one["reported"], one["size"]) for one in earlier if "size" in one and one["size"]["tools"] == size["tools"]
    ]


def _fewest_in(system: str, messages: Sequence[PromptMessage]) -> int:
    calls = (json.dumps(call["arguments"], ensure_ascii=False) for message in messages for call in message.calls)
    return _fewest(" ".join([system, *(message.text for message in messages), *calls])) + 2 * len(messages)


def _fewest(text: str) -> int:
    """A token for each word, or for 12 bytes of a script without spaces. Spaces and rules may cost next to nothing."""
    spaced = text.encode().translate(_ASCII_WORDS)
    plain = spaced.translate(None, _NOT_ASCII)
    return max(len(plain.split()), (len(plain) - plain.count(b" ")) // 12) + (len(spaced) - len(plain)) // 12
