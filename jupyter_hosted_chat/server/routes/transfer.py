"""Routes that export and import conversations."""

import re
from asyncio import to_thread
from pathlib import PureWindowsPath
from typing import Literal

import sqlalchemy as sa

from ...chat.conversation import Conversation, ConversationSettings, provisional_title
from ...chat.fields import Fields, Id
from ...chat.message import text_of
from ...chat.shapes import PageJson, page_json
from ...chat.transcript import Transcript
from ...library.transfer.importing import transcript_of
from ...library.transfer.ipynb import as_notebook
from ...library.transfer.markdown import as_markdown
from ...library.transfer.own_json import as_json
from ...library.transfer.wording import UNTITLED
from ...store import pages, transcripts
from ..bodies import json_of, validated
from ..replies import Download
from ..routing import Call, route

FORMATS = {
    "json": (as_json, "application/json", "json"),
    "markdown": (as_markdown, "text/markdown; charset=utf-8", "md"),
    "ipynb": (as_notebook, "application/x-ipynb+json", "ipynb"),
}


class ExportQuery(Fields):
    format: Literal["json", "markdown", "ipynb"] = "json"


class ImportQuery(Fields):
    """For a body that is a file as it was saved."""

    profile_id: Id | None = None
    file_name: str = ""


class Destination(Fields):
    profile_id: Id


@route("GET", "conversations/{conversation_id}/export")
async def export_conversation(call: Call, conversation_id: str, query: ExportQuery) -> Download:
    transcript = await call.database.read(transcripts.read, call.owner, conversation_id)
    write, media_type, suffix = FORMATS[query.format]
    stem = " ".join(re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]', " ", transcript.title).split())[:60].strip(". ")
    return Download(await to_thread(write, transcript), media_type, f"{stem or UNTITLED}.{suffix}")


@route("POST", "conversations/import", status=201)
async def import_conversation(call: Call, body: bytes, query: ImportQuery) -> PageJson:
    profile_id, transcript = await to_thread(_read, body, query.profile_id)
    conversation = Conversation(
        call.owner,
        ConversationSettings(profile_id=profile_id, system_prompt=transcript.system_prompt),
        title=transcript.title or _title(query.file_name, transcript),
        titled=bool(transcript.messages or transcript.title),
        tags=transcript.tags,
        leaf_id=transcript.messages[-1].id if transcript.messages else None,
    )

    def add(db: sa.Connection) -> PageJson:
        call.services.profiles.get(db, call.owner, profile_id)
        transcripts.add(db, conversation, transcript)
        return page_json(pages.page(db, call.owner, conversation.id))

    created = await call.database.write(add)
    call.changed("conversation", conversation.id)
    return created


def _read(body: bytes, profile_id: str | None) -> tuple[str, Transcript]:
    file = json_of(body, "file")
    given = {"profile_id": profile_id} if profile_id else file if isinstance(file, dict) else {}
    return validated(Destination, given).profile_id, transcript_of(file)


def _title(file_name: str, transcript: Transcript) -> str:
    """Jupyter AI names a chat by its file."""
    file = PureWindowsPath(file_name)
    if file.suffix.lower() == ".chat" and not re.fullmatch(r"untitled\d*", file.stem, re.IGNORECASE):
        return provisional_title(file.stem)
    said = (text_of(message.parts) for message in transcript.messages)
    return provisional_title(next(filter(None, said), file.stem))
