"""The library's services, one for each feature."""

import logging

from ..chat.policy import Policy, Site
from ..profiles.profiles import Profiles
from ..store.archives import Archives
from ..store.changes import Changes
from ..store.database import Database
from .archiver import Archiver
from .knowledge.retrieval import Knowledge
from .memory import MemoryEditor
from .notebooks import Notebooks
from .personas import Personas
from .sharing.links import ShareLinks
from .transfer.transfers import Transfers
from .usage import Ledger
from .votes import Votes


class Library:
    def __init__(
        self, site: Site, policy: Policy, database: Database, changes: Changes, profiles: Profiles, log: logging.Logger
    ) -> None:
        self.archives = Archives(database, site.state_dir)
        self.archiver = Archiver(self.archives, database, changes)
        self.knowledge = Knowledge(site.root_dir, site.state_dir, changes, log)
        self.ledger = Ledger(database, policy)
        self.memory = MemoryEditor(database, changes, policy.allow_memory)
        self.notebooks = Notebooks(database, changes, site.root_dir)
        self.personas = Personas(database, changes)
        self.shares = ShareLinks(database, changes, policy.sharing != "off")
        self.transfers = Transfers(database, changes, profiles)
        self.votes = Votes(database, changes)

    async def close(self) -> None:
        await self.knowledge.close()
