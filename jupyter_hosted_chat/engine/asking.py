"""Ask one endpoint for one answer, trying again while the failure may pass and nothing has been said."""

import asyncio
import json
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from time import monotonic, time

from ..chat.errors import ModelError, Unavailable
from ..chat.exchange import Answer, Prompt, Usage
from ..chat.message import Json, Part, calls_of
from ..chat.partial import PartialReply
from ..chat.profile import Endpoint, Prices
from ..chat.tokens import history_tokens, tokens, tool_tokens
from ..chat.turn import Purpose, Step
from ..wiring import Services

BACKOFF = (0.5, 2.0)  # seconds before each further attempt
LONGEST_WAIT = 30  # for a Retry-After


@dataclass
class Asker:
    engine: Services
    owner: str
    endpoint: Endpoint
    record: Callable[[Step], None]  # hears of each request that may have been billed
    emit: Callable[[str, Json], None] = lambda kind, data: None
    draft: PartialReply = field(default_factory=PartialReply)

    async def ask(self, prompt: Prompt, purpose: Purpose) -> Answer:
        if self.endpoint.refusal:
            raise ModelError("auth", self.endpoint.refusal)
        attempt = 0
        while True:
            try:
                return await self._once(prompt, purpose)
            except ModelError as error:
                if self.draft.parts or not error.passing:
                    raise
                if (error.retry_after or 0) > LONGEST_WAIT:
                    raise ModelError("rate_limit", str(error), retry_after=error.retry_after) from None
                if attempt == len(BACKOFF):
                    raise
                wait = error.retry_after or BACKOFF[attempt] * random.uniform(1, 1.25)
                attempt += 1
                self.emit(
                    "retry", {"kind": error.kind, "message": str(error), "attempt": attempt, "retry_at": time() + wait}
                )
            await asyncio.sleep(wait)

    async def _once(self, prompt: Prompt, purpose: Purpose) -> Answer:
        self.draft.clear()
        started_at, start, answer, refused = time(), monotonic(), None, False
        try:
            answer = await self.engine.providers.ask(self.endpoint, prompt, self.draft)
            if answer.finish == "cut_off" and not self.draft.parts:
                raise ModelError(
                    "network", "The endpoint ended its answer before it said anything. Try again.", passing=True
                )
            return answer
        except ModelError:
            refused = not self.draft.parts
            raise
        finally:
            if not refused:
                usage = (answer and answer.usage) or _estimated(prompt, answer.parts if answer else self.draft.parts)
                began = self.draft.began_at
                self._record(
                    {
                        "purpose": purpose,
                        "profile_id": self.endpoint.profile_id,
                        "model": self.endpoint.settings.model,
                        "usage": asdict(priced(usage, self.endpoint.settings.prices)),
                        "started_at": started_at,
                        "first_token_ms": round((began - start) * 1000) if began else None,
                        "duration_ms": round((monotonic() - start) * 1000),
                    }
                )
            await self._learn_quirks()

    def _record(self, step: Step) -> None:
        self.record(step)
        self.engine.monitor.model_asked(self.owner, step)

    async def _learn_quirks(self) -> None:
        """Stored before the turn ends, since the next request may follow at once."""
        if self.draft.quirks:
            self.endpoint = replace(self.endpoint, quirks=self.endpoint.quirks | self.draft.quirks)
            self.draft.quirks = set()
            with suppress(Unavailable):
                await self.engine.database.write(self.engine.profiles.remember_quirks, self.owner, self.endpoint)


def priced(usage: Usage, prices: Prices | None) -> Usage:
    """The provider's own figure comes first."""
    if usage.cost is not None or prices is None:
        return usage
    fresh = max(0, usage.input_tokens - usage.cached_tokens - usage.cache_write_tokens)
    dollars = (
        fresh * prices.input
        + usage.cached_tokens * (prices.input if prices.cache_read is None else prices.cache_read)
        + usage.cache_write_tokens * (prices.input if prices.cache_write is None else prices.cache_write)
        + usage.output_tokens * prices.output
    )
    return replace(usage, cost=dollars / 1e6)


def _estimated(prompt: Prompt, parts: list[Part]) -> Usage:
    said = "".join(part["text"] for part in parts if part["type"] == "text" or part["type"] == "reasoning")
    called = "".join(call["name"] + json.dumps(call["arguments"]) for call in calls_of(parts))
    asked = tokens(prompt.system) + tool_tokens(prompt.tools) + history_tokens(prompt.messages)
    return Usage(asked, tokens(said + called), estimated=True)
