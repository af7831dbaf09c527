"""Accept a turn: check it and store its message, in one transaction."""

from dataclasses import dataclass, field, replace
from time import time

import sqlalchemy as sa

from ..chat.conversation import Conversation, provisional_title
from ..chat.errors import Invalid, Missing, ModelError, TooLarge
from ..chat.exchange import Image
from ..chat.message import Message, Part, PassagePart, text_of
from ..chat.profile import Endpoint, Profile
from ..chat.shapes import message_json, turn_json
from ..chat.turn import Event, NotebookLink, Side, Turn
from ..library.knowledge.retrieval import within
from ..store import conversations, tree, turns, usage
from ..wiring import Services
from .answering import too_large
from .branch import Branch
from .context import assemble


@dataclass(frozen=True)
class Question:
    """A new message, or, with no parts, the wish to have an old one answered again."""

    parts: list[Part] = field(default_factory=list)
    images: list[Image] = field(default_factory=list)  # those among the parts that are not stored yet
    edit: bool = False  # it goes below `parent_id`, not below the active leaf
    parent_id: str | None = None
    message_id: str | None = None  # the one to answer again; None is the branch's last
    request_id: str | None = None
    profile_id: str | None = None
    rival_profile_id: str | None = None
    origin: str | None = None
    notebook: NotebookLink | None = None
    may_execute: bool = True
    may_read_files: bool = True
    passages: list[PassagePart] | None = None  # best first, once they were looked for; those that fit join the parts


@dataclass(frozen=True)
class PassagesWanted:
    """Nothing was stored. Search these paths, which is too slow for a transaction, and ask again."""

    paths: list[str]


@dataclass(frozen=True)
class Accepted:
    turn: Turn
    opening: Event
    branch: Branch
    endpoints: list[Endpoint]  # two in the arena


def accept(
    db: sa.Connection, engine: Services, process: str, owner: str, conversation_id: str, question: Question
) -> Accepted | PassagesWanted | Turn:
    """A request that was seen before gives its turn alone."""
    conversation = conversations.get(db, owner, conversation_id)
    if question.request_id and (earlier := turns.by_request(db, conversation_id, question.request_id)):
        return earlier
    conversations.require_idle(conversation)
    if conversation.settings.knowledge and question.parts and question.may_read_files and question.passages is None:
        return PassagesWanted(conversation.settings.knowledge)
    message = _new(db, conversation, question) if question.parts else _old(db, conversation, question.message_id)
    branch = Branch.read(db, engine, conversation, message.parent_id, question.profile_id)
    branch.history.append(message)
    if pictures := tree.images_of(message):
        branch.images |= tree.attached(db, conversation_id, (part["attachment_id"] for part in pictures))
    answering = [(branch.profile, branch.model)]
    if question.rival_profile_id:
        answering.append((engine.profiles.get(db, owner, question.rival_profile_id), None))
    rooms = []
    for profile, _ in answering:
        frame = replace(branch.frame(profile.settings, ""), checkpoint=None)
        if (alone := assemble(frame, [message])).estimate > frame.limit:
            raise TooLarge(too_large(frame, alone))
        rooms.append((frame.limit - alone.estimate) // 4)  # most of it is for tools and the history
    message.parts[:0] = within(question.passages or [], min(rooms), branch.history)
    usage.admit(db, owner, engine.policy)

    turn = Turn(owner, conversation_id, message.id, settled_event=1)
    if question.rival_profile_id:
        turn.arena = {"sides": [_side(profile, model) for profile, model in answering], "vote": None}
    if question.parts:
        tree.add(db, conversation_id, [message])
    title = {} if conversation.title else {"title": provisional_title(text_of(message.parts))}
    conversations.change(db, conversation_id, leaf_id=message.id, updated_at=time(), **title)
    turns.add(db, turn, process=process, request_id=question.request_id)
    siblings = tree.children(db, conversation_id, [message.parent_id])[message.parent_id]
    opening = Event(1, "turn", {**turn_json(turn), "message": message_json(message, siblings)})
    turns.add_events(db, {turn.id: [opening]})
    return Accepted(turn, opening, branch, [_endpoint(db, engine, owner, *pair) for pair in answering])


def _endpoint(db: sa.Connection, engine: Services, owner: str, profile: Profile, model: str | None) -> Endpoint:
    """One that cannot be opened fails in the turn, where the message is kept and a fallback can take over."""
    try:
        return engine.profiles.endpoint(db, owner, profile, model)
    except ModelError as error:
        return Endpoint(profile.id, profile.settings, refusal=str(error))


def _side(profile: Profile, model: str | None) -> Side:
    name, model = profile.settings.name, model or profile.settings.model
    return {"profile_id": profile.id, "name": name, "model": model, "message_id": None, "error": None}


def _new(db: sa.Connection, conversation: Conversation, question: Question) -> Message:
    parent_id = question.parent_id if question.edit else conversation.leaf_id
    if question.edit and parent_id:
        tree.get(db, conversation.id, parent_id)
    for image in question.images:
        tree.attach(db, conversation.id, image)
    return Message(
        "user", [_described(db, conversation.id, part) for part in question.parts], parent_id, origin=question.origin
    )


def _described(db: sa.Connection, conversation_id: str, part: Part) -> Part:
    """An image that is reused is named by its id alone."""
    if part["type"] != "image" or part["media_type"]:
        return part
    if stored := tree.attached(db, conversation_id, [part["attachment_id"]]).get(part["attachment_id"]):
        return {**part, "media_type": stored.media_type}
    raise Missing("image")


def _old(db: sa.Connection, conversation: Conversation, message_id: str | None) -> Message:
    if message_id:
        tree.get(db, conversation.id, message_id)
    path = tree.last_turn(db, message_id or conversation.leaf_id)
    if not path or path[0].role != "user":
        raise Invalid("There is no message to answer again. Send one with `text` first.")
    return path[0]
