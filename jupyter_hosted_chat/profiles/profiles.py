"""Save profiles, and open them for a request."""

import json
from dataclasses import dataclass, replace
from typing import cast

import sqlalchemy as sa

from ..chat.errors import Forbidden, Invalid, Missing, ModelError
from ..chat.message import new_id
from ..chat.policy import Policy
from ..chat.profile import Endpoint, Profile, ProfileSettings
from ..chat.shapes import ProfileJson, ProfileSettingsJson
from ..providers.pasted import origin
from ..store import documents, profiles
from ..store.vault import Unreadable, Vault

MOST_PROFILES = 200


@dataclass(frozen=True)
class Secrets:
    """What came with a request. None leaves the saved value as it is; an empty value removes it."""

    api_key: str | None = None
    headers: dict[str, str] | None = None


class Profiles:
    """Every method is a database operation."""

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

    def check_editable(self, profile: Profile | None) -> None:
        """None is a new one."""
        if profile and profile.provided:
            raise Forbidden("This profile comes from the server's configuration. Ask the administrator to change it.")
        if not self._policy.allow_personal_profiles:
            raise Forbidden("Personal profiles are turned off on this server. Use one of those that it provides.")

    def host_refusal(self, base_url: str) -> str | None:
        if self._policy.allows_host(base_url):
            return None
        hosts = ", ".join(self._policy.allowed_hosts or ["none"])
        return f"This server does not allow that host (c.HostedChat.allowed_hosts). Use one of these: {hosts}."

    def described(self, db: sa.Connection, owner: str) -> list[ProfileJson]:
        """As the API shows them."""
        found = profiles.owned(db, owner) if self._policy.allow_personal_profiles else []
        found += [self.get(db, owner, profile_id) for profile_id in self._provided]
        chosen = documents.get(db, owner, "default profile")
        default = next((profile for profile in found if profile.id == chosen), found[0] if found else None)
        return [
            {
                "id": profile.id,
                **_shown_settings(profile),
                "has_api_key": profile.has_api_key,
                "header_names": profile.header_names,
                "is_default": profile is default,
                "provided": profile.provided,
                "key_problem": self._key_problem(db, owner, profile),
            }
            for profile in found
        ]

    def save(
        self, db: sa.Connection, owner: str, profile_id: str | None, settings: ProfileSettings, secrets: Secrets
    ) -> str:
        old = self.get(db, owner, profile_id) if profile_id else None
        if not old and len(profiles.owned(db, owner)) >= MOST_PROFILES:
            raise Invalid(f"You have {MOST_PROFILES} profiles, which is the limit. Delete one first.")
        if settings.fallback_profile_id:
            self.get(db, owner, settings.fallback_profile_id)
        profile = Profile(old.id if old else new_id(), settings)
        if old and _same_origin(old, settings) and secrets == Secrets():
            # Left sealed, so that a rename costs nothing while the encryption key is missing.
            profile = replace(profile, has_api_key=old.has_api_key, header_names=old.header_names)
        else:
            api_key, headers = self._merged(db, owner, old, settings, secrets)
            value = json.dumps({"api_key": api_key, "headers": headers}) if api_key or headers else None
            self._vault.write(db, owner, _secret_name(profile.id), value)
            profile = replace(profile, has_api_key=bool(api_key), header_names=list(headers))
        profiles.put(db, owner, profile)  # without its quirks: saving is how a user has them found out afresh
        return profile.id

    def make_default(self, db: sa.Connection, owner: str, profile_id: str) -> None:
        documents.put(db, owner, "default profile", self.get(db, owner, profile_id).id)

    def delete(self, db: sa.Connection, owner: str, profile_id: str) -> None:
        self.check_editable(self.get(db, owner, profile_id))
        profiles.delete(db, owner, profile_id)
        self._vault.write(db, owner, _secret_name(profile_id), None)
        for other in profiles.owned(db, owner):
            if other.settings.fallback_profile_id == profile_id:
                settings = other.settings.model_copy(update={"fallback_profile_id": None})
                profiles.put(db, owner, replace(other, settings=settings))

    def endpoint(self, db: sa.Connection, owner: str, profile: Profile, model: str | None = None) -> Endpoint:
        """Raises an `auth` ModelError when the key cannot be read, or the host is no longer allowed."""
        settings = profile.settings
        if model and model != settings.model:
            settings = settings.model_copy(update={"model": model, "prices": None})  # they are the other model's
        quirks = frozenset(profile.quirks.get(settings.model, ()))
        if profile.provided:
            return replace(self._provided[profile.id], settings=settings, quirks=quirks)
        if refusal := self.host_refusal(settings.base_url):
            raise ModelError("auth", refusal)
        try:
            api_key, headers = self._saved(db, owner, profile)
        except Unreadable as error:
            raise ModelError("auth", str(error)) from None
        return Endpoint(profile.id, settings, api_key, headers, quirks, self._policy.allow_private_endpoints)

    def trial(
        self, db: sa.Connection, owner: str, old: Profile | None, settings: ProfileSettings, secrets: Secrets
    ) -> Endpoint:
        """The endpoint that saving would give."""
        if old and _same_origin(old, settings) and secrets.api_key is None:
            self.endpoint(db, owner, old)  # says so if the saved key cannot be read
        api_key, headers = self._merged(db, owner, old, settings, secrets)
        return Endpoint("", settings, api_key, headers, may_be_private=self._policy.allow_private_endpoints)

    def remember_quirks(self, db: sa.Connection, owner: str, endpoint: Endpoint) -> None:
        if endpoint.profile_id in self._provided:
            self._provided_quirks[endpoint.profile_id][endpoint.settings.model] = sorted(endpoint.quirks)
        profile = profiles.find(db, owner, endpoint.profile_id)
        if profile and profile.settings.base_url == endpoint.settings.base_url:
            model = endpoint.settings.model  # another turn may have learnt something else meanwhile
            quirks = {**profile.quirks, model: sorted(endpoint.quirks.union(profile.quirks.get(model, ())))}
            profiles.put(db, owner, replace(profile, quirks=quirks))

    def _merged(
        self, db: sa.Connection, owner: str, old: Profile | None, settings: ProfileSettings, secrets: Secrets
    ) -> tuple[str | None, dict[str, str]]:
        """Saved secrets never follow a profile to another origin."""
        kept = old and _same_origin(old, settings) and not self._key_problem(db, owner, old)
        api_key, headers = self._saved(db, owner, old) if old and kept else (None, {})
        return (
            api_key if secrets.api_key is None else secrets.api_key or None,
            headers if secrets.headers is None else secrets.headers,
        )

    def _saved(self, db: sa.Connection, owner: str, profile: Profile) -> tuple[str | None, dict[str, str]]:
        if profile.provided or not (profile.has_api_key or profile.header_names):
            return None, {}
        saved = json.loads(self._vault.read(db, owner, _secret_name(profile.id)) or "{}")
        return saved.get("api_key"), saved.get("headers", {})

    def _key_problem(self, db: sa.Connection, owner: str, profile: Profile) -> str | None:
        try:
            self._saved(db, owner, profile)
        except Unreadable as error:
            return str(error)
        return None


def _shown_settings(profile: Profile) -> ProfileSettingsJson:
    hidden = {"base_url": origin(profile.settings.base_url), "parameters": {}} if profile.provided else {}
    return cast(ProfileSettingsJson, profile.settings.model_dump() | hidden)


def _same_origin(profile: Profile, settings: ProfileSettings) -> bool:
    return origin(profile.settings.base_url) == origin(settings.base_url)


def _secret_name(profile_id: str) -> str:
    return f"profile {profile_id}"
