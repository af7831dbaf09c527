"""Replace the encryption key. At every moment the key file opens every secret, so a crash anywhere loses none."""

from contextlib import suppress
from pathlib import Path
from time import sleep

import sqlalchemy as sa

from ..chat.errors import Unavailable
from ..chat.policy import KEY_FILE
from . import cell_edits
from .database import Database
from .portions import PAUSE, portions
from .schema import secrets
from .vault import Unreadable, Vault, new_key, parse_keys, put_keys


def rotate(database: Database, state_dir: Path) -> tuple[int, int]:
    """Returns what `reseal` does. The file changes under the write lock, which orders it with servers' writes."""
    file, key = (state_dir / KEY_FILE).resolve(), new_key()

    def add(db: sa.Connection) -> None:
        if not file.exists() or not parse_keys(earlier := file.read_bytes()):
            raise Unavailable(
                f"{file} is missing or damaged. Restore it from a backup first; or, if the server has its key in "
                "HOSTED_CHAT_ENCRYPTION_KEY, set that here too."
            )
        put_keys(file, key + b"\n" + earlier)

    def retire(db: sa.Connection) -> None:
        if file.read_bytes().startswith(key):  # otherwise a later rotation has begun, and will do it
            put_keys(file, key + b"\n")

    database.write_now(add)
    vault = Vault.open(state_dir, None)
    counts = reseal(database, vault, vault)
    database.write_now(retire)
    return counts


def reseal(database: Database, old: Vault, new: Vault) -> tuple[int, int]:
    """Returns how many secrets were sealed anew, and how many could not be opened and were left as they are.

    The edits of cells are sealed anew too, and are not counted.
    """

    def some(db: sa.Connection, portion: list[sa.Row[str, str]]) -> int:
        failed = 0
        for owner, name in portion:
            try:
                new.write(db, owner, name, old.read(db, owner, name))
            except Unreadable:
                failed += 1
        return failed

    names, failed = database.read_now(lambda db: db.execute(sa.select(secrets.c.owner, secrets.c.name)).all()), 0
    for number, portion in enumerate(portions(names)):
        sleep(PAUSE if number else 0)
        failed += database.write_now(some, portion)
    for number, ids in enumerate(database.read_now(cell_edits.in_portions)):
        sleep(PAUSE if number else 0)
        database.write_now(cell_edits.reseal, ids, old, new)
    return len(names) - failed, failed


def rebind(db: sa.Connection, vault: Vault, old_owner: str, new_owner: str) -> None:
    """A secret is sealed with its owner's name. One that cannot be opened is left as it is."""
    for name in db.scalars(sa.select(secrets.c.name).where(secrets.c.owner == old_owner)).all():
        with suppress(Unreadable):
            vault.write(db, new_owner, name, vault.read(db, old_owner, name))
            vault.write(db, old_owner, name, None)


def unreadable(db: sa.Connection, vault: Vault) -> list[str]:
    """The owner of each secret that the vault cannot open."""
    owners = []
    for owner, name in db.execute(sa.select(secrets.c.owner, secrets.c.name)).all():
        try:
            vault.read(db, owner, name)
        except Unreadable:
            owners.append(owner)
    return owners
