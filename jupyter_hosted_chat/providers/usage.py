"""Gives every endpoint's token counts one meaning: input includes the cache's reads and writes."""

from typing import Any

from ..chat.exchange import Usage
from ..chat.message import Json
from .events import as_object

_DETAILS = ("prompt_tokens_details", "input_tokens_details", "prompt_token_details")
_READS = ("cached_tokens", "num_cached_tokens", "prompt_cache_hit_tokens", "cache_read_input_tokens")
_WRITES = ("cache_write_tokens", "cache_creation_tokens", "cache_creation_input_tokens")


def read_usage(report: Json) -> Usage | None:
    details = as_object(next(filter(None, map(report.get, _DETAILS)), None))
    counts = {**report, **{name: value for name, value in details.items() if value}}
    prompt = _count(report, "prompt_tokens", "input_tokens")
    output = _count(report, "completion_tokens", "output_tokens")
    total, read, written = _count(report, "total_tokens"), _count(counts, *_READS), _count(counts, *_WRITES)
    reasoning = _count(as_object(report.get("completion_tokens_details")), "reasoning_tokens")
    # Each may be inside the prompt's count or beside it, and a token that is read may be counted as written too.
    readings = [
        size
        for size in (prompt, prompt + read + written, prompt + read, prompt + written)
        if size >= max(read, written)
    ]
    anthropic = not details and not report.keys() & {"prompt_tokens", "cached_tokens", "num_cached_tokens"}
    usual = prompt + read + written if anthropic else readings[0]
    prompt = next((size for size in readings if total - size in (output, output + reasoning)), usual)
    if not prompt:
        return None
    # Some leave the reasoning out of the output, though it is in the total and on the bill.
    return Usage(prompt, max(output, total - prompt), read, min(written, prompt - read), _cost(report))


def _cost(report: Json) -> float | None:
    cost = report.get("cost")
    cost = _amount(cost.get("total_cost") if isinstance(cost, dict) else cost)
    if report.get("is_byok") is True:
        upstream = _amount(as_object(report.get("cost_details")).get("upstream_inference_cost"))
        return cost if upstream is None else (cost or 0) + upstream
    return cost


def _count(report: Json, *names: str) -> int:
    return int(next(filter(None, (_amount(report.get(name)) for name in names)), 0))


def _amount(value: Any) -> float | None:
    return value if type(value) in (int, float) and 0 <= value < 1e9 else None
