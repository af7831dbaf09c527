"""This product's own JSON. Only the fields named here get in or out: no replay data, app link or tool setting."""

import base64
import json
import re
from typing import Annotated, Any, Literal, cast

from pydantic import BeforeValidator, Field

from ...chat.conversation import Checkpoint
from ...chat.fields import Fields, Name
from ...chat.message import Json, Message, Outcome, Part, Role
from ...chat.transcript import Transcript
from .arrival import Arrival, Fault, Moment, quoted, tool_call

FORMAT = "jupyter-hosted-chat"
VERSION = 1

Count = Annotated[int, Field(ge=0, lt=2**31)]


def as_json(transcript: Transcript) -> bytes:
    """It blocks."""
    checkpoint, ids = transcript.checkpoint, [message.id for message in transcript.messages]
    document = {
        "format": FORMAT,
        "version": VERSION,
        "title": transcript.title,
        "tags": transcript.tags,
        "system_prompt": transcript.system_prompt,
        "messages": [_written(message) for message in transcript.messages],
        "summary": checkpoint
        and {"text": checkpoint.summary, "messages": ids.index(checkpoint.through) + 1, "tokens": checkpoint.tokens},
        "images": {
            name: {"media_type": image.media_type, "data": base64.b64encode(image.data).decode()}
            for name, image in transcript.images.items()
        },
    }
    # Piece by piece, which lets the event loop's thread run in between.
    pieces = json.JSONEncoder(ensure_ascii=False, indent=1).iterencode(document)
    return "".join([*pieces, "\n"]).encode(errors="backslashreplace")


class _Text(Fields):
    type: Literal["text", "reasoning"]
    text: str


class _Context(Fields):
    type: Literal["context"]
    label: str
    text: str


class _Passage(Fields):
    type: Literal["passage"]
    path: str
    text: str
    score: float


class _Image(Fields):
    type: Literal["image"]
    attachment_id: str
    name: str = "image"


class _Call(Fields):
    type: Literal["tool_call"]
    call_id: str
    name: str
    arguments: Json
    unparsed: str | None = None


class _Result(Fields):
    type: Literal["tool_result"]
    call_id: str
    outcome: Outcome
    text: str = ""
    duration_ms: Count | None = None


class _Web(Fields):
    type: Literal["web"]
    action: Literal["search", "fetch"]
    target: str


class _Source(Fields):
    type: Literal["source"]
    title: str
    url: str | None = None
    path: str | None = None
    snippet: str | None = None
    score: float | None = None


_Part = _Text | _Context | _Passage | _Image | _Call | _Result | _Web | _Source


class _Message(Fields):
    role: Annotated[Role, BeforeValidator(lambda role: str(role).strip().lower())]
    parts: list[Annotated[_Part, Field(discriminator="type")]] = Field(fail_fast=True)
    origin: Name | None = None
    created_at: Moment | None = None


class _Picture(Fields):
    data: str
    media_type: str = ""


class _Summary(Fields):
    text: str = Field(min_length=1)
    messages: Count
    tokens: Count = 0


class Reader:
    def __init__(self, arrival: Arrival, file: Json) -> None:
        self._arrival = arrival
        self._encoded = file["images"] if isinstance(file.get("images"), dict) else {}
        self._decoded: dict[str, Json] = {}

    def read(self, entry: Json) -> None:
        message = _Message.model_validate(entry)
        parts = [self._part(part.model_dump(exclude_none=True)) for part in message.parts]
        self._arrival.say(message.role, parts, message.created_at, message.origin)

    def _part(self, part: Json) -> Part:
        if part["type"] == "image":
            part = {**self._image(part["attachment_id"]), "name": part["name"]}
        elif part["type"] == "tool_call":
            part |= tool_call(part["call_id"], part["name"], part["arguments"])
        elif "url" in part and not re.match(r"https?://", part["url"], re.IGNORECASE):
            del part["url"]
        return cast(Part, part)

    def _image(self, name: str) -> Json:
        if name not in self._encoded:
            raise Fault(f"the image {quoted(name)} is missing from `images`")
        if name not in self._decoded:
            picture = _Picture.model_validate(self._encoded[name])
            self._decoded[name] = dict(self._arrival.picture(picture.data, stored_as=picture.media_type))
        return self._decoded[name]


def checkpoint(given: Any, messages: list[Message]) -> Checkpoint:
    summary = _Summary.model_validate(given)
    if not 0 < summary.messages <= len(messages):
        raise Fault(f"it stands for {summary.messages} messages, but there are {len(messages)}")
    return Checkpoint(summary.text, messages[summary.messages - 1].id, summary.messages, summary.tokens, untrusted=True)


def _written(message: Message) -> Json:
    parts = [
        {name: value for name, value in part.items() if name not in ("app", "structured")} for part in message.parts
    ]
    origin = {"origin": message.origin} if message.origin else {}
    return {"role": message.role, "created_at": message.created_at, **origin, "parts": parts}
