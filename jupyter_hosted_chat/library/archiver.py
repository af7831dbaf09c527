"""Put a user's conversations into the archive, read them there, and take them out."""

from asyncio import to_thread
from dataclasses import dataclass

from ..chat.errors import Missing
from ..chat.exchange import Image
from ..chat.shapes import ArchiveJson, ConversationJson, Paged, PageJson, conversation_json, page_json
from ..store.archives import Archives
from ..store.changes import Changes
from ..store.database import Database


@dataclass(frozen=True)
class Archiver:
    archives: Archives
    database: Database
    changes: Changes

    async def archive(self, owner: str, conversation_id: str) -> ArchiveJson:
        entry = await to_thread(self.archives.archive, owner, conversation_id)
        self._moved(owner, conversation_id)
        await self.database.scrub()
        return entry

    async def listed(self, owner: str, wanted: str, limit: int, cursor: str | None) -> Paged[ArchiveJson]:
        return await to_thread(self.archives.listed, owner, wanted, limit, cursor)

    async def page(self, owner: str, archive_id: str, limit: int, before: str | None) -> PageJson:
        return page_json(await to_thread(lambda: self.archives.read(owner, archive_id).page(limit, before)))

    async def attachment(self, owner: str, archive_id: str, attachment_id: str) -> Image:
        if image := (await to_thread(self.archives.read, owner, archive_id)).attachments.get(attachment_id):
            return image
        raise Missing("image")

    async def restore(self, owner: str, archive_id: str) -> ConversationJson:
        kept = await to_thread(self.archives.restore, owner, archive_id)
        self._moved(owner, archive_id)
        return conversation_json(kept.conversation)

    async def delete(self, owner: str, archive_id: str) -> None:
        await to_thread(self.archives.delete, owner, archive_id)
        self.changes.changed(owner, "archives", archive_id)
        await self.database.scrub()

    def _moved(self, owner: str, conversation_id: str) -> None:
        self.changes.changed(owner, "conversation", conversation_id)
        self.changes.changed(owner, "archives", conversation_id)
