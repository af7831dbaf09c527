"""Whose data a server with these settings shows, as far as a command can tell."""

import os
import shlex
from dataclasses import dataclass

from traitlets.config import Config

from ..chat.policy import SOLE_OWNER

BUILT_IN = {"IdentityProvider", "PasswordIdentityProvider", "LegacyIdentityProvider"}


@dataclass(frozen=True)
class Audience:
    owner: str | None  # None where any named user may log in
    reason: str

    @classmethod
    def of(cls, config: Config) -> "Audience":
        if user := os.environ.get("JUPYTERHUB_USER"):
            return cls(user, f"JupyterHub runs it for {user}")
        login = config.ServerApp.get("identity_provider_class", "jupyter_server.auth.IdentityProvider")
        path = login if isinstance(login, str) else f"{login.__module__}.{login.__name__}"
        if path.startswith("jupyter_server.") and path.rpartition(".")[2] in BUILT_IN:
            return cls(SOLE_OWNER, f"its settings name no login with user names, so it has one user, {SOLE_OWNER}")
        return cls(None, f"its users log in by name, and none is {SOLE_OWNER}")

    def strangers(self, owners: list[str]) -> list[str]:
        """Those whom the server will not be."""
        return [owner for owner in owners if (owner != self.owner if self.owner else owner == SOLE_OWNER)]

    def option_for(self, stranger: str) -> str:
        return "--owner " + shlex.quote(f"{stranger}={self.owner or 'NAME'}")
