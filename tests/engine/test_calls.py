import re

from support.jupyter import until
from support.mcp_scripted import DROP, HANG, said
from support.model import Call


def answer(chat, turn, approve, **more):
    """Answers the approval that the turn waits for next."""
    call = until(lambda: chat.user.get(f"turns/{turn}")["approval"])
    chat.user.post(f"turns/{turn}/approvals", call_id=call["call_id"], approve=approve, **more)
    until(lambda: chat.user.get(f"turns/{turn}")["approval"] != call)
    return call


def test_reading_runs_at_once_and_writing_waits(agent, model, mcp):
    model.will([Call("look", at="x"), Call("write", text="a"), Call("write", text="b")], "Done")
    turn = agent.send("Work")
    assert agent.user.wait_for(turn, "approval")["arguments"] == {"text": "a"}
    assert (agent.get()["turns"][0]["status"], mcp.calls) == ("waiting", [("look", {"at": "x"})])
    answer(agent, turn, False)
    answer(agent, turn, True)
    assert agent.user.wait_for(turn, "done")["status"] == "completed"
    assert (agent.outcomes(), mcp.calls[1:]) == (["ok", "denied", "ok"], [("write", {"text": "b"})])
    assert "denied" in model.requests[1].results[1]


def test_allowing_for_the_conversation_covers_that_tool_there_alone(agent, model, mcp):
    model.will(Call("write"), Call("write"), Call("erase"), "Done")
    turn = agent.send("Work")
    assert answer(agent, turn, True, remember=True)["tool"] == "notes/write"
    assert answer(agent, turn, False)["tool"] == "notes/erase"
    agent.user.wait_for(turn, "done")
    other = agent.user.chat(agent.get()["profile_id"])
    model.will(Call("write"))
    assert answer(other, other.send("Work"), False)["tool"] == "notes/write"
    assert len(mcp.calls) == 2


def test_a_late_approval_does_not_fit_the_next_call_with_the_same_id(agent, model, mcp):
    model.will(Call("write", "same"), Call("erase", "same"))
    turn = agent.send("Work")
    first = answer(agent, turn, True)
    until(lambda: agent.user.get(f"turns/{turn}")["approval"])
    assert agent.user.refused("POST", f"turns/{turn}/approvals", {**first, "approve": True})[0] == 409
    agent.user.post(f"turns/{turn}/stop")
    assert (agent.outcomes(), [name for name, _ in mcp.calls]) == (["ok", "not_run"], ["write"])


def test_stop_during_a_call_leaves_it_unknown_and_the_rest_not_run(agent, model, mcp):
    mcp.results["look"] = HANG
    model.will([Call("look"), Call("write"), Call("look", at="later")])
    turn = agent.send("Work")
    until(lambda: mcp.calls)
    agent.user.post(f"turns/{turn}/stop")
    agent.ask("What happened?")
    assert (agent.outcomes(), len(mcp.calls)) == (["unknown", "not_run", "not_run"], 1)
    assert "unknown" in model.requests[-1].results[0]


def test_a_call_whose_connection_breaks_is_not_sent_again(agent, model, mcp):
    mcp.results["look"] = DROP
    model.will(Call("look"), "Hm")
    agent.ask("Work")
    assert (agent.outcomes(), len(mcp.calls)) == (["unknown"], 1)


def test_the_caps_end_a_turn_that_can_go_on(agent, model, mcp):
    model.default = lambda request: Call("look")
    assert "max_steps" in agent.ask("Loop", ends="failed").turn["error"]["message"]
    assert (len(model.requests), len(mcp.calls)) == (8, 8)
    model.will([Call("look", at=str(number)) for number in range(14)], "Finished")
    assert agent.ask("Continue", ends="failed").turn["error"]["kind"] == "step_limit"
    assert agent.outcomes()[8:] == ["ok"] * 12 + ["not_run"] * 2
    assert agent.ask("Continue").text == "Finished"


def test_a_huge_result_is_stored_whole_and_the_model_can_read_on(agent, model, mcp):
    log = "".join(f"line {number}\n" for number in range(50_000))
    mcp.results["look"] = said(log)

    def read_on(request):
        call_id, offset = re.search(r'read_result\(call_id="(.+?)", offset=(\d+)\)', request.results[0]).groups()
        return Call("read_result", call_id=call_id, offset=int(offset))

    model.will(Call("look"), read_on, "Seen")
    (warning,) = agent.ask("Show the log").of("warning")
    assert "A result of look is too long" in warning["message"]
    clipped, more = model.requests[-1].results
    assert agent.parts("tool_result")[0]["text"].strip() == log.strip()
    assert clipped.strip().endswith("line 49999")
    assert log.startswith(clipped.partition("\n[")[0] + more.rpartition("\n[")[0])


def test_a_turn_that_outgrows_the_budget_shrinks_and_goes_on(agent, model, mcp):
    mcp.results["look"] = said("word " * 800)
    model.will(*[Call("look", at=str(number)) for number in range(7)], "Done")
    reply = agent.ask("Look at everything")
    assert ["outgrew" in warning["message"] for warning in reply.of("warning")] == [True]
    assert max(len(request.text) for request in model.requests) / 3 < 8192
    assert len(model.requests[-1].results[0]) < 300 < 3900 < len(model.requests[-1].results[-1])
    assert {len(part["text"].split()) for part in agent.parts("tool_result")} == {800}


def test_someone_who_may_not_execute_gets_no_tools(tool_server, model, mcp):
    viewer = tool_server.user("viewer-of-calls")
    chat = viewer.chat(viewer.profile(model), tool_approval="auto")
    model.will(Call("write"), "Sorry")
    chat.ask("Work")
    assert (model.requests[0].tools, mcp.calls, chat.outcomes()) == ({}, [], ["error"])
