"""Ask one endpoint for one answer, trying again while the failure may pass and nothing has been said."""

import asyncio
import json
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from time import monotonic, time
from typing import cast

import sqlalchemy as sa

from ..chat.conversation import Conversation
from ..chat.errors import BadCall, Missing, ModelError, Unavailable
from ..chat.exchange import Answer, Prompt, Usage
from ..chat.message import Json, Part, calls_of
from ..chat.partial import PartialReply
from ..chat.profile import Endpoint, Prices
from ..chat.tokens import prompt_tokens, tokens
from ..chat.turn import Purpose, Step, StepUsage
from ..profiles.profiles import Profiles
from ..providers.client import Providers
from ..store.changes import Changes
from ..store.database import Database
from ..store.usage import Reservation
from .clock import Clock
from .context.pictures import Pictures
from .context.trials import accepted
from .monitor import Monitor
from .quota import Quota
from .silence import silence_told

LONGEST_WAIT = 30  # seconds, for a Retry-After
LONGEST_WAIT_ON_TRIAL = 90  # trials use up a minute's allowance, and the next turn would have to begin them again
WAITING = "Waiting for your other replies, which may use up today's quota…"


@dataclass
class Model:
    """An endpoint while one user asks it."""

    owner: str
    endpoint: Endpoint  # it gains the quirks that are found
    record: Callable[[Step], None]  # hears of each request that may have been billed
    tell: Callable[[str, Json], None] = lambda kind, data: None  # hears of waits, even if the answer is not shown
    partial: PartialReply = field(default_factory=PartialReply)


class _Answering(Exception):
    pass


@dataclass(frozen=True)
class Models:
    providers: Providers
    profiles: Profiles
    database: Database
    changes: Changes
    monitor: Monitor
    quota: Quota
    clock: Clock
    pictures: Pictures = field(default_factory=Pictures)

    async def ask(self, model: Model, prompt: Prompt, purpose: Purpose, *, on_trial: bool = False) -> Answer:
        """A prompt that is `on_trial` may well be refused, so a failure that is likely a refusal is taken for one."""
        if model.endpoint.refusal:
            raise ModelError("auth", model.endpoint.refusal)
        attempt = 0
        while True:
            try:
                reservation = self._reservation(model, prompt)
                async with self.quota.held(reservation, lambda: model.tell("progress", {"message": WAITING})):
                    with silence_told(model.partial, model.tell, self.clock):
                        return await self._ask_once(model, prompt, purpose, reservation)
            except ModelError as error:
                if model.partial.parts:
                    error.objection = None  # it took the prompt
                    raise
                if not error.passing or (on_trial and error.objection and error.objection.likely):
                    raise
                if (error.retry_after or 0) > (LONGEST_WAIT_ON_TRIAL if on_trial else LONGEST_WAIT):
                    raise ModelError("rate_limit", str(error), retry_after=error.retry_after) from None
                if attempt == len(self.clock.backoff):
                    raise
                wait = error.retry_after or self.clock.backoff[attempt] * random.uniform(1, 1.25)
                attempt += 1
                retry = {"kind": error.kind, "message": str(error), "attempt": attempt, "retry_at": time() + wait}
                model.partial.emit("retry", retry)
            await asyncio.sleep(wait)

    async def probe(self, model: Model, prompt: Prompt, purpose: Purpose) -> None:
        """Raise if the prompt is refused. If it is not, the request ends at the first word, unseen."""

        def listen(kind: str, data: Json) -> None:
            if kind not in ("warning", "retry"):
                raise _Answering
            model.partial.emit(kind, data)

        unseen = replace(model, partial=PartialReply(listen))
        try:
            with suppress(_Answering, BadCall):
                accepted(await self.ask(unseen, prompt, purpose, on_trial=True))
        finally:
            model.endpoint = unseen.endpoint

    async def endpoint(self, owner: str, profile_id: str) -> Endpoint:
        profiles = self.profiles
        return await self.database.read(lambda db: profiles.endpoint(db, owner, profiles.get(db, owner, profile_id)))

    async def summariser(self, conversation: Conversation, asking: Model) -> Model:
        """The model that writes the conversation's summaries and its title, on behalf of the one that answers."""
        owner, own, chosen = conversation.owner, asking.endpoint, conversation.settings.summary_profile_id

        def read(db: sa.Connection) -> Endpoint:
            try:
                profile = self.profiles.get(db, owner, chosen or own.profile_id)
            except Missing:
                return own  # it was deleted
            if chosen:
                return self.profiles.endpoint(db, owner, profile)
            return replace(own, quirks=own.quirks.union(profile.quirks.get(own.settings.model, ())))  # learnt since

        return replace(asking, endpoint=await self.database.read(read), partial=PartialReply())

    def _reservation(self, model: Model, prompt: Prompt) -> Reservation:
        """A prompt may have twice its estimate. An answer with no limit may fill the window, and so may the web."""
        if not self.quota.policy.daily_token_quota:
            return Reservation(model.owner, 0, 0)
        asked, window = prompt_tokens(prompt), model.endpoint.settings.context_window
        limit = None if prompt.searches or prompt.fetches else model.endpoint.settings.max_output_tokens
        return Reservation(model.owner, asked, min(2 * asked + (limit or window), window))

    async def _ask_once(self, model: Model, prompt: Prompt, purpose: Purpose, reservation: Reservation) -> Answer:
        endpoint, partial = model.endpoint, model.partial
        partial.clear()
        start, answer, refused = monotonic(), None, False
        try:
            answer = await self.providers.ask(endpoint, prompt, partial)
            if answer.finish == "cut_off" and not partial.parts and not answer.reason:
                raise ModelError(
                    "network", "The endpoint ended its answer before it said anything. Try again.", passing=True
                )
            return answer
        except ModelError as error:
            refused = not partial.parts and not isinstance(error, BadCall)
            raise
        finally:
            if not refused:
                usage = (answer and answer.usage) or _estimated(prompt, answer.parts if answer else partial.parts)
                step: Step = {
                    "purpose": purpose,
                    "profile_id": endpoint.profile_id,
                    "model": endpoint.settings.model,
                    "usage": cast(StepUsage, asdict(_priced(usage, endpoint.settings.prices))),
                    "started_at": reservation.at,
                    "first_token_ms": round((partial.began_at - start) * 1000) if partial.began_at else None,
                    "duration_ms": round((monotonic() - start) * 1000),
                }
                reservation.spent = usage.input_tokens + usage.output_tokens
                model.record(step)
                self.monitor.model_asked(model.owner, step)
            if partial.quirks:  # stored before the turn ends, since the next request may follow at once
                found, partial.quirks = partial.quirks, set()
                model.endpoint = replace(endpoint, quirks=endpoint.quirks | found)
                with suppress(Unavailable):
                    shared = await self.database.write(self.profiles.learn, model.owner, endpoint, found)
                    self.changes.changed(None if shared else model.owner, "profiles")


def _priced(usage: Usage, prices: Prices | None) -> Usage:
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
    return Usage(prompt_tokens(prompt), tokens(said + called), estimated=True)
