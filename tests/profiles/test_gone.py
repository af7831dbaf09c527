"""No profile stands in for one that is gone."""

from support.model import Model


def test_a_conversation_whose_profile_is_gone_goes_nowhere_until_one_is_chosen(user, model):
    with Model() as elsewhere:
        default, chat = user.profile(elsewhere), user.chat(local := user.profile(model))
        for text in ("One", "Two"):
            chat.ask(text)
        user.delete(f"profiles/{local}")
        user.post(f"{chat.path}/archive")
        user.post(f"archives/{chat.id}/restore")
        bodies = [{"text": "Go"}, {"regenerate": True}, {"text": "Go", "rival_profile_id": default}]
        for route, body in [*(("turns", body) for body in bodies), ("compact", {})]:
            status, message = user.refused("POST", f"{chat.path}/{route}", body)
            assert (status, "Choose another" in message) == (400, True)
        assert elsewhere.requests == []
        chat.ask("Go", profile_id=default)
        assert chat.get()["profile_id"] == local


def test_a_deleted_summariser_has_no_stand_in(user, model):
    chat = user.chat(user.profile(model), summary_profile_id=(summariser := user.profile(model)))
    user.delete(f"profiles/{summariser}")
    for text in ("One", "Two"):
        chat.ask(text)
    assert "Choose another summariser" in user.refused("POST", f"{chat.path}/compact", {})[1]
    assert len(model.requests) == 2


def test_a_default_that_the_server_withdraws_has_no_successor(launch, model, tmp_path):
    (key := tmp_path / "key").write_text("dummy")
    entry = {"base_url": model.url, "model": "scripted"}
    server = launch(profiles={"cloud": entry, "local": entry | {"api_key_file": str(key)}})
    user = server.user()
    user.patch("profiles/local", is_default=True)
    server.stop()
    key.unlink()
    server.start()
    assert [(profile["id"], profile["is_default"]) for profile in user.get("profiles")["items"]] == [("cloud", False)]
