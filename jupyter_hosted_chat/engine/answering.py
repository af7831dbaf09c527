"""Get the next answer on a branch: fit the context, ask, and recover from what can be recovered from."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

import sqlalchemy as sa

from ..chat.errors import ChatError, ModelError
from ..chat.exchange import Answer
from ..chat.message import Json, Message, Part, SourcePart, calls_of
from ..chat.partial import PartialReply
from ..chat.profile import Endpoint
from ..chat.shapes import checkpoint_json
from ..chat.tokens import tokens
from ..chat.turn import Step
from ..store import documents
from ..store.tree import images_of
from ..tools.offer import Offer
from ..wiring import Services
from . import compaction
from .asking import Asker
from .branch import Branch
from .context import Context, Frame
from .history import fresh_id
from .live import LiveTurn

SMALLEST_WINDOW = 8192


class Answerer:
    """With no `offer_for` it is one of the arena's two: it has no tools and no fallback."""

    def __init__(
        self,
        engine: Services,
        live: LiveTurn,
        branch: Branch,
        endpoint: Endpoint,
        emit: Callable[[str, Json], None],
        offer_for: Callable[[Endpoint], Awaitable[Offer]] | None = None,
    ) -> None:
        self._engine, self._live, self._branch, self._offer_for = engine, live, branch, offer_for
        self.asker = Asker(engine, live.turn.owner, endpoint, self._record, emit, PartialReply(emit))
        self.offer: Offer | None = None  # for the endpoint that is being asked
        self._tried = {endpoint.profile_id}
        self._may_fold = True
        self._at_most: int | None = None  # set once the provider has refused a request as too large
        self._last_step: Step | None = None
        self._sources = _sources(branch.history[-1])  # until a reply has listed them
        if self._sources:
            emit("references", {"items": self._sources})

    async def make_room(self) -> None:
        """Compact now if it is due, and not later."""
        frame = self._frame()
        await self._fold(frame, compaction.due(frame, await self._branch.context(frame)))
        self._may_fold = False

    def credit(self, message: Message) -> None:
        """Note that the last request produced this message."""
        if self._last_step:
            self._last_step["message_id"] = message.id

    async def answer(self) -> tuple[Message, Answer]:
        while True:
            if self._offer_for and not self.offer:
                self.offer = await self._offer_for(self.asker.endpoint)
            try:
                return await self._attempt()
            except ModelError as error:
                if self.asker.draft.parts or not self._offer_for or not await self._fail_over(error):
                    raise

    async def _attempt(self) -> tuple[Message, Answer]:
        frame, context = await self._fitted()
        try:
            answer = await self._ask(context)
        except ModelError as error:
            if error.kind != "context_overflow" or self.asker.draft.parts or self._at_most:
                raise
            self._at_most = context.estimate * 3 // 4
            refused = context.prompt
            real = replace(frame, budget=min(frame.budget, max(context.estimate, SMALLEST_WINDOW)))
            if await self._fold(frame, compaction.foldable(real, context, context.turn_sizes[:-1])):
                self._at_most = context.estimate
            frame, context = await self._fitted()
            if context.prompt.messages == refused.messages:
                raise
            answer = await self._ask(context)
        return self._message(answer, frame, context), answer

    async def _ask(self, context: Context) -> Answer:
        async with self._live.stoppable():
            return await self.asker.ask(context.prompt, "answer")

    async def _fitted(self) -> tuple[Frame, Context]:
        frame = self._frame()
        context = await self._branch.context(frame, self._at_most)
        if await self._fold(frame, compaction.due(frame, context)):
            frame = self._frame()
            context = await self._branch.context(frame, self._at_most)
        warn = self._live.warn
        if not frame.profile.takes_images and images_of(self._branch.history[-1]):
            warn(f"{frame.profile.name} is not sent images. If it takes them, say so in its profile.")
        if not _fits(frame, context) and frame.tools:
            warn("The message leaves no room for tools, so this reply has none. Shorten it, or use a larger window.")
            frame = replace(frame, tools=[])
            context = await self._branch.context(frame, self._at_most)
        if not _fits(frame, context) and frame.checkpoint:
            warn("The message leaves no room for the summary, so the model does not see it this time.")
            frame = replace(frame, checkpoint=None)
            context = await self._branch.context(frame, self._at_most)
        if not _fits(frame, context):
            raise ModelError("context_overflow", too_large(frame, context))
        if count := context.turns_left_out:
            turns = "The oldest turn was" if count == 1 else f"The oldest {count} turns were"
            warn(f"{turns} left out of this request to fit the window. Nothing was deleted.")
        if context.shrank:
            warn("This turn outgrew the budget, so the model sees its older steps shortened. They are stored whole.")
        if frame.checkpoint and tokens(frame.checkpoint.summary) > frame.summary_size:
            warn("The summary was written for a larger window, so it is sent shortened until the next compaction.")
        return frame, context

    def _frame(self) -> Frame:
        endpoint = self.asker.endpoint
        tools = self.offer.definitions if self.offer and endpoint.takes_tools else None
        return self._branch.frame(endpoint.settings, endpoint.issuer, tools)

    async def _fold(self, frame: Frame, turns: int) -> bool:
        if not turns or not self._may_fold:
            return False
        live, turn = self._live, self._live.turn
        live.emit("progress", {"message": "Summarising earlier turns…"})
        try:
            async with live.stoppable():
                folded = await compaction.fold(
                    self._engine, self._branch, frame, self.asker.endpoint, turns, self._record
                )
        except ModelError as error:
            self._may_fold = False
            live.warn(f"Earlier turns could not be summarised, and stay as they are. {error}")
            return False
        learned: list[Json | None] = []
        data = checkpoint_json(folded.checkpoint)
        turn.notices.append({"type": "compaction", **data})
        await live.commit(
            ("compaction", data),
            also=lambda db: learned.append(compaction.keep(db, turn.owner, turn.conversation_id, folded)),
        )
        self._branch.fold(folded.checkpoint)
        if learned[-1]:  # now, or the next turn would change the start of the request a second time
            self._branch.memory = await self._engine.database.read(documents.memory, turn.owner)
        compaction.announce(self._engine, turn.owner, learned[-1])
        return True

    async def _fail_over(self, error: ModelError) -> bool:
        failed, owner, profiles = self.asker.endpoint, self._live.turn.owner, self._engine.profiles
        spare_id = failed.settings.fallback_profile_id
        if not spare_id or spare_id in self._tried or error.kind == "content_filter":
            return False
        self._tried.add(spare_id)

        def open_spare(db: sa.Connection) -> Endpoint:
            return profiles.endpoint(db, owner, profiles.get(db, owner, spare_id))

        try:
            spare = await self._engine.database.read(open_spare)
        except ChatError as problem:
            self._live.warn(f"The fallback profile could not take over. {problem}")
            return False
        self.asker.endpoint, self.offer, self._at_most, self._may_fold = spare, None, None, True
        message = f"{spare.settings.name} took over from {failed.settings.name}. {error}"
        self._live.emit("failover", {"from": failed.profile_id, "to": spare.profile_id, "message": message})
        return True

    def _record(self, step: Step) -> None:
        self._last_step = step
        self._live.turn.steps.append(step)
        self._live.record.steps.append(step)

    def _message(self, answer: Answer, frame: Frame, context: Context) -> Message:
        # Providers reuse ids, and an approval that arrives late must not fit a later call.
        taken = {call["call_id"] for message in self._branch.history for call in calls_of(message.parts)}
        parts: list[Part] = []
        for part in answer.parts:
            if part["type"] != "tool_call":
                parts.append(part)
            elif answer.finish in ("stop", "pause") and self.offer:
                parts.append({**part, "call_id": fresh_id(part["call_id"], taken)})
        if says_something(parts):
            parts, self._sources = [*parts, *self._sources], []
        message = Message("assistant", parts, replay={"issuer": frame.issuer, "data": answer.replay})
        reported = answer.usage.input_tokens if answer.usage else 0
        searched = any(part["type"] == "web" for part in parts)  # what the endpoint found is billed as input
        if not reported or searched or (frame.tools and not self.asker.endpoint.takes_tools):
            return message  # the report is not of the prompt that was estimated
        pictured = any(asked.images for asked in context.prompt.messages)
        thoughts = sum(tokens(asked.reasoning) for asked in context.prompt.messages)
        words = context.estimate - context.sizes["tools"] - thoughts  # a chat template may ignore both
        if reported < words * 0.35 and words - reported > 1500 and not pictured:
            self._live.warn(
                f"The endpoint counted only {reported:,} tokens of about {context.estimate:,}, so it may be cutting "
                "the prompt silently. Raise the model server's context length, or lower the profile's context window "
                f"of {frame.profile.context_window:,}."
            )
            return message
        return replace(
            message,
            measure={
                "issuer": frame.issuer,
                "through": frame.through,
                "reported": reported,
                "estimated": context.estimate,
            },
        )


