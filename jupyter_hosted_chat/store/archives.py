"""Move a conversation into the archive and back.

The row in `archives` decides where a conversation is. It is added and removed in the same transaction as the
conversation, the file is in place before the row appears, and the file goes only after the row. Files are moved and
removed under the database's write lock, so that an archive and a restore cannot undo each other's work.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import time
from typing import cast

import sqlalchemy as sa

from ..chat.errors import Conflict, Missing, Unavailable
from ..chat.message import Json
from ..chat.shapes import ArchiveJson, Paged
from . import conversations, paging, search, snapshot
from .database import Database
from .files import staged, sync_folder
from .schema import archives
from .snapshot import Snapshot

ATTEMPTS = 3

_ENTRIES = sa.select(*(archives.c[name] for name in ArchiveJson.__annotations__))


class _Touched(Exception):
    """The conversation changed, but got no message: the model may just have written its title."""


class Archives:
    """Every method blocks."""

    def __init__(self, database: Database, state_dir: Path) -> None:
        self._database, self._folder = database, state_dir / "archives"

    def file(self, owner: str, archive_id: str) -> Path:
        return self._folder / hashlib.sha256(owner.encode()).hexdigest()[:16] / f"{archive_id}.json.zst"

    def listed(self, owner: str, wanted: str, limit: int, cursor: str | None) -> Paged[ArchiveJson]:
        matches = (archives.c.folded_title.contains(word, autoescape=True) for word in search.words_of(wanted))
        query = _ENTRIES.where(archives.c.owner == owner, *matches)
        order = [archives.c.archived_at, archives.c.id]
        rows, next_cursor = self._database.read_now(paging.descending, query, order, limit, cursor)
        return {"items": [cast(ArchiveJson, row._asdict()) for row in rows], "next_cursor": next_cursor}

    def archive(self, owner: str, conversation_id: str) -> ArchiveJson:
        for _ in range(ATTEMPTS):
            with suppress(_Touched):
                return self._archive(owner, conversation_id)
        raise _changed()

    def _archive(self, owner: str, conversation_id: str) -> ArchiveJson:
        taken = self._database.read_now(snapshot.take, owner, conversation_id)
        data, title = snapshot.encode(taken), taken.conversation.title
        entry = ArchiveJson(
            id=conversation_id, title=title, archived_at=time(), messages=len(taken.messages), size=len(data)
        )
        file = self.file(owner, conversation_id)

        def move(db: sa.Connection, ready: Path | None) -> None:
            now = conversations.get_idle(db, owner, conversation_id)
            if now.revision != taken.conversation.revision:
                raise _Touched() if now.leaf_id == taken.conversation.leaf_id else _changed()
            if ready:
                ready.replace(file)
                for folder in file.parents[:3]:
                    sync_folder(folder)
            conversations.delete(db, conversation_id)
            row = {**entry, "owner": owner, "folded_title": search.folded(title), "data": None if ready else data}
            db.execute(archives.insert(), row)

        if self._database.shared:
            self._database.write_now(move, None)
        else:
            with _faults_explained(file, "written"), staged(file, data) as ready:
                self._database.write_now(move, ready)
        return entry

    def read(self, owner: str, archive_id: str) -> Snapshot:
        return self._decode(owner, self._database.read_now(_row, owner, archive_id))

    def restore(self, owner: str, archive_id: str) -> Snapshot:
        row = self._database.read_now(_row, owner, archive_id)
        kept = self._decode(owner, row)

        def move(db: sa.Connection) -> None:
            if _row(db, owner, archive_id)["archived_at"] != row["archived_at"]:
                raise Conflict("The archive changed while it was being restored, so it was kept. Try again.")
            snapshot.put(db, kept)
            db.execute(archives.delete().where(archives.c.id == archive_id))

        self._database.write_now(move)
        with suppress(Unavailable):  # it is restored; a spare file goes when it is next archived or deleted
            self.tidy(owner, archive_id)
        return kept

    def delete(self, owner: str, archive_id: str) -> None:
        def remove(db: sa.Connection) -> None:
            _row(db, owner, archive_id)
            conversations.erase(db, archive_id)
            db.execute(archives.delete().where(archives.c.id == archive_id))

        self._database.write_now(remove)
        self.tidy(owner, archive_id)

    def tidy(self, owner: str, conversation_id: str) -> None:
        """Remove the files of a conversation that is not archived, such as those that a crash left."""
        file = self.file(owner, conversation_id)

        def remove(db: sa.Connection) -> None:
            if not db.scalar(sa.select(archives.c.id).where(archives.c.id == conversation_id)):
                for spare in file.parent.glob(f"{file.name}*"):
                    spare.unlink(missing_ok=True)

        with _faults_explained(file, "removed"):
            self._database.write_now(remove)

    def _decode(self, owner: str, row: Json) -> Snapshot:
        file = self.file(owner, row["id"])
        with _faults_explained(file, "read"):
            kept = snapshot.decode(row["data"] or file.read_bytes(), owner)
            if kept.conversation.id != row["id"]:
                raise snapshot.Damaged("it holds another conversation")
            return kept


def _changed() -> Conflict:
    return Conflict("The conversation changed while it was being archived, so it was kept. Try again.")


def _row(db: sa.Connection, owner: str, archive_id: str) -> Json:
    row = db.execute(sa.select(archives).where(archives.c.id == archive_id, archives.c.owner == owner)).first()
    if row is None:
        raise Missing("archive")
    return row._asdict()


@contextmanager
def _faults_explained(file: Path, action: str) -> Iterator[None]:
    name = f"archives/{file.parent.name}/{file.name}"
    try:
        yield
    except snapshot.Damaged as error:
        raise Unavailable(
            f"The archive {name} cannot be read: {error}. It was kept; replace it from a backup."
        ) from error
    except OSError as error:
        raise Unavailable(
            f"The archive {name} could not be {action}: {error.strerror}. "
            "Check the state directory and its free space, then try again."
        ) from error
