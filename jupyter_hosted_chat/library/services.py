"""The library's services, one for each feature."""

import logging

from ..chat.policy import Policy, Site
from ..profiles.profiles import Profiles
from ..store.archives import Archives
from ..store.changes import Changes
from ..store.database import Database
from .knowledge.retrieval import Knowledge


class Library:
    def __init__(
        self, site: Site, policy: Policy, database: Database, changes: Changes, profiles: Profiles, log: logging.Logger
    ) -> None:
        self.archives = Archives(database, site.state_dir)
        self.knowledge = Knowledge(site.root_dir, site.state_dir, changes, log)

    async def close(self) -> None:
        await self.knowledge.close()
