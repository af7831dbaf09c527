"""Have the model name a conversation, which until then is named by the start of its first message."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass

import sqlalchemy as sa

from ..chat.conversation import LONGEST_TITLE, Conversation, provisional_title
from ..chat.errors import Missing, ModelError, OverLimit
from ..chat.exchange import Prompt, PromptMessage
from ..chat.message import Message, text_of
from ..chat.profile import Endpoint
from ..chat.tokens import head
from ..chat.turn import Step
from ..store import conversations, tree, usage
from ..store.changes import Changes
from ..store.database import Database
from .context import prompts
from .models import Model, Models

QUOTES = ('""', "''", "**", "“”", "„“", "«»", "「」", "《》")
ORNAMENT = re.compile(r"^\W*(?:title|titel|titre|t[íi]tulo|titolo|标题|標題|タイトル|제목)\W*?[:：]|^#+ |\*\*|`", re.I)


@dataclass(frozen=True)
class Titles:
    models: Models
    database: Database
    changes: Changes

    async def write(self, conversation: Conversation, history: list[Message], own: Endpoint) -> None:
        """Tried once. If it fails, the provisional title stays."""
        said = [message for message in history if message.role != "tool" and text_of(message.parts)][:2]
        lines = [f"{message.role}: {head(text_of(message.parts), 400)}" for message in said]
        prompt = Prompt(prompts.TITLER, [PromptMessage("user", "\n\n".join(lines))], room=1024)
        owner, steps, title = conversation.owner, list[Step](), ""
        seconds = self.models.clock.naming if self.models.quota.policy.daily_token_quota else None
        with suppress(ModelError, OverLimit, TimeoutError):
            model = await self.models.summariser(conversation, Model(owner, own, steps.append))
            answer = await asyncio.wait_for(self.models.ask(model, prompt, "title"), seconds)
            title = _cleaned(text_of(answer.parts)) if answer.finish == "stop" else ""

        def keep(db: sa.Connection) -> None:
            usage.record(db, owner, conversation.id, steps, [])
            with suppress(Missing):  # the conversation, or a message that the model has read, was deleted meanwhile
                if not (now := conversations.get(db, owner, conversation.id)).titled:
                    read = [tree.get(db, now.id, message.id).id for message in said]
                    sources = read if title else []
                    conversations.change(db, now.id, title=title or now.title, titled=True, title_sources=sources)

        await self.database.write(keep)
        self.changes.changed(owner, "conversation", conversation.id)


def _cleaned(answer: str) -> str:
    """Empty when the model chatted instead."""
    line = ORNAMENT.sub("", answer.strip()).strip().rstrip(".。")
    if len(line) > 1 and line[0] + line[-1] in QUOTES:
        line = line[1:-1].rstrip(".。")
    return provisional_title(line) if "\n" not in line and len(line) <= 2 * LONGEST_TITLE else ""
