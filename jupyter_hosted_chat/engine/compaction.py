"""Fold a branch's older turns into one rolling summary, and learn lasting facts on the way."""

import asyncio
import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import sqlalchemy as sa

from ..chat.conversation import Checkpoint
from ..chat.errors import Invalid, Missing, ModelError
from ..chat.exchange import Answer, Prompt, PromptMessage
from ..chat.message import Json, Message, text_of
from ..chat.profile import Endpoint
from ..chat.tokens import BYTES_PER_TOKEN, MESSAGE_OVERHEAD, clip, head, tokens
from ..chat.turn import Step
from ..store import conversations, documents, tree, usage
from ..wiring import Services
from . import prompts
from .asking import Asker
from .branch import Branch
from .context import Context, Frame
from .history import split_turns

THRESHOLD = 0.8  # of the budget
KEPT_TURNS = 4
RESULT_SIZE = 500  # tokens of a tool's result or arguments that the summariser reads
SMALLEST_PIECE = 500  # tokens


@dataclass(frozen=True)
class Folded:
    checkpoint: Checkpoint
    facts: list[str]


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


async def fold(
    engine: Services, branch: Branch, frame: Frame, own: Endpoint, turns: int, record: Callable[[Step], None]
) -> Folded:
    """Summarise the first turns of the history. Nothing is stored."""
    conversation, earlier = branch.conversation, branch.checkpoint
    messages = [message for turn in split_turns(branch.history)[:turns] for message in turn]
    endpoint = await engine.database.read(summariser, engine, branch, own)
    asker = Asker(engine, conversation.owner, endpoint, record)
    template = conversation.settings.summary_prompt or prompts.SUMMARY
    window = endpoint.settings.context_window
    reserve = min(window // 4, frame.summary_size)
    room = (window - reserve - tokens(prompts.SUMMARISER + template) - 4 * MESSAGE_OVERHEAD) // template.count(
        "{transcript}"
    )
    if room < 2 * SMALLEST_PIECE:
        raise ModelError("context_overflow", "The summary prompt leaves no room for the transcript. Shorten it.")

    rest, size = await asyncio.to_thread(_transcript, messages)
    summary, facts = earlier.summary if earlier else "", []
    while rest:
        carried = summary and f"Earlier summary:\n{summary}\n\n"
        if tokens(carried) > room - SMALLEST_PIECE:  # written for a larger window
            if not earlier or summary is not earlier.summary:
                raise _too_long()
            summary, carried, rest = "", "", carried + rest
        piece = _piece(rest, room - tokens(carried))
        asked = PromptMessage("user", template.replace("{transcript}", carried + piece))
        try:
            answer = await asker.ask(Prompt(prompts.SUMMARISER, [asked], room=reserve), "summary")
        except ModelError as error:
            room = tokens(carried + piece) // 2  # the window is smaller than its profile says
            if error.kind != "context_overflow" or room < 2 * SMALLEST_PIECE:
                raise
            continue
        rest = rest[len(piece) :]
        summary, learned = _parse(answer)
        facts += learned
    if tokens(summary) > frame.summary_size:
        raise _too_long()
    checkpoint = Checkpoint(
        summary,
        messages[-1].id,
        len(messages) + (earlier.messages if earlier else 0),
        size + (earlier.tokens if earlier else 0),
        untrusted=bool(earlier and earlier.untrusted) or any(map(_untrusted, messages)),
    )
    return Folded(checkpoint, facts if engine.policy.allow_memory else [])


def keep(db: sa.Connection, owner: str, conversation_id: str, folded: Folded) -> Json | None:
    """Store the checkpoint and the facts. Returns the notice that announces new facts."""
    conversations.get(db, owner, conversation_id)
    tree.get(db, conversation_id, folded.checkpoint.through)
    tree.put_checkpoint(db, conversation_id, folded.checkpoint)
    conversations.change(db, conversation_id)
    before = documents.memory(db, owner)
    after = before.learn(folded.facts, confirm=folded.checkpoint.untrusted) if before.enabled else before
    if after == before:
        return None
    documents.put_memory(db, owner, after)
    added = [line.removeprefix("- ") for line in after.text[len(before.text.rstrip()) :].splitlines() if line.strip()]
    return {
        "type": "learned",
        "facts": added,
        "pending": [fact for fact in after.pending if fact not in before.pending],
    }


def announce(engine: Services, owner: str, learned: Json | None) -> None:
    if learned:
        engine.changes.tell(owner, learned)
        engine.changes.changed(owner, "memory")


