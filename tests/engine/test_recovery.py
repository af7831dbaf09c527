"""What a turn does when its endpoint fails: retry, adjust, fail over, or say why."""

import time

import pytest
from support.asking import KEY, PROTOCOLS
from support.jupyter import until
from support.model import Call, Drop, Fail, Finish, Model, Raw, Refuse, Think

BUSY = Refuse(503, "Overloaded", headers={"Retry-After": "0.01"})
TOO_LONG = Refuse(400, "Too long", code="context_length_exceeded")


@pytest.fixture
def spare():
    with Model() as scripted:
        scripted.default = "from the spare"
        yield scripted


@pytest.mark.parametrize(
    ("kind", "reply"),
    [
        ("auth", Refuse(401, f"Their words: {KEY}")),
        ("quota", Refuse(429, f"Their words: {KEY}", code="insufficient_quota")),
        ("rate_limit", Refuse(429, f"Their words: {KEY}", headers={"Retry-After": "3600"})),
        ("rate_limit", Refuse(503, f"Their words: {KEY}", headers={"Retry-After": "3600"})),
        ("context_overflow", Refuse(413, f"Their words: {KEY}")),
        ("content_filter", Refuse(400, f"Their words: {KEY}", code="content_filter")),
        ("provider", Refuse(400, f"Their words: {KEY}")),
    ],
)
def test_a_lasting_failure_is_reported_at_once_and_can_be_retried(server, user, model, kind, reply):
    chat = user.chat(user.profile(model, api_key=KEY))
    model.will(reply)
    error = chat.ask("Go", ends="failed").turn["error"]
    assert (error["kind"], "Their words: [secret]" in error["message"], len(model.requests)) == (kind, True, 1)
    assert (error.get("retry_at", 0) > time.time() + 3000) == (kind == "rate_limit")
    assert server.files_with(KEY) == []
    chat.ask(regenerate=True)
    assert chat.texts() == ["Go", "ok"]


@pytest.mark.parametrize("fault", [BUSY, Refuse(429, "Try again in 10ms"), Raw(Drop()), Fail("Overloaded"), Raw()])
def test_a_passing_failure_is_retried_visibly(chat, model, fault):
    model.will(fault)
    reply = chat.ask("Go")
    assert ([retry["attempt"] for retry in reply.of("retry")], chat.texts()) == ([1], ["Go", "ok"])
    assert reply.turn["usage"]["requests"] == 1


def test_retries_end(chat, model):
    model.default = BUSY
    reply = chat.ask("Go", ends="failed")
    assert (len(model.requests), len(reply.of("retry")), chat.texts()) == (3, 2, ["Go"])


def test_stop_ends_the_wait_and_nothing_takes_over(user, model, spare):
    chat = user.chat(user.profile(model, fallback_profile_id=user.profile(spare)))
    model.default = Refuse(429, headers={"Retry-After": "25"})
    turn = chat.send("Go")
    retry_at = user.wait_for(turn, "retry")["retry_at"]
    user.post(f"turns/{turn}/stop")
    done = user.wait_for(turn, "done")
    assert (done["status"], done["ended_at"] < retry_at) == ("stopped", True)
    assert (len(model.requests), spare.requests, chat.texts()) == (1, [], ["Go"])


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("fault", [Drop(), Fail("Overloaded"), Finish("cut_off")])
def test_after_output_nothing_is_retried_and_the_text_is_kept(user, model, spare, protocol, fault):
    chat = user.chat(user.profile(model, protocol=protocol, fallback_profile_id=user.profile(spare)))
    model.will([Think("Hm"), "Half", fault])
    assert chat.ask("Go", ends="failed").turn["finish"] == "cut_off"
    assert (len(model.requests), spare.requests) == (1, [])
    chat.ask("Go on")
    assert [message.text for message in model.requests[1].messages] == ["Go", "Half", "Go on"]


def test_a_reply_at_the_length_limit_is_marked_and_runs_no_call(chat, model):
    model.will(["Half", Call("anything"), Finish("length")])
    assert (chat.ask("Go").turn["finish"], chat.parts("tool_call")) == ("length", [])


def test_an_overflow_is_compacted_and_retried_once(chat, model):
    for number in range(4):
        chat.ask(f"Question {number} " + "word " * 200)
    model.will(TOO_LONG, "A summary", "Answer")
    reply = chat.ask("Go")
    assert (reply.text, len(reply.of("compaction"))) == ("Answer", 1)
    model.will(TOO_LONG, "Another summary", TOO_LONG)
    assert chat.ask("Again", ends="failed").turn["error"]["kind"] == "context_overflow"
    assert len(model.requests) == 10


