"""All that turns, compactions and routes work with, opened once for the server."""

import asyncio
import logging

from .chat.errors import Unavailable
from .chat.policy import Policy, Site
from .engine.chat import Chat
from .engine.clock import Clock
from .engine.conversations import Conversations
from .engine.monitor import Monitor
from .library.services import Library
from .profiles.editor import ProfileEditor
from .profiles.profiles import Profiles
from .profiles.provided import provided_endpoints
from .providers.client import Providers
from .store.changes import Changes
from .store.database import Database
from .store.vault import Vault
from .tools.catalogue import Catalogue


class Services:
    """Making one blocks."""

    def __init__(self, site: Site, policy: Policy, log: logging.Logger, monitor: Monitor, clock: Clock) -> None:
        self.site, self.policy, self.log, self.monitor = site, policy, log, monitor
        try:
            site.state_dir.mkdir(0o700, parents=True, exist_ok=True)
            self.vault = Vault.open(site.state_dir, site.encryption_key)
            self.database = Database(site.state_dir, site.database_url)
        except OSError as error:
            raise Unavailable(
                f"The chat's state directory cannot be used: {error.strerror}. "
                "Make it writable, or set c.HostedChat.state_dir to a folder that is."
            ) from error
        self.changes, self.providers = Changes(self.database, log), Providers()
        self.profiles = Profiles(self.vault, policy, provided_endpoints(site, log))
        self.profile_editor = ProfileEditor(self.profiles, self.database, self.providers, self.changes, policy)
        self.library = Library(site, policy, self.database, self.changes, self.profiles, log)
        clients = self.providers.public, self.providers.trusted
        self.tools = Catalogue(site, policy, self.database, self.vault, self.changes, *clients, log)
        self.chat = Chat(
            self.database,
            self.changes,
            self.profiles,
            self.providers,
            self.tools,
            self.library.knowledge.passages,
            policy,
            clock,
            monitor,
            log,
        )
        self.turns = self.chat.turns
        self.conversations = Conversations(
            self.database, self.changes, self.profiles, policy, self.turns, self.library.archives.tidy
        )

    async def close(self) -> None:
        await self.chat.close()
        await self.library.close()
        await self.tools.close()
        await self.providers.close()
        await asyncio.to_thread(self.database.close)
