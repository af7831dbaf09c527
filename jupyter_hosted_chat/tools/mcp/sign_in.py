"""OAuth for MCP servers, with each user's own tokens. This module imports the SDK: load it off the event loop."""

import asyncio
import json
from contextlib import suppress
from time import time

from mcp.client import oauth

from ...chat.errors import Invalid, Unavailable
from ...store.database import Database
from ...store.vault import Unreadable, Vault
from .config import OAuthClient, Remote

_SESSION = "jupyter"  # Jupyter's login identifies the user, who may finish in any of their own tabs


class SignIn:
    def __init__(self, database: Database, vault: Vault) -> None:
        self._database, self._vault = database, vault
        self._apps: dict[str, oauth.OAuthApp] = {}
        self._entries: dict[str, Remote] = {}

    def auth(self, owner: str, entry: Remote) -> oauth.UserAuth:
        self._entries[entry.url] = entry
        return self._app(owner).auth(entry.url, user_id=owner)

    async def start(self, owner: str, name: str, entry: Remote, return_url: str) -> tuple[str, str]:
        """The URL to send the user to, and the state with which they come back to an address below `return_url`."""
        try:
            request = await self.auth(owner, entry).start_authorization(
                session_id=_SESSION, data={"server": name}, redirect_uri=f"{return_url}/{{issuer_hash}}"
            )
        except oauth.PreRegistrationRequiredError as error:
            raise Unavailable(
                f"{error.issuer} does not let clients register. Register one there with the redirect URI "
                f"{error.redirect_uri}, and give its issuer and client_id as `oauth` in this server's entry."
            ) from None
        except (oauth.OAuthError, ValueError) as error:
            raise Unavailable(f"Cannot sign in to “{name}”: {error}") from None
        if not request.url.startswith(("https://", "http://")):  # the browser would run a javascript: URL as Jupyter
            raise Unavailable(f"Cannot sign in to “{name}”: its sign-in page is not a web address.")
        return request.url, request.state

    async def finish(self, owner: str, callback_url: str) -> str:
        """Stores the tokens, and gives the name of the server that they are for."""
        try:
            result = await self._app(owner).finish_authorization(callback_url, user_id=owner, session_id=_SESSION)
        except oauth.OAuthError as error:
            raise Invalid(f"Signing in failed: {str(error).rstrip('.')}. Start again in the Tools panel.") from None
        return str(result.data["server"])

    async def has_tokens(self, owner: str, entry: Remote) -> bool:
        with suppress(oauth.OAuthError):
            return await self.auth(owner, entry).get_tokens() is not None
        return False

    async def sign_out(self, owner: str, entry: Remote) -> None:
        try:
            await self.auth(owner, entry).delete_tokens()
        except oauth.OAuthError as error:
            raise Unavailable(f"Signing out failed: {error}") from None

    def _app(self, owner: str) -> oauth.OAuthApp:
        if owner not in self._apps:
            store = _UserStore(self._database, self._vault, owner)
            self._apps[owner] = oauth.OAuthApp("Jupyter Hosted Chat", store=store, server_settings=self._settings)
        return self._apps[owner]

    async def _settings(self, context: oauth.AuthContext) -> oauth.ServerSettings:
        entry = self._entries.get(context.server_url)
        if entry is None:
            return oauth.ServerSettings()
        client = oauth.RegisteredClient(**entry.oauth.model_dump()) if isinstance(entry.oauth, OAuthClient) else None
        # Whoever configured an http:// URL has chosen to trust that network.
        return oauth.ServerSettings(client=client, allow_insecure_http=entry.url.startswith("http://"))


class _UserStore:
    """The SDK's store, over one user's part of the vault."""

    def __init__(self, database: Database, vault: Vault, owner: str) -> None:
        self._database, self._vault, self._owner = database, vault, owner
        self._lock = asyncio.Lock()

    async def get(self, key: oauth.StoreKey, /) -> str | None:
        with suppress(Unreadable):  # the user signs in again
            if stored := await self._database.read(self._vault.read, self._owner, f"mcp oauth/{key}"):
                value, expires_at = json.loads(stored)
                return str(value) if expires_at is None or time() < expires_at else None
        return None

    async def compare_and_set(
        self, key: oauth.StoreKey, expected: str | None, value: str | None, ttl: int | None, /
    ) -> bool:
        async with self._lock:
            if await self.get(key) != expected:
                return False
            stored = None if value is None else json.dumps([value, None if ttl is None else time() + ttl])
            await self._database.write(self._vault.write, self._owner, f"mcp oauth/{key}", stored)
            return True
