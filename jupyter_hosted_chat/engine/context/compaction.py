"""Fold a branch's older turns into one rolling summary, and learn lasting facts on the way."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

import sqlalchemy as sa

from ...chat.conversation import Checkpoint
from ...chat.errors import Invalid, ModelError
from ...chat.memory import Memory
from ...chat.profile import Endpoint
from ...chat.tokens import BYTES_PER_TOKEN
from ...chat.turn import Step
from ...store import conversations, documents, tree, usage
from ...store.changes import Changes
from ...store.database import Database
from ..models import Model, Models
from . import prompts
from .assemble import Context, Frame
from .branch import Branch
from .omissions import messages_without, summary_key
from .repair import split_turns
from .summary import Summary, summarise

THRESHOLD = 0.8  # of the budget
KEPT_TURNS = 4

Transaction = Callable[[Callable[[sa.Connection], None]], Awaitable[None]]


def due(frame: Frame, context: Context) -> int:
    """How many turns to fold before the next request of the running turn, which is the last."""
    if context.wanted + frame.reserve < THRESHOLD * frame.budget:
        return 0
    count = foldable(frame, context, context.turn_sizes[:-1])
    freed = sum(context.turn_sizes[:count]) * context.scale
    return count if context.wanted > frame.limit or freed >= frame.budget / 20 else 0


def foldable(frame: Frame, context: Context, sizes: list[int]) -> int:
    """How many of these completed turns to fold: at least one, and enough to leave room for new ones."""
    staying = context.estimate - context.sizes["history"] + sum(context.turn_sizes[len(sizes) :])
    budget = frame.budget / min(context.scale, BYTES_PER_TOKEN)  # in estimated tokens; a real one has at least a byte
    room = min(budget / 4, budget * 0.6 - staying)
    kept = 0
    while kept < min(KEPT_TURNS, len(sizes) - 1) and sum(sizes[-kept - 1 :]) <= room:
        kept += 1
    return len(sizes) - kept


@dataclass(frozen=True)
class Compactor:
    models: Models
    database: Database
    changes: Changes

    async def compact(self, branch: Branch, endpoint: Endpoint, *, fully: bool) -> Checkpoint:
        """By hand, on an idle conversation. Done `fully`, it keeps only the last turn."""
        owner, conversation_id, frame = branch.conversation.owner, branch.conversation.id, branch.frame(endpoint)
        context = await branch.context(frame)
        sizes = context.turn_sizes
        if len(sizes) < 2:
            raise Invalid("There is nothing to compact yet: the last turn always stays as it is.")
        steps: list[Step] = []
        try:
            count = min(len(sizes) if fully else foldable(frame, context, sizes), len(sizes) - 1)
            summary = await self.summarise(branch, frame, Model(owner, endpoint, steps.append), count)
            await self.fold(branch, summary, self.database.write)
        except ModelError as error:
            error.args = (f"Nothing was compacted, since no summary could be written. {error}",)
            raise
        finally:
            await self.database.write(usage.record, owner, conversation_id, steps, [])
            self.changes.changed(owner, "conversation", conversation_id)
        return summary.checkpoint

    async def summarise(self, branch: Branch, frame: Frame, asking: Model, turns: int) -> Summary:
        """The first turns of the history, without what the endpoint refuses in them. Nothing is stored."""
        try:
            model = await self.models.summariser(branch.conversation, asking)
        except ModelError as error:
            error.profile_id = branch.settings.summary_profile_id
            raise
        messages = [message for turn in split_turns(branch.history)[:turns] for message in turn]
        earlier = branch.checkpoint
        with model.blamed():
            return await summarise(
                partial(self.models.ask, model, purpose="summary"),
                partial(self.models.probe, model, purpose="summary"),
                lambda: model.endpoint.window,
                branch.settings.summary_prompt or prompts.SUMMARY,
                frame.summary_size,
                earlier
                and (replace(earlier, summary="") if summary_key(earlier.through) in frame.omissions else earlier),
                messages_without(messages, frame.omissions),
            )

    async def drop_forgotten(self, branch: Branch) -> None:
        """Before each request: a turn can wait or work for long, and a fact's source may be deleted meanwhile."""
        if branch.memory.origins:
            now = await self.database.read(documents.memory, branch.conversation.owner)
            if branch.memory.origins.keys() - now.origins.keys():
                branch.memory = now

    async def fold(self, branch: Branch, summary: Summary, transaction: Transaction) -> None:
        """Store the checkpoint and the facts, and let the branch go on from them."""
        owner, conversation_id, checkpoint = branch.conversation.owner, branch.conversation.id, summary.checkpoint
        before = after = Memory()

        def keep(db: sa.Connection) -> None:
            nonlocal before, after
            conversations.get(db, owner, conversation_id)
            tree.get(db, conversation_id, checkpoint.through)
            tree.put_checkpoint(db, conversation_id, checkpoint)
            conversations.change(db, conversation_id)
            before = after = documents.memory(db, owner)
            if before.enabled and branch.policy.allow_memory:
                after = before.learn(summary.facts, [conversation_id, checkpoint.through], confirm=checkpoint.untrusted)
            if after != before:
                documents.put_memory(db, owner, after)

        await transaction(keep)
        branch.fold(checkpoint)
        if (after.text, after.pending) != (before.text, before.pending):
            branch.memory = after  # now, or the next turn would change the start of the request a second time
            lines = after.text[len(before.text.rstrip()) :].splitlines()
            facts = [line.removeprefix("- ") for line in lines if line.strip()]
            pending = [fact for fact in after.pending if fact not in before.pending]
            self.changes.tell(owner, {"type": "learned", "facts": facts, "pending": pending})
            self.changes.changed(owner, "memory")
