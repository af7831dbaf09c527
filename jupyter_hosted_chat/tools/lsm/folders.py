"""Where each user's managed LSM keeps its audit log, sessions and jobs."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

import psutil

from ...chat.decoding import decoded
from ...chat.policy import SOLE_OWNER, Site
from ...store import owners
from ...store.database import Database

OWNER_FILE = "owner"  # names the user to whom the numbered folders beside it belong; empty for nobody


def lsm_home(site: Site) -> Path:
    return site.state_dir.absolute() / "lsm"


def settle_owner(site: Site, database: Database) -> None:
    """Of a folder from when all users shared one LSM. It is settled once, before anybody new can be counted."""
    home = lsm_home(site)
    with suppress(OSError):  # LSM's start will say so
        if (home / "1").exists() and not (home / OWNER_FILE).exists():
            users = database.read_now(owners.everybody)
            only = next(iter(users)) if len(users) == 1 else None
            known = (name for name in (only, SOLE_OWNER, psutil.Process().username()) if name in users)
            (home / OWNER_FILE).write_text(f"{site.hub_user or next(known, '')}\n", encoding="utf-8")


def folder_of(site: Site, user: str) -> Path:
    """The server's owner has the top one, which all users once shared. It is not moved: its jobs hold full paths."""
    home, owner = lsm_home(site), recorded_owner(site)
    if owner is None and user in (SOLE_OWNER, site.hub_user):
        owner = user
        home.mkdir(0o700, parents=True, exist_ok=True)
        (home / OWNER_FILE).write_text(f"{user}\n", encoding="utf-8")
    if user == owner:
        return home
    # The words are for people. The hash keeps names apart that a file system would take for one, or refuse.
    words = re.sub(r"[^a-z0-9]+", "-", user.lower())[:32].strip("-") or "user"
    return home / "users" / f"{words}-{hashlib.sha256(user.encode(errors='surrogatepass')).hexdigest()[:32]}"


def recorded_owner(site: Site) -> str | None:
    file = lsm_home(site) / OWNER_FILE
    return (decoded(file.read_bytes()).rstrip("\r\n") or None) if file.exists() else None
