"""The `.chat` files that Jupyter AI keeps, through jupyterlab-chat."""

from typing import Any

from pydantic import Field

from ...chat.fields import Fields
from ...chat.message import Json, Part
from .arrival import Arrival, Moment

PERSONA = "jupyter-ai-personas::"  # marks the assistant in files from before users had `bot`


class _User(Fields):
    name: str | None = None
    display_name: str | None = None
    bot: bool | None = None


class _Selection(Fields):
    content: str = ""


class _Cell(Fields):
    selection: _Selection | None = None


class _Attachment(_Cell):
    value: str
    cells: list[_Cell] | None = Field(None, fail_fast=True)


class _Bundle(Fields):
    data: dict[str, Any] = Field(default_factory=dict)


class _Message(Fields):
    body: str
    sender: str
    time: Moment | None = None
    deleted: bool | None = None
    attachments: list[str | _Attachment] | None = Field(None, fail_fast=True)
    mime_model: _Bundle | None = None


class _File(Fields):
    users: dict[str, _User] | None = Field(None, fail_fast=True)
    attachments: dict[str, _Attachment] | None = Field(None, fail_fast=True)


class JupyterAiMessages:
    def __init__(self, arrival: Arrival, file: Json, entries: list[Any]) -> None:
        checked = _File.model_validate(file)
        self._arrival, self._users, self._attachments = arrival, checked.users or {}, checked.attachments or {}
        senders = {str(entry.get("sender")) for entry in entries if isinstance(entry, dict)}
        # Without a login, Jupyter invents a new name for the same person in each browser.
        names = {self._name(sender) for sender in senders if not self._is_bot(sender)}
        self._is_group = sum(not name.startswith("Anonymous ") for name in names) > 1

    def read(self, entry: Json) -> None:
        message = _Message.model_validate(entry)
        if message.deleted:
            return
        bot, bundle = self._is_bot(message.sender), message.mime_model.data if message.mime_model else {}
        parts = [part for given in message.attachments or [] if (part := self._attached(given))]
        parts += [
            self._arrival.picture(_joined(bundle[kind])) for kind in ("image/png", "image/jpeg") if kind in bundle
        ]
        text = _joined(bundle.get("text/markdown") or message.body or bundle.get("text/plain") or "")
        if text.strip():
            speaker = f"{self._name(message.sender)}:\n\n" if self._is_group and not bot else ""
            parts.append({"type": "text", "text": speaker + text})
        if parts:
            self._arrival.say("assistant" if bot else "user", parts, message.time)

    def _is_bot(self, sender: str) -> bool:
        return sender.startswith(PERSONA) or bool(sender in self._users and self._users[sender].bot)

    def _name(self, sender: str) -> str:
        user = self._users.get(sender)
        return ((user and (user.display_name or user.name)) or sender)[:100]

    def _attached(self, given: str | _Attachment) -> Part | None:
        """The file holds an attachment's path and what was selected in it. The path is never opened."""
        attachment = self._attachments.get(given) if isinstance(given, str) else given
        if attachment is None:
            return None
        selected = [piece.selection.content for piece in [attachment, *(attachment.cells or [])] if piece.selection]
        text = "\n\n".join(selected) or "(It was attached in Jupyter AI. Its content was not imported.)"
        return {"type": "context", "label": attachment.value, "text": text}


def _joined(value: Any) -> str:
    return "".join(map(str, value)) if isinstance(value, list) else str(value)
