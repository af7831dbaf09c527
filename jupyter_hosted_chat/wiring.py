"""All that turns, compactions and routes work with, opened once for the server."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from .chat.errors import ChatError, Unavailable
from .chat.policy import Policy, Site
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

    def __init__(self, site: Site, policy: Policy, log: logging.Logger, monitor: Monitor) -> None:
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
        self._chores: set[asyncio.Task[None]] = set()

    def in_background(self, work: Coroutine[Any, Any, None]) -> None:
        """For work that nobody waits for, and that may be lost when the server stops."""
        task = asyncio.create_task(work)
        self._chores.add(task)
        task.add_done_callback(self._chore_ended)

    async def close(self) -> None:
        for task in self._chores:
            task.cancel()
        await asyncio.gather(*self._chores, return_exceptions=True)
        await self.library.close()
        await self.tools.close()
        await self.providers.close()
        await asyncio.to_thread(self.database.close)

    def _chore_ended(self, task: asyncio.Task[None]) -> None:
        self._chores.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.log.warning(
                "Background work failed: %s", error, exc_info=None if isinstance(error, ChatError) else error
            )
