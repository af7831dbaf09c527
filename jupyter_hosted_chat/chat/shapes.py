"""How the types appear in the API. Whatever is not named here, such as replay data, stays on the server.

The OpenAPI description is made from these shapes, where a route names one as its return type.
"""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from inspect import get_annotations
from typing import TYPE_CHECKING, Generic, NotRequired, TypeVar, cast

from typing_extensions import TypedDict

from .conversation import Checkpoint, Conversation, ConversationSettings
from .exchange import Finish, Usage
from .message import Json, Message, Part, Role
from .profile import ProfileSettings
from .turn import Approval, Arena, Failure, Notice, Status, Step, Totals, Turn

Item = TypeVar("Item")

_ONLY_IN_TOTALS = ("searches", "fetches")
_ONLY_FOR_THE_SERVER = ("untrusted",)

if TYPE_CHECKING:  # mypy cannot follow fields that are taken from another type
    TotalsJson = Json
    UsageJson = Json
    CheckpointJson = Json

    class SettingsJson(TypedDict): ...

    class ProfileSettingsJson(TypedDict): ...

else:

    def _fields_of(source, name, left_out=()):
        return TypedDict(name, {key: kind for key, kind in get_annotations(source).items() if key not in left_out})

    TotalsJson = _fields_of(Totals, "TotalsJson")
    UsageJson = _fields_of(Totals, "UsageJson", _ONLY_IN_TOTALS)
    CheckpointJson = _fields_of(Checkpoint, "CheckpointJson", _ONLY_FOR_THE_SERVER)
    SettingsJson = _fields_of(ConversationSettings, "SettingsJson")
    ProfileSettingsJson = _fields_of(ProfileSettings, "ProfileSettingsJson")


class Items(TypedDict, Generic[Item]):
    items: list[Item]


class Paged(Items[Item]):
    next_cursor: str | None


class ProfileJson(ProfileSettingsJson):
    id: str
    has_api_key: bool
    header_names: list[str]
    is_default: bool
    provided: bool
    key_problem: str | None


class MessageJson(TypedDict):
    id: str
    parent_id: str | None
    sibling_ids: Sequence[str]
    role: Role
    parts: list[Part]
    turn_id: str | None
    origin: str | None
    created_at: float


class TurnJson(TypedDict):
    id: str
    conversation_id: str
    message_id: str
    status: Status
    error: Failure | None
    finish: Finish | None
    arena: Arena | None
    approval: Approval | None
    usage: UsageJson
    steps: list[Step]
    notices: list[Notice]
    settled_event: int
    created_at: float
    ended_at: float | None


class ConversationJson(SettingsJson):
    id: str
    title: str
    pinned: bool
    tags: list[str]
    notebook: str | None
    totals: TotalsJson
    running_turn_id: str | None
    created_at: float
    updated_at: float


class StretchJson(TypedDict):
    text: str
    hit: bool


class MatchJson(TypedDict):
    message_id: str
    snippet: list[StretchJson]


class ListedConversationJson(ConversationJson):
    match: NotRequired[MatchJson | None]


class PageJson(ConversationJson):
    """A conversation with a stretch of its active branch."""

    messages: list[MessageJson]
    has_more: bool
    turns: list[TurnJson]
    context: CheckpointJson | None


class ArchiveJson(TypedDict):
    id: str
    title: str
    archived_at: float
    messages: int
    size: int


class ContestJson(TypedDict):
    question: MessageJson
    sides: list[MessageJson | None]


class ScoreJson(TypedDict):
    model: str
    wins: int
    losses: int
    ties: int


@dataclass(frozen=True)
class Page:
    """A stretch of the active branch, with what is needed to display it."""

    conversation: Conversation
    messages: list[Message]
    siblings: dict[str | None, list[str]]  # by parent
    has_more: bool
    turns: list[Turn]
    checkpoint: Checkpoint | None


def message_json(message: Message, sibling_ids: Sequence[str]) -> MessageJson:
    return {
        "id": message.id,
        "parent_id": message.parent_id,
        "sibling_ids": sibling_ids,
        "role": message.role,
        "parts": message.parts,
        "turn_id": message.turn_id,
        "origin": message.origin,
        "created_at": message.created_at,
    }


def turn_json(turn: Turn) -> TurnJson:
    usage = Totals()
    for step in turn.steps:
        usage = usage.plus(Usage(**step["usage"]))
    return {
        "id": turn.id,
        "conversation_id": turn.conversation_id,
        "message_id": turn.message_id,
        "status": turn.status,
        "error": turn.error,
        "finish": turn.finish,
        "arena": deepcopy(turn.arena),
        "approval": turn.approval,
        "usage": {name: value for name, value in vars(usage).items() if name not in _ONLY_IN_TOTALS},
        "steps": [step.copy() for step in turn.steps],
        "notices": list(turn.notices),
        "settled_event": turn.settled_event,
        "created_at": turn.created_at,
        "ended_at": turn.ended_at,
    }


def checkpoint_json(checkpoint: Checkpoint) -> CheckpointJson:
    return {name: value for name, value in vars(checkpoint).items() if name not in _ONLY_FOR_THE_SERVER}


def conversation_json(conversation: Conversation) -> ConversationJson:
    return {
        "id": conversation.id,
        "title": conversation.title,
        "pinned": conversation.pinned,
        "tags": conversation.tags,
        "notebook": conversation.notebook,
        **cast(SettingsJson, conversation.settings.model_dump()),
        "totals": vars(conversation.totals),
        "running_turn_id": conversation.running_turn_id,
        "created_at": conversation.created_at,
        "updated_at": conversation.updated_at,
    }


def page_json(page: Page) -> PageJson:
    return {
        **conversation_json(page.conversation),
        "messages": [message_json(message, page.siblings[message.parent_id]) for message in page.messages],
        "has_more": page.has_more,
        "turns": [turn_json(turn) for turn in page.turns],
        "context": checkpoint_json(page.checkpoint) if page.checkpoint else None,
    }
