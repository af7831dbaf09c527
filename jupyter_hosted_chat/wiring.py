"""The services that routes call, built once for the server. Each is handed what it uses."""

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
        try:
            site.state_dir.mkdir(0o700, parents=True, exist_ok=True)
            vault = Vault.open(site.state_dir, site.encryption_key)
            database = Database(site.state_dir, site.database_url)
        except OSError as error:
            raise Unavailable(
                f"The chat's state directory cannot be used: {error.strerror}. "
                "Make it writable, or set c.HostedChat.state_dir to a folder that is."
            ) from error
        changes, providers = Changes(database, log), Providers()
        profiles = Profiles(vault, policy, provided_endpoints(site, log))
        self.profile_editor = ProfileEditor(profiles, database, providers, changes, policy)
        self.library = Library(site, policy, database, changes, profiles, log)
        clients = providers.public, providers.trusted
        self.tools = Catalogue(site, policy, database, vault, changes, *clients, log)
        passages = self.library.knowledge.passages
        self.chat = Chat(database, changes, profiles, providers, self.tools, passages, policy, clock, monitor, log)
        self.conversations = Conversations(
            database, changes, profiles, policy, self.chat.turns, self.library.archives.tidy
        )
        self.turns, self.changes, self.policy = self.chat.turns, changes, policy
        self._database, self._providers = database, providers

    async def close(self) -> None:
        await self.chat.close()
        await self.library.close()
        await self.tools.close()
        await self._providers.close()
        await asyncio.to_thread(self._database.close)
