"""Personal instructions, and saved personas and templates."""

TEMPLATE = {"kind": "template", "name": "Greet", "text": "Hello, {{name}}"}


def test_instructions_reach_their_owners_conversations_alone(server, user, chat, model):
    user.put("instructions", about="I study herons.")
    assert user.put("instructions", style="用中文回答")["about"] == "I study herons."
    chat.ask("Hi")
    other = server.user()
    other.chat(other.profile(model)).ask("Hi")
    mine, theirs = (str(request.body) for request in model.requests)
    assert "I study herons." in mine
    assert "用中文回答" in mine
    assert "herons" not in theirs


def test_the_longest_instructions_fit_the_smallest_window(user, model):
    limit = user.get("instructions")["limit"]
    user.put("instructions", about="字" * (limit // 3))
    status, message = user.refused("PUT", "instructions", {"style": "xy"})
    assert status == 413
    assert "2 bytes over" in message
    assert user.get("instructions")["style"] == ""
    user.chat(user.profile(model, context_window=8192)).ask("word " * 2000)


def test_prompts_are_saved_changed_and_deleted_by_their_owner(server, user):
    first, second = user.post("prompts", **TEMPLATE), user.post("prompts", **TEMPLATE)
    path = f"prompts/{first['id']}"
    changed = user.put(path, **{**first, "kind": "persona", "suggestions": [" Why? "]})
    assert changed["suggestions"] == ["Why?"]
    assert user.get("prompts")["items"] == [changed, second]

    other = server.user()
    assert other.ids("prompts") == []
    assert other.refused("PUT", path, TEMPLATE)[0] == other.refused("DELETE", path)[0] == 404
    user.delete(path)
    assert user.ids("prompts") == [second["id"]]


def test_a_bad_prompt_names_its_field(user):
    for field, value in [("name", " "), ("text", "x" * 8001), ("kind", "poem"), ("suggestions", ["?"] * 7)]:
        status, message = user.refused("POST", "prompts", {**TEMPLATE, field: value})
        assert status == 400
        assert field in message
    assert user.ids("prompts") == []


def test_there_is_room_for_a_hundred_prompts(user):
    for _ in range(100):
        user.post("prompts", **TEMPLATE)
    assert user.refused("POST", "prompts", TEMPLATE)[0] == 413
