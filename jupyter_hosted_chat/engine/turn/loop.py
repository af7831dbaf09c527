"""A whole turn: ask the model, run the tools, record, repeat."""

from ...chat.errors import ModelError
from ...chat.message import calls_of
from ...chat.policy import Policy
from .journal import Journal
from .model_step import ModelStep, check_finish
from .tool_step import ToolStep

MOST_PAUSES = 3


async def converse(journal: Journal, model: ModelStep, tools: ToolStep, policy: Policy) -> None:
    """Returns when the model has finished. However it ends, the registry then has the journal store the rest."""
    calls_left, pauses = policy.max_tool_calls, 0
    for step in range(policy.max_steps):
        message, answer = await model.answer()
        journal.add_answer(message, answer.finish)
        check_finish(answer, first=step == 0)

        calls = calls_of(message.parts)
        if not calls:
            pauses += 1
            if answer.finish != "pause" or pauses > MOST_PAUSES:
                return
        await journal.commit()  # a call is stored before it is sent

        await tools.run(calls[:calls_left], model.offer)
        calls_left -= len(calls)
        if calls_left < 0:
            raise _at_limit(f"{policy.max_tool_calls} tool calls", "max_tool_calls")
    raise _at_limit(f"{policy.max_steps} model requests", "max_steps")


def _at_limit(limit: str, setting: str) -> ModelError:
    return ModelError("step_limit", f"This turn reached its limit of {limit} (c.HostedChat.{setting}). Continue it.")
