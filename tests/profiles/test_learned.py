"""A profile learns only what is true of its endpoint, shows it, and forgets it on request."""

import asyncio
import logging

import pytest
from support.model import Refuse
from support.model_talk import picture

from jupyter_hosted_chat.chat.policy import Policy, Site
from jupyter_hosted_chat.engine.clock import Clock
from jupyter_hosted_chat.engine.monitor import Monitor
from jupyter_hosted_chat.tools.notebook.jupyter import Jupyter
from jupyter_hosted_chat.wiring import Services

IMAGE = {"name": "a.png", "media_type": "image/png", "data": picture().base64}


def without_images(request):
    return Refuse(400, "This model does not support image input") if "image_url" in request.text else "ok"


def test_a_lesson_is_shown_said_in_each_conversation_and_forgotten(user, model):
    profile, model.default = user.profile(model, takes_images=True), without_images
    sentence = "This model takes no images, so they are left out."
    for requests in (2, 3):
        assert user.chat(profile).ask("Look", images=[IMAGE]).of("warning") == [{"message": sentence}]
        assert len(model.requests) == requests
    assert user.get(f"profiles/{profile}")["learned"] == [{"model": "scripted", "name": "images", "message": sentence}]

    assert user.request("DELETE", f"profiles/{profile}/learned").status_code == 204
    model.default = "ok"
    user.chat(profile).ask("Look", images=[IMAGE])
    assert (user.get(f"profiles/{profile}")["learned"], model.requests[-1].messages[0].images) == ([], 1)


def test_one_users_refused_image_teaches_nothing_about_anothers(launch, model):
    server = launch(profiles={"team": {"base_url": model.url, "model": "scripted", "takes_images": True}})
    first, second = server.user(), server.user()
    model.default = lambda r: Refuse(400, "Animated GIF images are not supported") if "image/gif" in r.text else "ok"
    first.chat("team").ask("Look", images=[{"name": "a.gif", "data": picture(kind="gif").base64}])
    assert second.chat("team").ask("Look", images=[IMAGE]).of("warning") == []
    assert (model.requests[-1].messages[0].images, second.get("profiles/team")["learned"]) == (1, [])


def test_nobody_resets_anothers_profile(server, user, model):
    assert server.user().refused("DELETE", f"profiles/{user.profile(model)}/learned")[0] == 404


def test_a_turn_teaches_nothing_to_a_profile_that_was_changed_meanwhile(user, model):
    profile = user.profile(model, takes_images=True)
    model.will(without_images, lambda _: user.patch(f"profiles/{profile}", protocol="responses") and "ok")
    user.chat(profile).ask("Look", images=[IMAGE])
    assert user.get(f"profiles/{profile}")["learned"] == []


@pytest.fixture
def replica(tmp_path):
    opened = []

    def open_(**changes):
        site = Site(tmp_path, tmp_path, profiles={"team": {"base_url": "https://a.test/v1", "model": "m", **changes}})
        opened.append(Services(site, Policy(), logging.getLogger("chat"), Monitor(), Clock(), Jupyter()))
        return opened[-1]

    yield open_
    for services in opened:
        asyncio.run(services.close())


def test_a_provided_profiles_lessons_are_shared_but_for_the_models_that_a_user_typed(replica):
    first, second = replica(), replica()

    def learn(model, quirk):
        profiles = first.profile_editor.profiles

        def write(db):
            profiles.learn(db, "ann", profiles.endpoint(db, "ann", profiles.get(db, "ann", "team"), model), {quirk})

        first.profile_editor.database.write_now(write)

    def shown(services, owner):
        return [
            (one["model"], one["name"]) for one in asyncio.run(services.profile_editor.get(owner, "team"))["learned"]
        ]

    learn("m", "allowance:8000")
    learn("anns-secret-model", "tools")
    assert shown(second, "ann") == [("m", "allowance"), ("anns-secret-model", "tools")]
    assert shown(second, "bob") == [("m", "allowance")]
    assert shown(replica(base_url="https://b.test/v1"), "ann") == []
    asyncio.run(second.profile_editor.forget("ann", "team"))
    assert shown(first, "ann") == shown(first, "bob") == []
