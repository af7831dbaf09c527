"""Get the next answer on a branch: fit the context, ask, and recover from what can be recovered from."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from ...chat.errors import ChatError, ModelError
from ...chat.exchange import Answer
from ...chat.message import Measure, Message, Part, Replay, SourcePart, calls_of, images_of, says_something
from ...chat.profile import Endpoint
from ...chat.tokens import tokens
from ...tools.offer import Offer
from ..context.assemble import Context, Frame, too_large
from ..context.branch import Branch
from ..context.compaction import Compactor, due, foldable
from ..context.repair import fresh_id
from ..models import Model, Models
from .journal import Journal, Reply

SMALLEST_WINDOW = 8192


class ModelStep:
    """With no `offer_for` it is one of the arena's two: it has no tools and no fallback."""

    def __init__(
        self,
        journal: Journal,
        reply: Reply,
        branch: Branch,
        endpoint: Endpoint,
        models: Models,
        compactor: Compactor,
        offer_for: Callable[[Endpoint], Awaitable[Offer]] | None = None,
    ) -> None:
        self._journal, self._branch, self._models, self._compactor = journal, branch, models, compactor
        self._model = Model(journal.turn.owner, endpoint, partial(journal.add_step, reply), journal.emit, reply.partial)
        self._offer_for = offer_for
        self._offer: Offer | None = None  # for the endpoint that is being asked
        self._tried = {endpoint.profile_id}
        self._may_fold = True
        self._at_most: int | None = None  # set once the provider has refused a request as too large
        self._sources = _sources(branch.history[-1])  # until a reply has listed them
        if self._sources:
            journal.emit("references", {"items": self._sources})

    @property
    def offer(self) -> Offer:
        return self._offer or Offer([])

    async def answer(self) -> tuple[Message, Answer]:
        while True:
            if self._offer_for and not self._offer:
                async with self._journal.stop.may_cancel():
                    self._offer = await self._offer_for(self._model.endpoint)
            try:
                return await self._attempt()
            except ModelError as error:
                if self._model.partial.parts or not self._offer_for or not await self._fail_over(error):
                    raise

    async def make_room(self) -> None:
        """Compact now if it is due, and not later."""
        frame = self._frame()
        await self._fold(frame, due(frame, await self._branch.context(frame)))
        self._may_fold = False

    async def _attempt(self) -> tuple[Message, Answer]:
        frame, context = await self._fitted()
        try:
            answer = await self._ask(context)
        except ModelError as error:
            if error.kind != "context_overflow" or self._model.partial.parts or self._at_most:
                raise
            self._at_most = context.estimate * 3 // 4
            refused = context.prompt
            real = replace(frame, budget=min(frame.budget, max(context.estimate, SMALLEST_WINDOW)))
            if await self._fold(frame, foldable(real, context, context.turn_sizes[:-1])):
                self._at_most = context.estimate
            frame, context = await self._fitted()
            if context.prompt.messages == refused.messages:
                raise
            answer = await self._ask(context)
        replay, measure = Replay(issuer=frame.issuer, data=answer.replay), self._measure(answer, frame, context)
        return Message("assistant", self._parts(answer), replay=replay, measure=measure), answer

    async def _ask(self, context: Context) -> Answer:
        async with self._journal.stop.may_cancel():
            return await self._models.ask(self._model, context.prompt, "answer")

    async def _fitted(self) -> tuple[Frame, Context]:
        frame, warn = self._frame(), self._journal.warn
        context = await self._branch.context(frame, self._at_most)
        if await self._fold(frame, due(frame, context)):
            frame = self._frame()
            context = await self._branch.context(frame, self._at_most)
        if not frame.profile.takes_images and images_of(self._branch.history[-1]):
            warn(f"{frame.profile.name} is not sent images. If it takes them, say so in its profile.")
        if not context.fits(frame) and frame.tools:
            warn("The message leaves no room for tools, so this reply has none. Shorten it, or use a larger window.")
            frame = replace(frame, tools=[])
            context = await self._branch.context(frame, self._at_most)
        if not context.fits(frame) and frame.checkpoint:
            warn("The message leaves no room for the summary, so the model does not see it this time.")
            frame = replace(frame, checkpoint=None)
            context = await self._branch.context(frame, self._at_most)
        if not context.fits(frame):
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
        return self._branch.frame(self._model.endpoint, self._offer.definitions if self._offer else None)

    async def _fold(self, frame: Frame, turns: int) -> bool:
        if not turns or not self._may_fold:
            return False
        journal, model = self._journal, self._model
        journal.emit("progress", {"message": "Summarising earlier turns…"})
        try:
            async with journal.stop.may_cancel():
                summary = await self._compactor.summarise(self._branch, frame, model, turns)
        except ModelError as error:
            self._may_fold = False
            journal.warn(f"Earlier turns could not be summarised, and stay as they are. {error}")
            return False
        await self._compactor.fold(self._branch, summary, partial(journal.add_checkpoint, summary.checkpoint))
        return True

    async def _fail_over(self, error: ModelError) -> bool:
        failed = self._model.endpoint
        spare_id = failed.settings.fallback_profile_id
        if not spare_id or spare_id in self._tried or error.kind == "content_filter":
            return False
        self._tried.add(spare_id)
        try:
            spare = await self._models.endpoint(self._model.owner, spare_id)
        except ChatError as problem:
            self._journal.warn(f"The fallback profile could not take over. {problem}")
            return False
        self._model.endpoint, self._offer, self._at_most, self._may_fold = spare, None, None, True
        message = f"{spare.settings.name} took over from {failed.settings.name}. {error}"
        self._journal.emit("failover", {"from": failed.profile_id, "to": spare.profile_id, "message": message})
        return True

    def _parts(self, answer: Answer) -> list[Part]:
        # Providers reuse ids, and an approval that arrives late must not fit a later call.
        taken = {call["call_id"] for message in self._branch.history for call in calls_of(message.parts)}
        parts: list[Part] = []
        for part in answer.parts:
            if part["type"] != "tool_call":
                parts.append(part)
            elif answer.finish in ("stop", "pause") and self._offer:
                parts.append({**part, "call_id": fresh_id(part["call_id"], taken)})
        if says_something(parts):
            parts, self._sources = [*parts, *self._sources], []
        return parts

    def _measure(self, answer: Answer, frame: Frame, context: Context) -> Measure | None:
        reported = answer.usage.input_tokens if answer.usage else 0
        searched = any(part["type"] == "web" for part in answer.parts)  # what the endpoint found is billed as input
        if not reported or searched or (frame.tools and not self._model.endpoint.takes_tools):
            return None  # the report is not of the prompt that was estimated
        pictured = any(asked.images for asked in context.prompt.messages)
        thoughts = sum(tokens(asked.reasoning) for asked in context.prompt.messages)
        words = context.estimate - context.sizes["tools"] - thoughts  # a chat template may ignore both
        if reported < words * 0.35 and words - reported > 1500 and not pictured:
            self._journal.warn(
                f"The endpoint counted only {reported:,} tokens of about {context.estimate:,}, so it may be cutting "
                "the prompt silently. Raise the model server's context length, or lower the profile's context window "
                f"of {frame.profile.context_window:,}."
            )
            return None
        return {"issuer": frame.issuer, "through": frame.through, "reported": reported, "estimated": context.estimate}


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
