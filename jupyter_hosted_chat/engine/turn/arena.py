"""One question to two profiles at once. Neither gets tools, so nothing can run twice."""

import asyncio

from ...chat.errors import Invalid, ModelError
from ...chat.profile import Endpoint
from ...chat.turn import Arena, Side, failure_of
from .journal import Journal
from .model_step import ModelStep


def arena_between(first: Endpoint, second: Endpoint) -> Arena:
    """One model at two endpoints, or with other parameters, is a fair comparison."""
    if _asked_for(first) == _asked_for(second):
        problem = f"Both sides would ask {first.settings.model} at the same endpoint, with the same parameters."
        raise Invalid(f"{problem} Choose another model for one of them.")
    return {"sides": [_side(first), _side(second)], "vote": None}


async def compare(journal: Journal, models: list[ModelStep]) -> None:
    """Fails only if both sides do."""

    async def answer(side: int) -> None:
        try:
            message, answer = await models[side].answer()
            journal.add_side(side, message, answer.finish)
            models[side].check_finish(answer, first=True)
        except ModelError as error:
            journal.fail_side(side, failure_of(error))
            raise

    for model in models:
        await model.make_room()
    outcomes = await asyncio.gather(answer(0), answer(1), return_exceptions=True)
    for outcome in outcomes:
        if outcome and not isinstance(outcome, ModelError):
            raise outcome
    if outcomes[0] and outcomes[1]:
        raise outcomes[0]


def _asked_for(endpoint: Endpoint) -> tuple[object, ...]:
    """A gateway may choose the provider by a header."""
    return endpoint.issuer, endpoint.headers, endpoint.settings.parameters, endpoint.settings.max_output_tokens


def _side(endpoint: Endpoint) -> Side:
    name, model = endpoint.settings.name, endpoint.settings.model
    return {"profile_id": endpoint.profile_id, "name": name, "model": model, "message_id": None, "error": None}