async def compact(engine: Services, owner: str, conversation_id: str) -> Checkpoint:
    """By hand, on an idle conversation."""

    def read(db: sa.Connection) -> tuple[Branch, Endpoint]:
        conversation = conversations.get_idle(db, owner, conversation_id)
        usage.check_quota(db, owner, engine.policy)
        branch = Branch.read(db, engine, conversation, conversation.leaf_id)
        return branch, engine.profiles.endpoint(db, owner, branch.profile, branch.model)

    branch, endpoint = await engine.database.read(read)
    frame = branch.frame(endpoint.settings, endpoint.issuer)
    context = await branch.context(frame)
    sizes = context.turn_sizes
    if len(sizes) < 2:
        raise Invalid("There is nothing to compact yet: the last turn always stays as it is.")
    steps: list[Step] = []
    try:
        count = min(foldable(frame, context, sizes), len(sizes) - 1)
        folded = await fold(engine, branch, frame, endpoint, count, steps.append)
        announce(engine, owner, await engine.database.write(keep, owner, conversation_id, folded))
    finally:
        await engine.database.write(usage.record, owner, conversation_id, steps, [])
        engine.changes.changed(owner, "conversation", conversation_id)
    return folded.checkpoint


def summariser(db: sa.Connection, engine: Services, branch: Branch, own: Endpoint) -> Endpoint:
    owner, chosen = branch.conversation.owner, branch.conversation.settings.summary_profile_id
    try:
        profile = engine.profiles.get(db, owner, chosen or own.profile_id)
    except Missing:
        return own  # it was deleted
    if chosen:
        return engine.profiles.endpoint(db, owner, profile)
    return replace(own, quirks=own.quirks.union(profile.quirks.get(own.settings.model, ())))  # learnt since it opened


def _transcript(messages: Sequence[Message]) -> tuple[str, int]:
    """The text, and the size of what it stands for."""
    lines, size = [], 0
    for message in messages:
        for part in message.parts:
            match part["type"]:
                case "text":
                    label, text, limit = message.role.capitalize(), part["text"], None
                case "context":
                    label, text, limit = f"Attached ({part['label']})", part["text"], 4 * RESULT_SIZE
                case "image":
                    label, text, limit = "Attached image", part["name"], None
                case "tool_call":
                    arguments = json.dumps(part["arguments"], ensure_ascii=False)
                    label, text, limit = f"Tool call ({part['name']})", arguments, RESULT_SIZE
                case "tool_result":
                    label, text, limit = f"Tool result ({part['outcome']})", part["text"], RESULT_SIZE
                case "web":
                    label, text, limit = f"Web {part['action']}", part["target"], None
                case _:
                    continue
            lines.append(f"{label}: {clip(text, limit) if limit else text}")
            size += tokens(text)
    return "\n\n".join(lines) or "(empty)", size


def _piece(text: str, size: int) -> str:
    """A start of the text that ends at a paragraph, if one ends in its second half."""
    piece = head(text, size)
    end = piece.rfind("\n\n", len(piece) // 2)
    return piece if len(piece) == len(text) or end < 0 else piece[: end + 2]


def _parse(answer: Answer) -> tuple[str, list[str]]:
    text = text_of(answer.parts).strip()
    if answer.finish != "stop":
        raise ModelError("provider", "The summary was cut off. Raise the summariser's output limit, or choose another.")
    found = _json_answer(text) or {"summary": text}
    summary, facts = found.get("summary") or "", found.get("facts")
    if not isinstance(summary, str):
        summary = json.dumps(summary, ensure_ascii=False)
    facts = [fact for fact in facts if isinstance(fact, str)] if isinstance(facts, list) else []
    if not re.search(r"\w", summary.removeprefix("```json")):
        raise ModelError("provider", "The summary came back empty. Try again, or choose another summariser.")
    return summary.strip(), facts


def _json_answer(text: str) -> Json | None:
    """None for plain text, which may quote JSON of its own. A model's remarks around its object are ignored."""
    start = text.find("{")
    if start < 0 or not re.search(r'"(summary|facts)"\s*:', text):
        return None
    alone = text[:start].strip().lower() in ("", "```", "```json")
    with suppress(ValueError, RecursionError):
        found: Json
        found, end = json.JSONDecoder(strict=False).raw_decode(text, start)
        asked_for = found.keys() >= {"summary", "facts"}
        mostly = end - start > len(text) / 2 or (alone and not text[end:].strip("`\n "))
        return found if asked_for or (mostly and found.keys() & {"summary", "facts"}) else None
    if alone or re.match(r'\{\s*"(summary|facts)"[^}]*$', text[start:]):
        raise ModelError("provider", "The summary came as broken JSON. Try again, or choose another summariser.")
    return None


def _too_long() -> ModelError:
    return ModelError(
        "provider", "The summary is too long for this window. Ask for a shorter one in the summary prompt."
    )


def _untrusted(message: Message) -> bool:
    imported = message.role == "assistant" and message.turn_id is None
    return imported or bool(message.origin) or any(part["type"] not in ("text", "reasoning") for part in message.parts)
