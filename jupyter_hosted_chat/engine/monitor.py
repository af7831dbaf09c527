"""Prometheus metrics and audit events. Neither holds message text, a tool's arguments or a secret."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from jupyter_events import EventLogger
from prometheus_client import Counter, Gauge, Histogram
from traitlets.config import Config

from ..chat.errors import ErrorKind

if TYPE_CHECKING:  # Jupyter's start does without pydantic
    from ..chat.turn import Step, Turn

SCHEMA = "urn:jupyter-hosted-chat:audit"

# No label takes its values from users or models, so the number of series is bounded.
_RUNNING = Gauge("hosted_chat_turns_running", "Turns that this process runs, or that wait for an approval in it.")
_TURNS = Counter("hosted_chat_turns", "Turns that have ended.", ["status"])
_ERRORS = Counter("hosted_chat_errors", "Turns that failed.", ["kind"])
_TOKENS = Counter("hosted_chat_tokens", "Tokens of model requests.", ["purpose", "type"])
_TOOL_CALLS = Counter("hosted_chat_tool_calls", "Tool calls that have an outcome.", ["server", "outcome"])
_LIMITED = Counter("hosted_chat_limited_requests", "Requests refused for a user's rate limit or quota.")
_FIRST_TOKEN = Histogram(
    "hosted_chat_first_token_seconds",
    "From sending a request for an answer to its first text.",
    buckets=(0.1, 0.25, 0.5, 1, 2, 4, 8, 15, 30, 60, 120),
)
for _status in ("completed", "stopped", "interrupted", "failed"):
    _TURNS.labels(_status)
for _kind in get_args(ErrorKind):
    _ERRORS.labels(_kind)


class Monitor:
    def __init__(self, config: Config | None = None) -> None:
        # Not the server's own logger, whose events every user can subscribe to, and can forge.
        self._events = EventLogger(config=config or Config())
        if self._events.handlers:
            self._events.register_event_schema(Path(__file__).with_name("audit.yaml"))

    def turn_started(self, turn: "Turn") -> None:
        _RUNNING.inc()
        self._audit("turn_started", turn.owner, **_ids(turn))

    def turn_ended(self, turn: "Turn", *, ran_here: bool = True) -> None:
        _RUNNING.dec(ran_here)
        status, kind = turn.status if turn.ended_at else "interrupted", turn.error and turn.error["kind"]
        _TURNS.labels(status).inc()
        if kind:
            _ERRORS.labels(kind).inc()
        self._audit("turn_ended", turn.owner, **_ids(turn), outcome=status, error=kind)

    def model_asked(self, owner: str, step: "Step") -> None:
        usage = step["usage"]
        counts = {"input": usage["input_tokens"], "output": usage["output_tokens"], "cached": usage["cached_tokens"]}
        for name, count in counts.items():
            _TOKENS.labels(step["purpose"], name).inc(count)
        if step["purpose"] == "answer" and step["first_token_ms"] is not None:
            _FIRST_TOKEN.observe(step["first_token_ms"] / 1000)
        ids = {"profile_id": step["profile_id"]}
        self._audit("model_asked", owner, ids=ids, purpose=step["purpose"], model=step["model"], tokens=counts)

    def tool_started(self, turn: "Turn", key: str) -> None:
        self._audit("tool_started", turn.owner, **_ids(turn), tool=key)

    def tool_ended(self, turn: "Turn", key: str, outcome: str) -> None:
        _TOOL_CALLS.labels(key.partition("/")[0], outcome).inc()
        self._audit("tool_ended", turn.owner, **_ids(turn), tool=key, outcome=outcome)

    def outside_tool_started(self, owner: str, key: str) -> None:
        self._audit("tool_started", owner, ids={}, tool=key)

    def outside_tool_ended(self, owner: str, key: str, outcome: str) -> None:
        _TOOL_CALLS.labels(key.partition("/")[0], outcome).inc()
        self._audit("tool_ended", owner, ids={}, tool=key, outcome=outcome)

    def answered(self, owner: str, method: str, route: str, ids: dict[str, str], status: int) -> None:
        """Reading is not recorded, unless it is refused or takes data away."""
        if status == 429:
            _LIMITED.inc()
        if method != "GET" or status == 403 or "export" in route:
            self._audit("request", owner, route=f"{method} {route}", ids=ids, status=status)

    def _audit(self, action: str, user: str, **fields: Any) -> None:
        if self._events.handlers:
            given = {name: value for name, value in fields.items() if value is not None}
            self._events.emit(schema_id=SCHEMA, data={"action": action, "user": user, **given})


def _ids(turn: "Turn") -> dict[str, Any]:
    return {"ids": {"conversation_id": turn.conversation_id, "turn_id": turn.id}}
