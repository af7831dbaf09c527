"""Routes for profiles."""

import asyncio
import json
from typing import Annotated, ClassVar

import sqlalchemy as sa
from pydantic import ConfigDict, Field, StringConstraints

from ...chat.errors import Invalid, Missing, ModelError
from ...chat.exchange import Prompt, PromptMessage
from ...chat.fields import Fields, Id
from ...chat.message import Json
from ...chat.partial import PartialReply
from ...chat.profile import Endpoint, Profile, ProfileSettings
from ...chat.shapes import Items, ProfileJson
from ...net.address import check_endpoint
from ...profiles.profiles import Secrets
from ...providers.pasted import clean_base_url, clean_secrets
from ..bodies import validated
from ..routing import Call, route

TEST_WAIT = 60  # seconds; a local server may have to load the model first
LONGEST_PARAMETERS = 100_000  # characters of JSON

Secret = Annotated[str, StringConstraints(max_length=16_000)]


class ProfileChange(Fields):
    """Any of a profile's settings, and these."""

    model_config = ConfigDict(extra="allow")
    settings: ClassVar[type[Fields]] = ProfileSettings

    api_key: Secret | None = None
    headers: dict[Secret, Secret] | None = Field(None, max_length=32)
    is_default: bool = False


class ProfileTrial(ProfileChange):
    id: Id | None = None


@route("GET", "profiles")
async def list_profiles(call: Call) -> Items[ProfileJson]:
    return {"items": await call.database.read(call.services.profiles.described, call.owner)}


@route("GET", "profiles/{profile_id}")
async def get_profile(call: Call, profile_id: str) -> ProfileJson:
    return await call.database.read(_described, call, profile_id)


@route("POST", "profiles", status=201)
async def create_profile(call: Call, body: ProfileChange) -> ProfileJson:
    return await _save(call, None, body)


@route("PATCH", "profiles/{profile_id}")
async def change_profile(call: Call, profile_id: str, body: ProfileChange) -> ProfileJson:
    return await _save(call, await call.database.read(call.services.profiles.get, call.owner, profile_id), body)


@route("DELETE", "profiles/{profile_id}")
async def delete_profile(call: Call, profile_id: str) -> None:
    await call.database.write(call.services.profiles.delete, call.owner, profile_id)
    call.changed("profiles")


@route("POST", "profiles/models")
async def list_models(call: Call, body: ProfileTrial) -> Json:
    return {"items": await call.services.providers.models(await _trial(call, body, name="-", model="-"))}


@route("POST", "profiles/test")
async def test_profile(call: Call, body: ProfileTrial) -> Json:
    """The first word is proof enough, so the request ends there."""
    try:
        endpoint = await _trial(call, body, name="-")
        prompt = Prompt("", [PromptMessage("user", "Answer with the word OK.")], room=1024)
        async with asyncio.timeout(TEST_WAIT) as wait:
            draft = PartialReply(lambda kind, data: None if kind == "warning" or wait.expired() else wait.reschedule(0))
            await call.services.providers.ask(endpoint, prompt, draft)
    except ModelError as error:
        return {"ok": False, "kind": error.kind, "message": str(error)}
    except TimeoutError:
        if not draft.began_at:
            problem = f"The endpoint said nothing for {TEST_WAIT} s. Check the address, or let the model load."
            return {"ok": False, "kind": "network", "message": problem}
    if not draft.began_at:
        problem = "The endpoint answered, but the model said nothing. Check the model and the protocol."
        return {"ok": False, "kind": "provider", "message": problem}
    return {"ok": True, "message": f"It works: {endpoint.settings.model} answered."}


async def _save(call: Call, old: Profile | None, body: ProfileChange) -> ProfileJson:
    profiles, secrets = call.services.profiles, _secrets(body)
    only_default = old and body.model_fields_set <= {"is_default"}
    settings = None if only_default else await _settings(call, old, body)

    def save(db: sa.Connection) -> ProfileJson:
        profile_id = old.id if old else ""
        if settings:
            profile_id = profiles.save(db, call.owner, profile_id or None, settings, secrets)
        if body.is_default:
            profiles.make_default(db, call.owner, profile_id)
        return _described(db, call, profile_id)

    saved = await call.database.write(save)
    call.changed("profiles")
    return saved


async def _trial(call: Call, body: ProfileTrial, **stand_ins: str) -> Endpoint:
    old = await call.database.read(call.services.profiles.get, call.owner, body.id) if body.id else None
    if old and old.provided:  # nothing from the request may steer its key
        return await call.database.read(call.services.profiles.endpoint, call.owner, old)
    settings = await _settings(call, old, body, **stand_ins)
    return await call.database.read(call.services.profiles.trial, call.owner, old, settings, _secrets(body))


async def _settings(call: Call, old: Profile | None, body: ProfileChange, **stand_ins: str) -> ProfileSettings:
    call.services.profiles.check_editable(old)
    settings = validated(
        ProfileSettings, {**(old.settings.model_dump() if old else {}), **(body.model_extra or {}), **stand_ins}
    )
    await asyncio.to_thread(_check_parameters, settings.parameters)
    base_url = clean_base_url(settings.base_url)
    if refusal := call.services.profiles.host_refusal(base_url):
        raise Invalid(refusal)
    if not old or base_url != old.settings.base_url:
        await check_endpoint(base_url, may_be_private=call.services.policy.allow_private_endpoints)
    return settings.model_copy(update={"base_url": base_url})


def _check_parameters(parameters: Json) -> None:
    try:
        size = len(json.dumps(parameters, allow_nan=False))
    except ValueError:
        raise Invalid("`parameters` holds a number that is too large for JSON. Correct it.") from None
    if size > LONGEST_PARAMETERS:
        raise Invalid(f"`parameters` is over the limit of {LONGEST_PARAMETERS:,} characters. Shorten it.")


def _secrets(body: ProfileChange) -> Secrets:
    api_key, headers = clean_secrets(body.api_key, body.headers or {})
    given = body.model_fields_set
    return Secrets((api_key or "") if "api_key" in given else None, headers if "headers" in given else None)


def _described(db: sa.Connection, call: Call, profile_id: str) -> ProfileJson:
    for profile in call.services.profiles.described(db, call.owner):
        if profile["id"] == profile_id:
            return profile
    raise Missing("profile")
