"""Keeps what the endpoints of provided profiles have taught, where every replica finds it.

What holds for a profile's own model is everyone's. The name of another model is something that a user typed, so what
holds for that is theirs alone.
"""

import hashlib
import json

import sqlalchemy as sa

from ..chat.profile import Endpoint, Quirks
from ..store import documents

EVERYONE = ""  # in place of an owner


def read(db: sa.Connection, owner: str, provided: Endpoint) -> Quirks:
    return _read(db, EVERYONE, provided) | _read(db, owner, provided)


def write(db: sa.Connection, owner: str, provided: Endpoint, quirks: Quirks) -> None:
    shared = {model: names for model, names in quirks.items() if model == provided.settings.model}
    own = {model: names for model, names in quirks.items() if model not in shared}
    for holder, held in ((EVERYONE, shared), (owner, own)):
        value = {"edition": _edition(provided), "quirks": held} if held else None
        documents.put(db, holder, f"learned {provided.profile_id}", value)


def _read(db: sa.Connection, holder: str, provided: Endpoint) -> Quirks:
    value = documents.get(db, holder, f"learned {provided.profile_id}")
    return dict(value["quirks"]) if value and value["edition"] == _edition(provided) else {}


def _edition(provided: Endpoint) -> str:
    """Changes with the configuration. It is too short to confirm a guess at the key."""
    described = [provided.settings.model_dump(), provided.api_key, provided.headers]
    return hashlib.sha256(json.dumps(described, sort_keys=True).encode()).hexdigest()[:4]
