"""Each profile, persona and template that a user sees has a name of its own."""

import asyncio

from support.model_talk import OWNER, POLICY

from jupyter_hosted_chat.chat.profile import Profile, ProfileSettings
from jupyter_hosted_chat.library.personas import PromptFields
from jupyter_hosted_chat.profiles.editor import ProfileChange
from jupyter_hosted_chat.store import documents, profiles


async def names(editor):
    return [profile["name"] for profile in (await editor.listed(OWNER))["items"] if profile["id"] != "rival"]


async def test_a_taken_name_gets_a_number(start, model):
    editor = (await start(policy=POLICY)).services.profile_editor

    async def save(name, profile_id=None):
        return await editor.save(OWNER, profile_id, ProfileChange(name=name, base_url=model.url, model="m"))

    first = await save("My model")
    assert (await save(" my  MODEL "))["name"] == "my  MODEL (2)"
    assert (await save("Scripted"))["name"] == "Scripted (2)"  # the server provides "scripted"
    assert (await save("MY MODEL", first["id"]))["name"] == "MY MODEL"
    assert (await save("scripted", first["id"]))["name"] == "scripted (3)"
    at_once = await asyncio.gather(save("x" * 200), save("x" * 200))
    assert {profile["name"] for profile in at_once} == {"x" * 200, "x" * 196 + " (2)"}


async def test_stored_namesakes_are_told_apart_and_keep_those_names(start, model):
    services = (await start(policy=POLICY)).services
    editor = services.profile_editor
    for number, name in enumerate(["GPT", "GPT", "gpt", "GPT (2)", "scripted"]):
        profile = Profile(str(number), ProfileSettings(name=name, base_url=model.url, model="m"))
        await editor.database.write(profiles.put, OWNER, profile)
    shown = ["GPT", "GPT (3)", "gpt", "GPT (2)", "scripted", "scripted (2)"]
    assert await names(editor) == shown
    for profile_id, name in {"1": "GPT (3)", "scripted": "scripted (2)"}.items():  # for a failover, or the arena
        assert (await editor.database.read(editor.profiles.get, OWNER, profile_id)).settings.name == name
    for number in range(5):
        await editor.save(OWNER, str(number), ProfileChange(model="another"))
    assert await names(editor) == shown
    await editor.delete(OWNER, "0")
    assert await names(editor) == shown[1:]


async def test_personas_and_templates_are_named_in_the_same_way(start):
    personas = (await start()).services.personas
    tutor = PromptFields(kind="persona", name="Tutor", text="Teach")
    await personas.database.write(documents.put, OWNER, "prompts", {"a": tutor.model_dump(), "b": tutor.model_dump()})
    for prompt_id, change in (("a", {}), (None, {"name": "TUTOR"}), (None, {"kind": "template"})):
        await personas.save(OWNER, prompt_id, tutor.model_copy(update=change))
    await personas.delete(OWNER, "a")
    assert [one["name"] for one in (await personas.listed(OWNER))["items"]] == ["Tutor (2)", "TUTOR (3)", "Tutor"]
