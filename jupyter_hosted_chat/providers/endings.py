"""The finish reasons that are known, in any protocol: gateways pass on those of the model's own."""

import re

from ..chat.exchange import Finish

_NAMES: dict[Finish, str] = {
    "stop": "stop stop_sequence stop_word end end_turn eos eos_token complete completed done finished normal "
    "tool_call tool_calls tool_use function_call",
    "length": "length max_tokens max_output_tokens model_length",
    "content_filter": "content_filter content_filtered guardrail_intervened refusal safety image_safety sensitive "
    "recitation prohibited_content blocklist spii",
    "pause": "pause_turn",
    "cut_off": "abort insufficient_system_resource",
}
_FINISHES = {name.replace("_", ""): finish for finish, names in _NAMES.items() for name in names.split()}


def finish_of(reason: str) -> Finish | None:
    """Whatever its case and its separators, and with any detail after a colon."""
    return _FINISHES.get(re.sub("[_ -]", "", reason.lower().partition(":")[0]))
