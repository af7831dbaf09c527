"""Open the engine at the first request, so that Jupyter starts as fast as it does without the chat."""

import asyncio
import logging
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from ..chat.policy import Policy, Site
from ..engine.clock import Clock
from ..engine.monitor import Monitor
from .passes import Passes

if TYPE_CHECKING:
    from ..wiring import Services
    from .routing import Routes


@dataclass(frozen=True)
class Opened:
    services: "Services"
    routes: "Routes"


class Service:
    def __init__(
        self, site: Site, policy: Policy, clock: Clock, log: logging.Logger, jupyter_settings: dict[str, Any]
    ) -> None:
        self.site, self.policy, self._log, self._jupyter_settings = site, policy, log, jupyter_settings
        self._clock = clock
        self.monitor, self.passes = Monitor(jupyter_settings.get("config")), Passes()
        self._loaded: Opened | None = None
        self._opened: Opened | None = None
        self._opening = asyncio.Lock()

    async def open(self) -> Opened:
        """After a failure, the next request tries again."""
        if self._opened is None:
            async with self._opening:
                if self._opened is None:
                    opened = await asyncio.to_thread(self.load)
                    await opened.services.chat.open(self._note_activity)
                    self._opened = opened
        return self._opened

    def workspace_url(self, ticket: str) -> str | None:
        return self._opened.services.tools.workspace_url(ticket) if self._opened else None

    async def close(self) -> None:
        async with self._opening:
            if self._opened:
                await self._opened.services.close()

    def load(self) -> Opened:
        """The part of opening that blocks."""
        from ..wiring import Services
        from .routing import all_routes

        if self._loaded is None:
            routes, engine = all_routes(), Services(self.site, self.policy, self._log, self.monitor, self._clock)
            self._loaded = Opened(engine, routes)
        return self._loaded

    def _note_activity(self) -> None:
        """Jupyter's idle culling reads every setting whose name ends this way."""
        self._jupyter_settings["hosted_chat_last_activity"] = datetime.now(UTC)
