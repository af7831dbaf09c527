"""Routes that preview, make, list and revoke share links."""

from asyncio import to_thread
from time import time
from typing import Literal

import sqlalchemy as sa

from ...chat.errors import Forbidden
from ...chat.fields import Fields, Id
from ...chat.message import Json
from ...chat.share import Share
from ...chat.transcript import Transcript
from ...library.sharing import snapshots
from ...store import conversations, shares, transcripts, tree
from ..routing import Call, route

DAY = 86_400


class ShareRequest(snapshots.Choice):
    days: Literal[7, 30] | None = 7
    through: Id | None = None


class ShareQuery(Fields):
    conversation_id: Id | None = None


@route("POST", "conversations/{conversation_id}/shares/preview", action="read")
async def preview_share(call: Call, conversation_id: str, body: ShareRequest) -> Json:
    through, shown, snapshot = await _take(call, conversation_id, body)
    page = await snapshots.drawn(snapshot, time())
    return {"html": page.decode(), "through": through, "messages": len(shown.messages)}


@route("POST", "conversations/{conversation_id}/shares", status=201)
async def create_share(call: Call, conversation_id: str, body: ShareRequest) -> Json:
    through, shown, snapshot = await _take(call, conversation_id, body)
    choice, expires_at = (body.tools, body.reasoning, body.context), time() + body.days * DAY if body.days else None
    share = Share(call.owner, conversation_id, shown.title, len(shown.messages), *choice, expires_at)
    await snapshots.drawn(snapshot, share.created_at)  # a page that cannot be drawn fails now, not for its readers

    def add(db: sa.Connection) -> None:
        conversations.get(db, call.owner, conversation_id)  # either may have been deleted meanwhile
        tree.get(db, conversation_id, through)
        shares.add(db, share, snapshot)

    await call.database.write(add)
    call.changed("shares", share.id)
    return _share_json(call, share)


@route("GET", "shares")
async def list_shares(call: Call, query: ShareQuery) -> Json:
    found = await call.database.read(shares.listed, call.owner, query.conversation_id)
    return {"items": [_share_json(call, share) for share in found]}


@route("DELETE", "shares/{share_id}")
async def revoke_share(call: Call, share_id: str) -> None:
    await call.database.write(shares.revoke, call.owner, share_id)
    call.changed("shares", share_id)
    await call.database.scrub()


async def _take(call: Call, conversation_id: str, body: ShareRequest) -> tuple[str, Transcript, bytes]:
    if call.services.policy.sharing == "off":
        raise Forbidden("Sharing is turned off on this server (c.HostedChat.sharing). Export the conversation instead.")
    whole = await call.database.read(transcripts.read, call.owner, conversation_id, body.through)
    shown = await to_thread(snapshots.chosen, whole, body)
    return whole.messages[-1].id, shown, await to_thread(snapshots.encoded, shown)


def _share_json(call: Call, share: Share) -> Json:
    fields = {name: value for name, value in vars(share).items() if name not in ("owner", "token")}
    return {**fields, "path": f"{call.handler.base_url}hosted-chat/share/{share.token}"}
