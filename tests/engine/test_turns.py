from concurrent.futures import ThreadPoolExecutor

import pytest
from support.jupyter import Reply
from support.model import Drop, Gate, Refuse, Silence, Think, Tokens


def test_text_arrives_before_the_reply_ends_and_is_stored(chat, model):
    model.will([Think("Hm"), "Grüß ", gate := Gate(), "dich 🙂"])
    turn = chat.send("Hello")
    assert chat.user.wait_for(turn, "delta") == {"text": "Grüß "}
    gate.open()
    reply = Reply(list(chat.user.events(turn)))
    assert [kind for _, kind, _ in reply.events] == ["turn", "reasoning", "delta", "delta", "message", "done"]
    question, answer = chat.get()["messages"]
    assert (reply.of("turn")[0]["message"], reply.of("message")) == (question, [answer])
    assert answer["parts"] == [{"type": "reasoning", "text": "Hm"}, {"type": "text", "text": "Grüß dich 🙂"}]
    assert chat.get()["turns"] == [reply.turn] == [chat.user.get(f"turns/{turn}")]


def test_events_resume_from_any_point_while_running_and_after(chat, model):
    words = [f"{number} " for number in range(1500)]  # more than a turn keeps in memory
    model.will([*words, gate := Gate(), "end"])
    turn = chat.send("Count")
    chat.user.wait_for(turn, "delta", after=len(words))
    with ThreadPoolExecutor() as pool:
        watchers = {after: pool.submit(list, chat.user.events(turn, after)) for after in (0, 7, 1400, 1501)}
        gate.open()
    everything = list(chat.user.events(turn))
    assert Reply(everything).text == "".join(words) + "end"
    for after, watcher in watchers.items():
        assert watcher.result() == list(chat.user.events(turn, after)) == everything[after:]
    assert list(chat.user.events(turn, len(everything))) == []


def test_of_many_sends_at_once_one_is_accepted(chat, model):
    model.will(Silence())
    with ThreadPoolExecutor(8) as pool:
        sent = list(pool.map(lambda n: chat.user.request("POST", f"{chat.path}/turns", {"text": f"m{n}"}), range(8)))
    assert sorted(response.status_code for response in sent) == [202] + [409] * 7
    assert len(chat.texts()) == 1
    chat.user.post(f"turns/{chat.get()['running_turn_id']}/stop")


def test_a_resent_request_gives_the_same_turn_during_and_after(chat, model):
    model.will([gate := Gate(), "Once"])
    turn = chat.send("Hello", request_id="r")
    assert chat.send("Hello", request_id="r") == turn
    gate.open()
    chat.user.wait_for(turn, "done")
    assert chat.send("Hello", request_id="r") == turn
    assert (chat.texts(), len(model.requests)) == (["Hello", "Once"], 1)


@pytest.mark.parametrize("said", [[], ["So far"]])
def test_stop_hangs_up_and_keeps_what_was_said(chat, model, said):
    model.will([*said, silence := Silence()])
    turn = chat.send("Go")
    silence.reached()
    if said:
        chat.user.wait_for(turn, "delta")
    assert chat.user.post(f"turns/{turn}/stop")["status"] == "stopped"
    assert model.request(0).hung_up()
    assert chat.user.post(f"turns/{turn}/stop")["usage"]["estimated"] is True
    assert chat.texts() == ["Go", *said]
    chat.ask("Go on")


def test_retry_answers_the_same_message(chat, model):
    model.will(Refuse(401, "Wrong key"))
    assert chat.ask("Question", ends="failed").turn["error"]["kind"] == "auth"
    assert [turn["status"] for turn in chat.get()["turns"]] == ["failed"]
    chat.ask(regenerate=True)
    assert chat.texts() == ["Question", "ok"]
    assert [turn["status"] for turn in chat.get()["turns"]] == ["completed"]


