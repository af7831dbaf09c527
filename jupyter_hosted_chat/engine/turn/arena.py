"""One question to two profiles at once. Neither gets tools, so nothing can run twice."""

import asyncio

from ...chat.errors import ModelError
from .journal import Journal
from .model_step import ModelStep, check_finish


async def compare(journal: Journal, models: list[ModelStep]) -> None:
    """Fails only if both sides do."""

    async def answer(side: int) -> None:
        try:
            message, answer = await models[side].answer()
            journal.add_side(side, message)
            check_finish(answer, first=True)
        except ModelError as error:
            journal.fail_side(side, {"kind": error.kind, "message": str(error)})
            raise

    for model in models:
        await model.make_room()
    outcomes = await asyncio.gather(answer(0), answer(1), return_exceptions=True)
    for outcome in outcomes:
        if outcome and not isinstance(outcome, ModelError):
            raise outcome
    if outcomes[0] and outcomes[1]:
        raise outcomes[0]
