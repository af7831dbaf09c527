"""Routes for conversations and their branches."""

import asyncio
from dataclasses import replace
from typing import Annotated, Any, ClassVar, cast

import sqlalchemy as sa
from pydantic import ConfigDict, Field, StringConstraints

from ...chat.conversation import Conversation, ConversationSettings, Tag
from ...chat.errors import Forbidden, Missing
from ...chat.fields import NO_NUL, Fields, Id, validated
from ...chat.shapes import (
    CheckpointJson,
    ConversationJson,
    Items,
    ListedConversationJson,
    Paged,
    PageJson,
    checkpoint_json,
    conversation_json,
    page_json,
)
from ...engine.compaction import compact
from ...engine.preview import ContextJson, preview
from ...store import conversations, pages, search, tree, turns
from ..queries import ListQuery, PageQuery
from ..replies import Download
from ..routing import Call, route

Title = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500, pattern=NO_NUL)]
NotebookKey = Annotated[str, StringConstraints(max_length=2000, pattern=NO_NUL)]


class ConversationChange(Fields):
    """Any of a conversation's settings, and these."""

    model_config = ConfigDict(extra="allow")
    settings: ClassVar[type[Fields]] = ConversationSettings

    title: Title | None = None
    pinned: bool = False
    tags: list[Tag] = Field(default_factory=list, max_length=10)
    notebook: NotebookKey | None = None


class ConversationQuery(ListQuery):
    tag: Tag | None = None
    notebook: NotebookKey | None = None


class ContextQuery(Fields):
    brief: bool = False


class BranchChoice(Fields):
    message_id: Id


@route("GET", "conversations")
async def list_conversations(call: Call, query: ConversationQuery) -> Paged[ListedConversationJson]:
    words = search.words_of(query.q)

    def read(db: sa.Connection) -> Paged[ListedConversationJson]:
        found, cursor = conversations.listed(
            db, call.owner, limit=query.limit, cursor=query.cursor, tag=query.tag, notebook=query.notebook, words=words
        )
        items = [cast(ListedConversationJson, conversation_json(conversation)) for conversation in found]
        if words:
            items = [{**item, "match": search.best_match(db, item["id"], words)} for item in items]
        return {"items": items, "next_cursor": cursor}

    return await call.database.read(read)


@route("GET", "tags")
async def list_tags(call: Call) -> Items[str]:
    return {"items": await call.database.read(conversations.tags_in_use, call.owner)}


@route("POST", "conversations", status=201)
async def create_conversation(call: Call, body: ConversationChange) -> PageJson:
    def create(db: sa.Connection) -> PageJson:
        conversation = Conversation(call.owner, **_fields(db, call, None, body))
        conversations.add(db, conversation)
        return page_json(pages.page(db, call.owner, conversation.id))

    if getattr(body, "knowledge", None):
        await call.require_files()
    created = await call.database.write(create)
    call.changed("conversation", created["id"])
    return created


@route("GET", "conversations/{conversation_id}")
async def get_conversation(call: Call, conversation_id: str, query: PageQuery) -> PageJson:
    return page_json(await call.database.read(pages.page, call.owner, conversation_id, query.limit, query.before))


@route("PATCH", "conversations/{conversation_id}")
async def change_conversation(call: Call, conversation_id: str, body: ConversationChange) -> ConversationJson:
    def change(db: sa.Connection) -> Conversation:
        old = conversations.get(db, call.owner, conversation_id)
        fields = _fields(db, call, old.settings, body)
        conversations.change(db, conversation_id, **fields)
        return replace(old, **fields)

    if getattr(body, "knowledge", None):
        await call.require_files()
    changed = await call.database.write(change)
    call.changed("conversation", conversation_id)
    return conversation_json(changed)


@route("DELETE", "conversations/{conversation_id}")
async def delete_conversation(call: Call, conversation_id: str) -> None:
    conversation = await call.database.read(conversations.get, call.owner, conversation_id)
    if conversation.running_turn_id:
        await call.turns.stop(call.owner, conversation.running_turn_id)
    await call.database.write(conversations.erase, conversation_id)
    call.changed("conversation", conversation_id)
    await asyncio.to_thread(call.services.library.archives.tidy, call.owner, conversation_id)
    await call.database.scrub()


@route("PUT", "conversations/{conversation_id}/branch")
async def switch_branch(call: Call, conversation_id: str, body: BranchChoice) -> PageJson:
    def switch(db: sa.Connection) -> PageJson:
        conversations.get_idle(db, call.owner, conversation_id)
        tree.get(db, conversation_id, body.message_id)
        conversations.change(db, conversation_id, leaf_id=tree.newest_leaf(db, conversation_id, body.message_id))
        return page_json(pages.page(db, call.owner, conversation_id))

    switched = await call.database.write(switch)
    call.changed("conversation", conversation_id)
    return switched


@route("DELETE", "conversations/{conversation_id}/messages/{message_id}")
async def delete_message(call: Call, conversation_id: str, message_id: str) -> None:
    def delete(db: sa.Connection) -> None:
        leaf_id = conversations.get_idle(db, call.owner, conversation_id).leaf_id
        parent_id = tree.get(db, conversation_id, message_id).parent_id
        turns.forget_events(db, conversation_id)
        if leaf_id in tree.delete_subtree(db, conversation_id, message_id):
            leaf_id = tree.newest_leaf(db, conversation_id, parent_id)
        conversations.change(db, conversation_id, leaf_id=leaf_id)

    await call.database.write(delete)
    call.changed("conversation", conversation_id)
    await call.database.scrub()


@route("GET", "conversations/{conversation_id}/attachments/{attachment_id}")
async def get_attachment(call: Call, conversation_id: str, attachment_id: str) -> Download:
    def read(db: sa.Connection) -> Download:
        conversations.get(db, call.owner, conversation_id)
        for image in tree.attached(db, conversation_id, [attachment_id]).values():
            return Download(image.data, image.media_type)
        raise Missing("image")

    return await call.database.read(read)


@route("GET", "conversations/{conversation_id}/context")
async def get_context(call: Call, conversation_id: str, query: ContextQuery) -> ContextJson:
    shown = await preview(call.services, call.owner, conversation_id, may_execute=await call.may_execute())
    return {**shown, "system": "", "tools": [], "messages": []} if query.brief else shown


@route("POST", "conversations/{conversation_id}/compact")
async def compact_conversation(call: Call, conversation_id: str) -> CheckpointJson:
    return checkpoint_json(await compact(call.services, call.owner, conversation_id))


def _fields(
    db: sa.Connection, call: Call, old: ConversationSettings | None, body: ConversationChange
) -> dict[str, Any]:
    before, given = old.model_dump() if old else {}, body.model_extra or {}
    if given.get("profile_id", before.get("profile_id")) != before.get("profile_id"):
        given = {"model": None, **given}
    settings = validated(ConversationSettings, {**before, **given})
    if given.get("tool_approval") == "auto" and not call.services.policy.allow_auto_approval:
        raise Forbidden("Automatic approval is turned off on this server. Leave `tool_approval` at `ask`.")
    for name in ("profile_id", "summary_profile_id"):
        if (profile_id := getattr(settings, name)) and profile_id != before.get(name):
            call.services.profiles.get(db, call.owner, profile_id)
    fields: dict[str, Any] = {name: getattr(body, name) for name in body.model_fields_set & {"pinned", "notebook"}}
    if "tags" in body.model_fields_set:
        fields["tags"] = list(dict.fromkeys(body.tags))
    if body.title:
        fields |= {"title": body.title, "titled": True}
    return {**fields, "settings": settings}