def test_a_regeneration_that_fails_hides_nothing(chat, model):
    model.will("First", Refuse(401))
    chat.ask("Question")
    chat.ask(regenerate=True, ends="failed")
    assert chat.texts() == ["Question", "First"]
    assert [turn["status"] for turn in chat.get()["turns"]] == ["completed", "failed"]


def test_an_edit_and_a_regeneration_add_siblings(chat, model):
    model.will("A1", "A2", "A2 again", "A2 edited")
    chat.ask("Q1")
    chat.ask("Q2")
    chat.ask(regenerate=True)
    assert len(chat.get()["messages"][-1]["sibling_ids"]) == 2
    chat.ask("Q2 edited", parent_id=chat.get()["messages"][1]["id"])
    assert [message.text for message in model.requests[-1].messages] == ["Q1", "A1", "Q2 edited"]
    chat.user.put(f"{chat.path}/branch", message_id=chat.get()["messages"][2]["sibling_ids"][0])
    assert chat.texts() == ["Q1", "A1", "Q2", "A2 again"]

    question, answer = chat.get()["messages"][2:]
    for how, reached in [({"last_shown": True}, "A2"), ({}, "A2 again")]:
        for message_id in (answer["sibling_ids"][0], question["sibling_ids"][1]):
            chat.user.put(f"{chat.path}/branch", message_id=message_id)
        chat.user.put(f"{chat.path}/branch", message_id=question["id"], **how)
        assert chat.texts() == ["Q1", "A1", "Q2", reached]


def test_a_reply_that_is_empty_or_broken_fails_and_stores_only_what_was_said(chat, model):
    model.will([" "], ["Half", Drop()])
    assert chat.ask("One", ends="failed").turn["error"]["kind"] == "provider"
    assert chat.ask("Two", ends="failed").turn["finish"] == "cut_off"
    assert chat.texts() == ["One", "Two", "Half"]


def test_the_profile_and_the_model_change_between_turns(user, chat, model):
    user.patch(chat.path, model="larger")
    chat.ask("One")
    assert user.patch(chat.path, profile_id=user.profile(model, model="other", protocol="anthropic"))["model"] is None
    chat.ask("Two")
    assert [(request.protocol, request.body["model"]) for request in model.requests] == [
        ("openai", "larger"),
        ("anthropic", "other"),
    ]


def test_a_conversation_outlives_its_profile(user, chat, model):
    chat.ask("One")
    user.delete(f"profiles/{chat.get()['profile_id']}")
    status, message = user.refused("POST", f"{chat.path}/turns", {"text": "Two"})
    assert (status, "Choose another" in message, chat.texts()) == (400, True, ["One", "ok"])
    user.patch(chat.path, profile_id=user.profile(model))
    chat.ask("Two")


def test_deleting_a_conversation_stops_its_turn(user, chat, model):
    model.will(["So far", silence := Silence()])
    chat.send("Go")
    silence.reached()
    user.delete(chat.path)
    assert model.request(0).hung_up()
    assert user.ids() == []


def test_cost_is_the_providers_or_comes_from_prices_and_is_never_taken_for_zero(user, model):
    chat = user.chat(user.profile(model, prices={"input": 2, "output": 10, "cache_read": 0.5}))
    model.will(["a", Tokens(1000, 100, cached=400)], ["b", Tokens(1000, 100, cost=0.5)], ["c", Tokens(1000, 100)])
    assert chat.ask("One").turn["usage"]["cost"] == pytest.approx((600 * 2 + 400 * 0.5 + 100 * 10) / 1e6)
    assert chat.ask("Two").turn["usage"]["cost"] == 0.5
    user.patch(chat.path, model="unpriced")
    assert chat.ask("Three").turn["usage"]["cost"] is None
    totals = chat.get()["totals"]
    assert (totals["input_tokens"], totals["cost"], totals["unreported"]) == (3000, pytest.approx(0.5024), 1)
