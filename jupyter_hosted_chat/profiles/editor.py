"""What a user may do with profiles: list, save, delete and try them."""

from dataclasses import dataclass

from ..chat.policy import Policy
from ..providers.client import Providers
from ..store.changes import Changes
from ..store.database import Database
from .profiles import Profiles


@dataclass(frozen=True)
class ProfileEditor:
    profiles: Profiles
    database: Database
    providers: Providers
    changes: Changes
    policy: Policy
