import pytest
from support.model import Finish, Gate, Model, Refuse, Silence


def contest(user, chat, model, **replies):
    model.default = lambda request: replies[request.body["model"]]
    return chat.send("Which?", rival_profile_id=user.profile(model, model="rival"))


def test_both_answer_at_once_and_the_vote_picks_the_branch(agent, model):
    user, gates = agent.user, [Gate(), Gate()]
    turn = contest(user, agent, model, scripted=["One", gates[0]], rival=["Two", gates[1]])
    assert user.wait_for(turn, "rival") == {"type": "delta", "text": "Two"}
    assert user.wait_for(turn, "delta") == {"text": "One"}
    for gate in gates:
        gate.open()
    done = user.wait_for(turn, "done")
    ids = [side["message_id"] for side in done["arena"]["sides"]]
    assert (agent.texts(), agent.get()["messages"][1]["sibling_ids"]) == (["Which?", "One"], ids)
    assert {step["message_id"]: step["model"] for step in done["steps"]} == {ids[0]: "scripted", ids[1]: "rival"}
    assert [request.tools for request in model.requests] == [{}, {}]

    user.put(f"turns/{turn}/vote", vote="tie")
    assert user.put(f"turns/{turn}/vote", vote="second")["arena"]["vote"] == "second"
    assert agent.texts() == ["Which?", "Two"]
    user.delete(agent.path)
    assert user.get("arena")["items"] == [
        {"model": "rival", "wins": 1, "losses": 0, "ties": 0},
        {"model": "scripted", "wins": 0, "losses": 1, "ties": 0},
    ]


def test_one_side_may_fail(user, chat, model):
    turn = contest(user, chat, model, scripted=Refuse(401), rival="Two")
    done = user.wait_for(turn, "done")
    assert (done["status"], done["arena"]["sides"][0]["error"]["kind"]) == ("completed", "auth")
    assert chat.texts() == ["Which?", "Two"]
    assert user.refused("PUT", f"turns/{turn}/vote", {"vote": "first"})[0] == 400


def test_stop_ends_both_and_keeps_their_text(user, chat, model):
    turn = contest(user, chat, model, scripted=["One", Silence()], rival=["Two", Silence()])
    user.wait_for(turn, "rival")
    user.wait_for(turn, "delta")
    assert user.post(f"turns/{turn}/stop")["status"] == "stopped"
    assert all(request.hung_up() for request in model.requests)
    assert [side["parts"][0]["text"] for side in user.get(f"turns/{turn}/arena")["sides"]] == ["One", "Two"]


def test_the_winner_goes_on_with_its_reply_and_its_model(user, chat, model):
    def next_after(*votes):
        for vote in votes:
            user.put(f"turns/{turn}/vote", vote=vote)
        chat.ask("Go on")
        user.delete(f"{chat.path}/messages/{chat.get()['messages'][-2]['id']}")
        return model.requests[-1].messages[-2].text, model.requests[-1].body["model"]

    user.patch(chat.path, model="chosen")
    user.wait_for(turn := contest(user, chat, model, chosen="One", rival="Two"), "done")
    assert next_after() == next_after("tie") == next_after("neither") == ("One", "chosen")
    assert next_after("second") == next_after("tie") == ("Two", "rival")
    assert chat.get()["model"] is None  # so it follows an edit of the profile
    assert next_after("second", "first") == ("One", "chosen")

    chat.ask("Later")
    user.put(f"turns/{turn}/vote", vote="second")
    assert (chat.texts(), chat.get()["model"]) == (["Which?", "One", "Later", "One"], "chosen")
    assert user.get("arena")["items"][0] == {"model": "rival", "wins": 1, "losses": 0, "ties": 0}


def test_the_loser_does_not_stand_in_for_a_winner_that_is_gone(user, chat, model):
    done = user.wait_for(turn := contest(user, chat, model, scripted="One", rival="Two"), "done")
    user.delete(f"profiles/{done['arena']['sides'][1]['profile_id']}")
    user.put(f"turns/{turn}/vote", vote="second")
    assert "Choose another" in user.refused("POST", f"{chat.path}/turns", {"text": "Go on"})[1]


@pytest.mark.parametrize("ending", ["cut_off", "length"])
def test_half_a_reply_goes_on_only_by_a_vote_and_is_exported_as_a_half(user, chat, model, ending):
    def exported():
        return chat.texts()[-1], "unfinished" in user.get(f"{chat.path}/export")["messages"][-1]

    user.wait_for(turn := contest(user, chat, model, scripted=["Half", Finish(ending)], rival="Whole"), "done")
    assert exported() == ("Whole", False)
    user.put(f"turns/{turn}/vote", vote="first")
    assert exported() == ("Half", True)


def test_one_model_is_compared_with_itself_only_if_it_is_asked_differently(user, chat, model):
    own = chat.get()["profile_id"]
    for rival in (own, user.profile(model, api_key="sk-other", context_window=9000)):
        status, message = user.refused("POST", f"{chat.path}/turns", {"text": "Hi", "rival_profile_id": rival})
        assert (status, "Choose another model" in message) == (400, True)
    assert (chat.texts(), model.requests) == ([], [])

    with Model() as elsewhere:
        chat.ask("Hi", rival_profile_id=user.profile(elsewhere))
    turn = chat.ask("Hi", rival_profile_id=user.profile(model, name="Warm", parameters={"temperature": 1})).turn
    user.put(f"turns/{turn['id']}/vote", vote="second")
    assert user.get("arena")["items"][0] == {"model": "scripted (Warm)", "wins": 1, "losses": 0, "ties": 0}
    user.patch(chat.path, profile_id=own, model="larger")
    chat.ask("Hi", rival_profile_id=own)
