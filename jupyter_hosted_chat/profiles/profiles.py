"""Find the profiles that a user may use, and open one for a request."""

import json
from dataclasses import replace

import sqlalchemy as sa

from ..chat.errors import Missing, ModelError
from ..chat.message import Json
from ..chat.policy import Policy
from ..chat.profile import Endpoint, Profile
from ..store import profiles
from ..store.vault import Unreadable, Vault


class Profiles:
    """Its methods are operations of the store, so that they join their caller's transaction."""

    def __init__(self, vault: Vault, policy: Policy, provided: dict[str, Endpoint]) -> None:
        self._vault, self._policy, self._provided = vault, policy, provided
        self._provided_quirks: dict[str, dict[str, list[str]]] = {profile_id: {} for profile_id in provided}

    def get(self, db: sa.Connection, owner: str, profile_id: str) -> Profile:
        if endpoint := self._provided.get(profile_id):
            quirks = self._provided_quirks[profile_id]
            return Profile(profile_id, endpoint.settings, bool(endpoint.api_key), list(endpoint.headers), quirks, True)
        if self._policy.allow_personal_profiles and (profile := profiles.find(db, owner, profile_id)):
            return profile
        raise Missing("profile")

    def usable(self, db: sa.Connection, owner: str) -> list[Profile]:
        own = profiles.owned(db, owner) if self._policy.allow_personal_profiles else []
        return own + [self.get(db, owner, profile_id) for profile_id in self._provided]

    def endpoint(self, db: sa.Connection, owner: str, profile: Profile, model: str | None = None) -> Endpoint:
        """Raises an `auth` ModelError when the key cannot be read, or the host is no longer allowed."""
        settings = profile.settings
        if model and model != settings.model:
            settings = settings.model_copy(update={"model": model, "prices": None})  # they are the other model's
        quirks = frozenset(profile.quirks.get(settings.model, ()))
        if profile.provided:
            return replace(self._provided[profile.id], settings=settings, quirks=quirks)
        if refusal := self._policy.host_refusal(settings.base_url):
            raise ModelError("auth", refusal)
        try:
            secrets = self.secrets(db, owner, profile)
        except Unreadable as error:
            raise ModelError("auth", str(error)) from None
        may_be_private = self._policy.allow_private_endpoints
        return Endpoint(profile.id, settings, **secrets, quirks=quirks, may_be_private=may_be_private)

    def remember_quirks(self, db: sa.Connection, owner: str, endpoint: Endpoint) -> None:
        if endpoint.profile_id in self._provided:
            self._provided_quirks[endpoint.profile_id][endpoint.settings.model] = sorted(endpoint.quirks)
        profile = profiles.find(db, owner, endpoint.profile_id)
        if profile and profile.settings.base_url == endpoint.settings.base_url:
            model = endpoint.settings.model  # another turn may have learnt something else meanwhile
            quirks = {**profile.quirks, model: sorted(endpoint.quirks.union(profile.quirks.get(model, ())))}
            profiles.put(db, owner, replace(profile, quirks=quirks))

    def secrets(self, db: sa.Connection, owner: str, profile: Profile) -> Json:
        """The `api_key` and `headers` of a user's own profile, if it has any."""
        has_any = not profile.provided and (profile.has_api_key or profile.header_names)
        return dict(json.loads(self._vault.read(db, owner, f"profile {profile.id}") or "{}")) if has_any else {}

    def seal(self, db: sa.Connection, owner: str, profile_id: str, secrets: Json) -> None:
        self._vault.write(db, owner, f"profile {profile_id}", json.dumps(secrets) if any(secrets.values()) else None)
