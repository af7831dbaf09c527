"""A reply that ended early goes on from its last results."""

import pytest
from support.model import Call, Drop, Refuse, Silence

BUSY = Refuse(429, "Slow down", headers={"Retry-After": "600"})


@pytest.fixture
def writer(agent):
    agent.user.patch(agent.path, tool_approval="auto")
    return agent


def test_no_call_is_sent_again_however_often_it_fails(writer, model, mcp):
    model.will(Call("write", text="one"), BUSY, BUSY, Call("write", text="two"), BUSY, "Written")
    first = writer.ask("Write", ends="failed").turn
    for ends in ("failed", "failed", "completed"):
        assert writer.ask(resume=True, ends=ends).turn["message_id"] == first["message_id"]
    assert [arguments["text"] for _, arguments in mcp.calls] == ["one", "two"]
    assert [said.role for said in model.requests[-1].messages] == ["user", *["assistant", "tool"] * 2]
    assert (writer.texts(), writer.outcomes()) == (["Write", "Written"], ["ok", "ok"])
    assert writer.get()["turns"][-1]["status"] == "completed"
    status, message = writer.user.refused("POST", f"{writer.path}/turns", {"resume": True})
    assert (status, "nothing to resume" in message) == (409, True)


def test_text_that_broke_off_is_kept_beside_the_new_reply(writer, model, mcp):
    model.will(Call("write", text="one"), ["Half", Drop()], Refuse(401), "Whole")
    writer.ask("Write", ends="failed")
    writer.ask(resume=True, ends="failed")
    assert writer.texts() == ["Write", "Half"]
    writer.ask(resume=True)
    assert (writer.texts(), model.requests[-1].messages[-1].role, len(mcp.calls)) == (["Write", "Whole"], "tool", 1)
    assert len(writer.get()["messages"][-1]["sibling_ids"]) == 2


def test_a_turn_at_its_limit_or_stopped_goes_on(writer, model, mcp):
    model.default = Call("look")
    assert writer.ask("Look", ends="failed").turn["error"]["kind"] == "step_limit"
    model.will(silence := Silence(), "Seen")
    turn = writer.send(resume=True, request_id="once")
    silence.reached()
    assert writer.send(resume=True, request_id="once") == turn
    writer.user.post(f"turns/{turn}/stop")
    assert (writer.ask(resume=True).text, len(mcp.calls)) == ("Seen", 8)


def test_it_asks_the_profile_that_failed_unless_another_is_named(user, chat, model):
    other, third = user.profile(model, model="other"), user.profile(model, model="third")
    model.default = BUSY
    assert chat.ask("Hi", profile_id=other, ends="failed").turn["profile_id"] == other
    for named in (None, None, third, None):
        chat.ask(resume=True, profile_id=named, ends="failed")
    user.delete(f"profiles/{third}")
    assert "was deleted" in user.refused("POST", f"{chat.path}/turns", {"resume": True})[1]
    chat.ask(resume=True, profile_id=chat.get()["profile_id"], ends="failed")
    user.patch(chat.path, profile_id=other)
    chat.ask(resume=True, ends="failed")
    asked = [request.body["model"] for request in model.requests]
    assert asked == ["other", "other", "other", "third", "third", "scripted", "other"]


def test_it_goes_on_after_an_archive(writer, model, mcp):
    model.will(Call("write", text="one"), BUSY, "Written")
    writer.ask("Write", ends="failed")
    writer.user.post(f"{writer.path}/archive")
    writer.user.post(f"archives/{writer.id}/restore")
    assert (writer.ask(resume=True).text, len(mcp.calls)) == ("Written", 1)


@pytest.mark.parametrize("more", [{}, {"text": "Hi"}, {"regenerate": True}, {"message_id": "a"}])
def test_it_takes_no_message_and_needs_one_before_it(user, chat, more):
    status, message = user.refused("POST", f"{chat.path}/turns", {"resume": True, **more})
    assert (status, next(iter(more), "no message") in message) == (400, True)


def test_files_that_were_not_searched_are_named_for_each_answer(user, model):
    chat = user.chat(user.profile(model), knowledge=["gone.md"])
    model.will(BUSY)
    [warning] = chat.ask("Hi", ends="failed").of("warning")
    assert "gone.md" in warning["message"]
    assert chat.ask(resume=True).of("warning") == chat.ask(regenerate=True).of("warning") == [warning]
