import signal

from support.jupyter import Chat, clock, until
from support.mcp_scripted import HANG
from support.model import Call, Gate, Refuse, Silence, Tokens


def test_a_kill_keeps_the_text_and_repeats_no_call(launch, model, mcp):
    jupyter = launch(mcp_servers={"notes": mcp.entry})
    user, mcp.results["look"] = jupyter.user(), HANG
    talking, calling, waiting, comparing = (user.chat(user.profile(model)) for _ in range(4))
    spare = user.profile(model, model="spare")
    falling = user.chat(user.profile(model, fallback_profile_id=spare))
    user.patch(talking.path, model="chosen")
    model.when("Fall", lambda request: ["Taken over", Silence()] if request.body["model"] == "spare" else Refuse(401))
    model.will(["Noted", Tokens(500, 2)])
    talking.ask("Earlier")
    model.when("Talk", ["Half an answer", Silence()])
    model.when("Call", [Call("look"), Call("write"), Call("look", at="later")])
    model.when("Wait", Call("write"))
    model.when("Compare", lambda request: [f"From {request.body['model']}", Silence()])
    turns = [talking.send("Talk"), calling.send("Call"), waiting.send("Wait")]
    turns.append(comparing.send("Compare", rival_profile_id=user.profile(model, model="rival")))
    turns.append(falling.send("Fall"))
    user.patch(talking.path, profile_id=spare)
    user.wait_for(turns[2], "approval")
    until(lambda: jupyter.files_with("Taken over"))
    until(lambda: mcp.calls and all(map(jupyter.files_with, ("Half an answer", "From rival", "From scripted"))))
    user.wait_for(turns[0], "delta")
    jupyter.kill()
    jupyter.start()

    assert [user.get(f"turns/{turn}")["status"] for turn in turns] == ["interrupted"] * 5
    talked, compared, fell = (user.get(f"turns/{turns[number]}") for number in (0, 3, 4))
    models = [step["model"] for turn in (talked, compared, fell) for step in turn["steps"]]
    assert models == ["chosen", "scripted", "rival", "spare"]
    counts = [step["usage"]["input_tokens"] for turn in (talked, compared) for step in turn["steps"]]
    assert counts == [500 + 14 + 14, 15, 15]  # the last count and the messages since, or only the messages
    assert (fell["steps"][0]["profile_id"], [notice["type"] for notice in fell["notices"]]) == (spare, ["failover"])
    assert {day["model"] for day in user.get("usage")["items"]} == set(models)
    assert [kind for _, kind, _ in user.events(turns[0], after=2)] == ["message", "done"]
    assert talking.get()["totals"]["unreported"] == 2
    assert (calling.outcomes(), waiting.outcomes()) == (["unknown", "not_run", "not_run"], ["not_run"])
    sides = user.get(f"turns/{turns[3]}/arena")["sides"]
    assert [side["parts"][0]["text"] for side in sides] == ["From scripted", "From rival"]
    model.reset()
    for chat in (calling, waiting, talking):
        chat.ask("Go on")
    assert [message.text for message in model.requests[-1].messages[2:]] == ["Talk", "Half an answer", "Go on"]
    assert len(mcp.calls) == 1


def test_stopping_the_server_saves_every_word(launch, model):
    jupyter = launch()
    user = jupyter.user()
    chat = user.chat(user.profile(model))
    model.will(["Last words", Silence()])
    user.wait_for(turn := chat.send("Go"), "delta")
    jupyter.stop()
    jupyter.start()
    assert (user.get(f"turns/{turn}")["status"], chat.texts()) == ("interrupted", ["Go", "Last words"])


def test_two_servers_share_a_state_directory(launch, model, mcp):
    first = launch(mcp_servers={"notes": mcp.entry}, config=clock(lease=4))
    here = first.user("both")
    chat = here.chat(here.profile(model, api_key="sk-both"))
    model.will(["Before, ", gate := Gate(), Call("write")], ["after", Silence()])
    turn = chat.send("Go")
    gate.reached()

    there = launch(state_dir=str(first.state_dir)).user("both")
    assert there.get(f"turns/{turn}")["status"] == "running"
    assert there.refused("POST", f"{chat.path}/turns", {"text": "Meanwhile"})[0] == 409
    gate.open()
    there.post(f"turns/{turn}/approvals", call_id=there.wait_for(turn, "approval")["call_id"], approve=True)
    next(data for _, _, data in there.events(turn) if data == {"text": "after"})
    there.post(f"turns/{turn}/stop")
    assert list(there.events(turn)) == list(here.events(turn))
    assert (chat.texts(), len(mcp.calls)) == (["Go", "Before, ", "after"], 1)

    # A process that only seemed dead finds its turn ended, and writes nothing more.
    model.will(["Frozen", gate := Gate(), Call("look")])
    turn = chat.send("Again")
    there.wait_for(turn, "delta")
    first.process.send_signal(signal.SIGSTOP)
    assert there.wait_for(turn, "done")["status"] == "interrupted"
    gate.open()
    first.process.send_signal(signal.SIGCONT)
    assert here.wait_for(turn, "done")["status"] == "interrupted"
    Chat(there, chat.id).ask("Go on")
    assert (chat.texts()[-3:], len(mcp.calls)) == (["Frozen", "Go on", "ok"], 1)
    assert model.requests[-1].headers["authorization"] == "Bearer sk-both"
