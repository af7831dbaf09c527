"""Keeps the entries in the database, sealed, under names that tell the notebooks of different servers apart."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import cast

from ....chat.errors import Conflict, Unavailable
from ....chat.heavy import heavy
from ....chat.message import Json, new_id
from ....chat.policy import KEY_FILE
from ....store import cell_edits
from ....store.database import Database
from ....store.vault import Unreadable, Vault
from ..documents.model import CellEdit, Delete, Document, Notebook, Rewrite
from ..documents.piecemeal import loads, pieces
from .entry import PASSING, Effect, Entry, Verdict, Whereabouts


@dataclass(frozen=True)
class Journal:
    database: Database
    vault: Vault
    root: str  # the name of Jupyter's root in the database

    async def add(
        self, owner: str, turn_id: str, document: Document, notebook: Notebook, edit: CellEdit, secrets: Sequence[str]
    ) -> str:
        def encoded() -> tuple[bytes, bytes]:
            lost = notebook.cell(edit.cell_id) if isinstance(edit, Rewrite | Delete) else None
            effect = Effect.of(edit, notebook, secrets)
            cell = (piece.encode(errors="backslashreplace") for piece in pieces(lost.json if lost else {}, dict))
            return json.dumps(vars(effect)).encode(), b"".join(cell)

        entry_id, (effect, cell) = new_id(), await heavy(encoded)
        await self.database.write(  # the path is asked for only then, since a rename may be ahead in the queue
            lambda db: cell_edits.add(db, self.vault, owner, turn_id, entry_id, self._key(document.path), effect, cell)
        )
        return entry_id

    async def settle(self, entry_id: str, *, made: bool) -> None:
        """If that cannot be written, the entry stays in doubt, and the notebook decides later."""
        with suppress(Unavailable):
            await self.database.write(cell_edits.settle, entry_id, made)

    async def judge(self, verdicts: dict[str, str]) -> None:
        await self.database.write(cell_edits.judge, verdicts)

    async def of_turn(self, owner: str, turn_id: str) -> list[Entry]:
        rows = await self.database.read(cell_edits.of_turn, owner, turn_id)
        try:
            return await heavy(lambda: [self._entry(row) for row in rows if row.made or row.turn_ended_at])
        except Unreadable:
            raise Conflict(
                f"This turn's changes cannot be read, because the server's encryption key ({KEY_FILE}) was lost or "
                "changed. Put the old key back to review or undo them."
            ) from None

    async def undecided(self, owner: str, path: str) -> list[Entry]:
        """In one notebook, of each turn that has left something to decide there."""

        def readable(rows: list[cell_edits.Row]) -> list[Entry]:
            entries = []
            for row in rows:
                with suppress(Unreadable):
                    entries += [self._entry(row)] if row.made or row.turn_ended_at else []
            return entries

        return await heavy(readable, await self.database.read(cell_edits.of_notebook, owner, self._key(path), PASSING))

    async def original(self, entries: list[Entry]) -> Json:
        """The cell as it was before the first of these that changed its source."""
        first = next((entry for entry in entries if entry.effect.before != entry.effect.after), entries[0])
        return cast(Json, await heavy(loads, await self.database.read(cell_edits.cell, self.vault, first.id)))

    async def move(self, old: str, new: str | None) -> bool:
        return await self.database.write(cell_edits.move, self._key(old), new and self._key(new))

    def _key(self, path: str) -> str:
        return f"{self.root.rstrip('/')}/{path.strip('/')}"

    def _entry(self, row: cell_edits.Row) -> Entry:
        inside = row.notebook.startswith(self._key(""))
        path = row.notebook.removeprefix(self._key("")) if inside else row.notebook.rpartition("/")[2]
        notebook = Whereabouts(row.notebook, path, outside=not inside, deleted=row.notebook_deleted)
        effect = Effect(**json.loads(self.vault.unseal(row.edit, row.id)))
        return Entry(row.id, row.turn_id, notebook, effect, cast(Verdict | None, row.verdict), in_doubt=not row.made)
