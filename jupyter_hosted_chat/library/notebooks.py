"""Which conversation is a notebook's own. Paths are from Jupyter's root."""

from dataclasses import dataclass
from pathlib import Path

from ..store import notebooks
from ..store.changes import Changes
from ..store.database import Database


@dataclass(frozen=True)
class Notebooks:
    database: Database
    changes: Changes
    root_dir: Path

    async def conversation_id(self, owner: str, path: str) -> str | None:
        return await self.database.read(notebooks.conversation_id, owner, self._key(path))

    async def link(self, owner: str, path: str, conversation_id: str) -> None:
        await self.database.write(notebooks.link, owner, self._key(path), conversation_id)
        self.changes.changed(owner, "conversation", conversation_id)

    async def move(self, old: str, new: str | None) -> None:
        await self.database.write(notebooks.move, self._key(old), None if new is None else self._key(new))

    def _key(self, path: str) -> str:
        """The absolute path, since servers with different roots may share one database."""
        return (self.root_dir / path.strip("/")).as_posix()
