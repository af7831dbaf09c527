import sqlite3
from contextlib import closing

from support.jupyter import DEFAULT
from support.model import Model, Raw, Refuse, Silence

KEY = "sk-0f3a9c71d2e84b56"


def test_the_first_profile_is_the_default_until_another_is_chosen(user, model):
    first, second = user.profile(model), user.profile(model)

    def default():
        return [profile["id"] for profile in user.get("profiles")["items"] if profile["is_default"]]

    assert default() == [first]
    user.patch(f"profiles/{second}", is_default=True)
    assert default() == [second]
    user.delete(f"profiles/{second}")
    assert default() == [first]


def test_secrets_go_to_their_endpoint_and_nowhere_else(server, user, model):
    profile = user.profile(model, api_key=f" {KEY}\n", headers={"X-Team": "team-secret-77"})
    chat = user.chat(profile)
    with Model() as elsewhere:
        redirect = Raw("", status=307, headers={"Location": f"{elsewhere.url}/chat/completions"})
        model.will(Refuse(401, f"Neither {KEY} nor team-secret-77 is valid"), redirect)
        seen = [chat.ask("One", ends="failed"), chat.ask("Two", ends="failed"), chat.get(), user.get("profiles")]
        seen.append(user.refused("PATCH", f"profiles/{profile}", {"api_key": [KEY]}))
        user.post("profiles/test", id=profile, base_url=elsewhere.url)
        assert [KEY in str(request.headers) or "x-team" in request.headers for request in elsewhere.requests] == [False]
    assert (model.requests[0].headers["authorization"], model.requests[0].headers["x-team"]) == (
        f"Bearer {KEY}",
        "team-secret-77",
    )
    for secret in (KEY, "team-secret-77"):
        assert secret not in str(seen)
        assert server.files_with(secret) == []


def test_a_key_stays_with_its_origin(user, model):
    path = f"profiles/{user.profile(model, api_key=KEY, headers={'X-A': 'b'})}"

    def after(**change):
        profile = user.patch(path, **change)
        return profile["has_api_key"], profile["header_names"]

    assert after(**user.get(path)) == after(base_url=f"{model.origin}/v2") == (True, ["X-A"])
    assert after(headers={}) == (True, [])
    assert after(base_url="http://127.0.0.1:1/v1") == (False, [])
    assert after(base_url=model.url, api_key=KEY) == (True, [])
    assert after(api_key=None) == (False, [])


def test_a_sealed_key_opens_for_its_own_profile_and_owner_alone(server, user, model):
    victim, thief = user.profile(model, api_key=KEY), user.profile(model, api_key="mine")
    with closing(sqlite3.connect(server.state_dir / "hosted-chat.sqlite", timeout=30)) as db, db:
        copy = "UPDATE secrets SET sealed = (SELECT sealed FROM secrets WHERE name = ?) WHERE name = ?"
        assert db.execute(copy, (f"profile {victim}", f"profile {thief}")).rowcount == 1
    assert user.chat(thief).ask("Hi", ends="failed").turn["error"]["kind"] == "auth"
    assert model.requests == []


def test_a_lost_key_file_costs_only_the_saved_keys(launch, model):
    jupyter = launch()
    user, key_file = jupyter.user(), jupyter.state_dir / "hosted-chat-encryption-key"
    profile = user.profile(model, api_key=KEY)
    chat = user.chat(profile)
    chat.ask("Before")
    assert key_file.stat().st_mode & 0o777 == 0o600
    jupyter.kill()
    key_file.unlink()
    jupyter.start()
    error = chat.ask("After", ends="failed").turn["error"]
    assert (error["kind"], error["message"]) == ("auth", user.get(f"profiles/{profile}")["key_problem"])
    assert "conversations are intact" in error["message"]
    assert user.patch(f"profiles/{profile}", api_key=KEY)["key_problem"] is None
    chat.ask(regenerate=True)
    assert chat.texts() == ["Before", "ok", "After", "ok"]


def test_the_test_button_and_the_model_list(user, model):
    form = {"base_url": model.url, "model": "scripted"}
    model.models = [{"id": "a"}, {"id": "b"}]
    assert [item["id"] for item in user.post("profiles/models", base_url=model.url)["items"]] == ["a", "b"]
    model.will(["OK", Silence()], Refuse(401, "That key has expired"))
    assert user.post("profiles/test", **form)["ok"] is True
    assert model.request(0).hung_up()
    failure = user.post("profiles/test", **form)
    assert (failure["ok"], failure["kind"], "has expired" in failure["message"]) == (False, "auth", True)
    assert user.ids("profiles") == []


def test_a_local_model_needs_the_setting_also_when_it_was_saved_before(server, launch, model):
    name = "someone-with-a-local-model"
    profile = server.user(name).profile(model)
    user = launch(allow_private_endpoints=DEFAULT, state_dir=str(server.state_dir)).user(name)
    for path in ("profiles", "profiles/test", "profiles/models"):
        status, message = user.refused("POST", path, {"name": "Local", "base_url": model.url, "model": "m"})
        assert (status, "c.HostedChat.allow_private_endpoints = True" in message) == (400, True)
    assert "allow_private_endpoints" in user.chat(profile).ask("Hi", ends="failed").turn["error"]["message"]
    assert model.requests == model.gets == []


def test_parameters_that_would_spoil_the_list_of_profiles_are_refused(user, model):
    path = f"profiles/{user.profile(model)}"
    assert user.http.patch(path, content='{"parameters": {"seed": 1e999}}').status_code == 400
    assert user.refused("PATCH", path, {"parameters": {"grammar": "x" * 100_000}})[0] == 400
    assert user.get(path)["parameters"] == {}


def test_a_provided_profile_from_an_environment_in_another_encoding_can_be_asked(launch, model):
    entry = {"base_url": model.url, "model": "scripted", "parameters": {"user": "caf\udce9"}}
    launch(profiles={"team": entry}).user().chat("team").ask("Hello")
    assert model.requests[0].body["user"] == "caf\ufffd"
