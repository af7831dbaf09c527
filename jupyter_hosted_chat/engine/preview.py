"""Show the user what the model would be sent next."""

import json
from typing import cast

import sqlalchemy as sa
from typing_extensions import TypedDict

from ..chat.exchange import PromptMessage
from ..chat.message import Role
from ..chat.profile import Endpoint
from ..chat.tool import TurnScope
from ..store import conversations
from ..wiring import Services
from .branch import Branch


class ContextSizes(TypedDict):
    system: int
    tools: int
    memory: int
    summary: int
    history: int


class ShownMessage(TypedDict):
    role: Role
    text: str


class ContextJson(TypedDict):
    """Sizes are in tokens."""

    window: int
    budget: int
    reserve: int
    used: int
    estimated: bool
    sizes: ContextSizes
    system: str
    tools: list[str]
    messages: list[ShownMessage]


async def preview(engine: Services, owner: str, conversation_id: str, *, may_execute: bool) -> ContextJson:
    def read(db: sa.Connection) -> Branch:
        conversation = conversations.get(db, owner, conversation_id)
        return Branch.read(db, engine, conversation, conversation.leaf_id)

    branch = await engine.database.read(read)
    profile = branch.profile.settings.model_copy(update={"model": branch.model or branch.profile.settings.model})
    settings = branch.settings
    scope = TurnScope(owner, conversation_id, "", settings, profile, None, branch.history, lambda _: None, wait=False)
    offer = await engine.tools.offer(scope, may_execute=may_execute)
    endpoint = Endpoint(branch.profile.id, profile, quirks=frozenset(branch.profile.quirks.get(profile.model, ())))
    frame = branch.frame(profile, endpoint.issuer, offer.definitions if endpoint.takes_tools else None)
    context = await branch.context(frame)
    return {
        "window": profile.context_window,
        "budget": frame.budget,
        "reserve": frame.reserve,
        "used": context.used,
        "estimated": not context.measured,
        "sizes": cast(
            ContextSizes, {name: round(size * context.used / context.estimate) for name, size in context.sizes.items()}
        ),
        "system": context.prompt.system,
        "tools": [tool.name for tool in frame.tools],
        "messages": [{"role": message.role, "text": _shown(message)} for message in context.prompt.messages],
    }


def _shown(message: PromptMessage) -> str:
    calls = [f"{call['name']}({json.dumps(call['arguments'], ensure_ascii=False)})" for call in message.calls]
    return "\n".join(filter(None, [message.text, *calls, *["[image]"] * len(message.images)]))