def says_something(parts: list[Part]) -> bool:
    return any(part["type"] != "text" or part["text"].strip() for part in parts)


def check_finish(answer: Answer, *, first: bool) -> None:
    """After tool calls a model may have nothing to add, but its first answer must say something."""
    if answer.finish == "content_filter":
        raise ModelError("content_filter", "The provider's content filter ended this reply. Reword the message.")
    if answer.finish == "cut_off":
        raise ModelError("network", "The reply was cut off before its end. What arrived is kept; you can retry.")
    if not says_something(answer.parts) and answer.finish == "length":
        raise ModelError("provider", "The model reached its output limit before it said anything. Raise the limit.")
    if not says_something(answer.parts) and first:
        raise ModelError("provider", "The model's reply was empty. Retry, or choose another model.")


def too_large(frame: Frame, context: Context) -> str:
    if (fixed := context.estimate - context.sizes["history"]) >= frame.limit:
        return (
            f"The system prompt, your instructions and the memory take about {fixed:,} tokens, and only "
            f"{frame.limit:,} are free. Shorten them, or use a larger context window or budget."
        )
    return (
        f"This message is about {context.estimate - frame.limit:,} tokens too long: with the instructions and room "
        f"for the reply, it needs {context.estimate + frame.reserve:,} of {frame.budget:,}. Shorten it, "
        "remove attachments, or use a larger context window or budget."
    )


def _sources(question: Message) -> list[SourcePart]:
    return [
        {
            "type": "source",
            "title": part["path"],
            "path": part["path"],
            "snippet": part["text"][:300],
            "score": part["score"],
        }
        for part in question.parts
        if part["type"] == "passage"
    ]


def _fits(frame: Frame, context: Context) -> bool:
    """A report may show that more fits than was estimated. Where it shows less, the provider has the last word."""
    return min(context.estimate, context.used) <= frame.limit
