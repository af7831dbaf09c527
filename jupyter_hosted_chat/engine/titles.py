"""Name a conversation: at once by the start of its message, then by asking the model."""

import re
from contextlib import suppress

import sqlalchemy as sa

from ..chat.conversation import LONGEST_TITLE, provisional_title
from ..chat.errors import Missing, ModelError
from ..chat.exchange import Prompt, PromptMessage
from ..chat.message import text_of
from ..chat.profile import Endpoint
from ..chat.tokens import head
from ..chat.turn import Step
from ..store import conversations, usage
from ..wiring import Services
from . import prompts
from .asking import Asker
from .branch import Branch
from .compaction import summariser

QUOTES = ('""', "''", "**", "“”", "„“", "«»", "「」", "《》")
ORNAMENT = re.compile(r"^\W*(?:title|titel|titre|t[íi]tulo|titolo|标题|標題|タイトル|제목)\W*?[:：]|^#+ |\*\*|`", re.I)


async def write_title(engine: Services, branch: Branch, own: Endpoint) -> None:
    """Tried once. If it fails, the provisional title stays."""
    owner, conversation_id = branch.conversation.owner, branch.conversation.id
    said = (message for message in branch.history if message.role != "tool" and text_of(message.parts))
    lines = [f"{message.role}: {head(text_of(message.parts), 400)}" for message in said][:2]
    steps: list[Step] = []
    title = ""
    with suppress(ModelError):
        asker = Asker(engine, owner, await engine.database.read(summariser, engine, branch, own), steps.append)
        answer = await asker.ask(
            Prompt(prompts.TITLER, [PromptMessage("user", "\n\n".join(lines))], room=1024), "title"
        )
        title = _cleaned(text_of(answer.parts)) if answer.finish == "stop" else ""

    def keep(db: sa.Connection) -> None:
        usage.record(db, owner, conversation_id, steps, [])
        with suppress(Missing):
            conversation = conversations.get(db, owner, conversation_id)
            if not conversation.titled:
                conversations.change(db, conversation_id, title=title or conversation.title, titled=True)

    await engine.database.write(keep)
    engine.changes.changed(owner, "conversation", conversation_id)


def _cleaned(answer: str) -> str:
    """Empty when the model chatted instead."""
    line = ORNAMENT.sub("", answer.strip()).strip().rstrip(".。")
    if len(line) > 1 and line[0] + line[-1] in QUOTES:
        line = line[1:-1].rstrip(".。")
    return provisional_title(line) if "\n" not in line and len(line) <= 2 * LONGEST_TITLE else ""
