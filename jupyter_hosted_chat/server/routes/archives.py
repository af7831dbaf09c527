"""Routes for the archive."""

from asyncio import to_thread

from ...chat.errors import Missing
from ...chat.shapes import ArchiveJson, ConversationJson, Paged, PageJson, conversation_json, page_json
from ...store.search import words_of
from ..queries import ListQuery, PageQuery
from ..replies import Download
from ..routing import Call, route


@route("POST", "conversations/{conversation_id}/archive")
async def archive_conversation(call: Call, conversation_id: str) -> ArchiveJson:
    entry = await to_thread(call.services.library.archives.archive, call.owner, conversation_id)
    _moved(call, conversation_id)
    await call.database.scrub()
    return entry


@route("GET", "archives")
async def list_archives(call: Call, query: ListQuery) -> Paged[ArchiveJson]:
    items, cursor = await to_thread(
        call.services.library.archives.listed, call.owner, words_of(query.q), query.limit, query.cursor
    )
    return {"items": items, "next_cursor": cursor}


@route("GET", "archives/{archive_id}")
async def get_archive(call: Call, archive_id: str, query: PageQuery) -> PageJson:
    return page_json(
        await to_thread(
            lambda: call.services.library.archives.read(call.owner, archive_id).page(query.limit, query.before)
        )
    )


@route("GET", "archives/{archive_id}/attachments/{attachment_id}")
async def get_archived_attachment(call: Call, archive_id: str, attachment_id: str) -> Download:
    kept = await to_thread(call.services.library.archives.read, call.owner, archive_id)
    if image := kept.attachments.get(attachment_id):
        return Download(image.data, image.media_type)
    raise Missing("image")


@route("POST", "archives/{archive_id}/restore")
async def restore_archive(call: Call, archive_id: str) -> ConversationJson:
    kept = await to_thread(call.services.library.archives.restore, call.owner, archive_id)
    _moved(call, archive_id)
    return conversation_json(kept.conversation)


@route("DELETE", "archives/{archive_id}")
async def delete_archive(call: Call, archive_id: str) -> None:
    await to_thread(call.services.library.archives.delete, call.owner, archive_id)
    call.changed("archives", archive_id)
    await call.database.scrub()


def _moved(call: Call, conversation_id: str) -> None:
    call.changed("conversation", conversation_id)
    call.changed("archives", conversation_id)
