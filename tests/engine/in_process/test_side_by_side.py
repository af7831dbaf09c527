"""The calls of one step: those that only read overlap, and every result is stored in the model's order."""

from prometheus_client import REGISTRY
from support.model import Call

from jupyter_hosted_chat.engine.turn.tool_step import MOST_AT_ONCE


def look(*places):
    return [Call("look", at=place) for place in places]


def finished_calls():
    return REGISTRY.get_sample_value("hosted_chat_tool_calls_total", {"server": "notes", "outcome": "ok"}) or 0


async def test_reads_overlap_and_are_stored_in_the_models_order(start, model, mcp, until):
    engine, mcp.held, before = await start(), {"a", "b", "c"}, finished_calls()
    model.will(look("a", "b", "c"), "Done")
    turn = await engine.send()
    await until(lambda: len(mcp.calls) == 3)
    for count, place in enumerate("cba", 1):
        assert await engine.outcomes() == []
        mcp.held.remove(place)
        await until(lambda: finished_calls() == before + count)  # noqa: B023
    events = await engine.events(turn)
    assert await engine.parts("tool_result", "text") == model.requests[1].results == ["saw a", "saw b", "saw c"]
    calls = await engine.parts("tool_call", "call_id")
    told = [(event.kind, event.data["call_id"]) for event in events if event.kind in ("tool_start", "tool_result")]
    assert told == [(kind, call) for kind in ("tool_start", "tool_result") for call in calls]


async def test_a_write_runs_alone_between_its_neighbours(start, model, mcp, until):
    engine, mcp.held = await start(), {"a", "b", "w", "c", "d"}
    model.will([*look("a", "b"), Call("write", at="w"), *look("c", "d")], "Done")
    turn = await engine.send()
    for group, stored in (("ab", 0), ("w", 2), ("cd", 3)):
        await until(lambda: set(mcp.reached) >= set(group))  # noqa: B023
        assert (len(mcp.calls), len(await engine.outcomes())) == (stored + len(group), stored)
        mcp.held -= set(group)
    assert (await engine.ended(turn))["status"] == "completed"
    assert model.requests[1].results == [f"saw {place}" for place in "abwcd"]


async def test_a_read_does_not_overtake_an_approval_or_a_mistake(start, model, mcp):
    engine = await start(tool_approval="ask")
    model.will([*look("a"), Call("no such tool"), *look("b"), Call("write", at="w"), *look("c")], "Done")
    turn = await engine.send()
    await engine.events(turn, until="approval")
    assert mcp.reached == ["a", "b"]
    await engine.decide(turn, "deny")
    await engine.ended(turn)
    assert (await engine.outcomes(), mcp.reached) == (["ok", "error", "ok", "denied", "ok"], ["a", "b", "c"])


async def test_only_so_many_reads_are_sent_at_once(start, model, mcp, until):
    places = [str(number) for number in range(MOST_AT_ONCE + 2)]
    engine, mcp.held = await start(), set(places)
    model.will(look(*places))
    turn = await engine.send()
    await until(lambda: len(mcp.calls) == MOST_AT_ONCE)
    await engine.stop(turn)
    assert await engine.outcomes() == ["unknown"] * MOST_AT_ONCE + ["not_run"] * 2
    assert len(mcp.calls) == MOST_AT_ONCE


async def test_stop_keeps_a_result_that_waited_behind_a_slow_neighbour(start, model, mcp, until):
    engine, mcp.held, before = await start(), {"slow"}, finished_calls()
    model.will([*look("slow", "quick"), Call("write", at="w")])
    turn = await engine.send()
    await until(lambda: len(mcp.calls) == 2 and finished_calls() == before + 1)
    assert (await engine.stop(turn)).status == "stopped"
    assert await engine.outcomes() == ["unknown", "ok", "not_run"]
    assert ((await engine.parts("tool_result", "text"))[1], len(mcp.calls)) == ("saw quick", 2)