def test_a_refused_option_is_reported_once_and_tried_again_after_saving(user, model):
    profile = user.profile(model)
    model.default = lambda r: Refuse(400, "Unknown: stream_options") if "stream_options" in r.body else "ok"
    chat = user.chat(profile)
    [notice] = chat.ask("One").turn["notices"]
    assert "stream_options" in notice["message"]
    assert (user.chat(profile).ask("Two").turn["notices"], len(model.requests)) == ([], 3)
    user.patch(f"profiles/{profile}", name="Saved again")
    assert len(chat.ask("Three").turn["notices"]) == 1


@pytest.mark.parametrize("fault", [BUSY, Refuse(401), Refuse(402)])
def test_a_fallback_uses_its_own_key_protocol_and_model_and_says_so(user, model, spare, fault):
    other = user.profile(spare, name="Spare", api_key="sk-spare", protocol="anthropic", model="spare-model")
    first = user.profile(model, api_key=KEY, headers={"X-Team": "mine"}, fallback_profile_id=other)
    chat = user.chat(first, model="chosen")
    model.will([Think("Private thought"), "ok"], *[fault] * (3 if fault is BUSY else 1))
    chat.ask("One")
    reply = chat.ask("Two")
    [request], [notice] = spare.requests, reply.turn["notices"]
    assert (request.headers["x-api-key"], request.body["model"]) == ("sk-spare", "spare-model")
    assert not any(text in f"{request.headers} {request.text}" for text in (KEY, "mine", "Private thought"))
    assert (notice["type"], "Spare" in notice["message"], reply.text) == ("failover", True, "from the spare")
    assert [step["profile_id"] for step in reply.turn["steps"]] == [other]
    assert chat.ask("Three").text == "ok"


def test_a_fallback_gets_what_fits_its_own_window(user, model, spare):
    chat = user.chat(
        user.profile(model, context_window=200_000, fallback_profile_id=user.profile(spare, context_window=8192))
    )
    for number in range(6):
        chat.ask(f"Question {number} " + "word " * 2000)
    model.default = Refuse(402)
    assert chat.ask("Go").text == "from the spare"
    assert max(len(request.text) for request in spare.requests) < 8192 * 4


def test_a_filtered_message_does_not_go_to_the_fallback(user, model, spare):
    model.will(Refuse(400, code="content_filter"))
    user.chat(user.profile(model, fallback_profile_id=user.profile(spare))).ask("Go", ends="failed")
    assert spare.requests == []


def test_a_cycle_of_fallbacks_tries_each_once(user, model, spare):
    first = user.profile(model)
    user.patch(f"profiles/{first}", fallback_profile_id=user.profile(spare, fallback_profile_id=first))
    model.default = spare.default = Refuse(402)
    assert user.chat(first).ask("Go", ends="failed").turn["error"]["kind"] == "quota"
    assert (len(model.requests), len(spare.requests)) == (1, 1)


def test_a_pause_is_continued_at_most_three_times(user, model):
    model.default = [Think("Hm"), "Looking. ", Finish("pause")]
    assert user.chat(user.profile(model, protocol="anthropic")).ask("Go").turn["finish"] == "pause"
    assert [request.messages[-1].role for request in model.requests] == ["user", *["assistant"] * 3]
    assert model.requests[-1].last_text.split() == ["Looking."] * 3


def test_a_conversation_moves_between_protocols_at_every_turn(user, model):
    profiles = [user.profile(model, protocol=protocol) for protocol in PROTOCOLS]
    chat = user.chat(profiles[0])
    for position in (0, 1, 2, 0, 2, 1, 0):
        user.patch(chat.path, profile_id=profiles[position])
        model.will([Think("Hm"), Call("no such.tool", "same:id")], [Think("So"), "Done"])
        assert chat.ask("Go").text == "Done"
    assert len(model.requests[-1].results) == 7


def test_the_call_for_a_title_knows_what_the_turn_has_learnt(agent, model):
    user = agent.user
    chat = user.chat(agent.get()["profile_id"], title=None)
    no_tools = model.when(lambda request: request.tools, Refuse(400, "This model does not support tools"))
    no_option = model.when('"stream_options"', Refuse(400, "Unknown: stream_options"))
    model.default = "Named"
    chat.ask("One")
    until(lambda: chat.get()["title"] == "Named")
    assert (chat.ask("Two").of("warning"), len(no_tools), len(no_option)) == ([], 1, 1)
    assert user.get(f"{chat.path}/context")["tools"] == []
