"""Two processes on one store. One whose tick never comes is as good as frozen."""

import asyncio
from time import time

from support.model import Call, Gate, Silence

NEVER = 3600


def later():
    return time() + 60


async def test_a_turn_is_left_alone_until_its_lease_has_run_out(start, model):
    frozen = await start(tick=NEVER)
    model.will(Silence())
    turn = await frozen.send()
    assert (await (await start()).turn(turn)).status == "running"
    assert (await (await start(now=later)).turn(turn)).status == "interrupted"


async def test_a_lease_is_renewed_while_the_model_is_silent(start, model, until):
    now, readings = [time()], []

    def read_clock():
        readings.append(now[0])
        return now[0]

    first = await start(now=read_clock, lease=0.1)
    model.will(Silence())
    turn = await first.send()
    now[0] += 60
    await until(lambda: readings.count(now[0]) > 1)  # the second renewal follows the first one's commit
    assert (await (await start(now=lambda: now[0])).turn(turn)).status == "running"


async def test_all_that_was_sent_side_by_side_is_unknown_after_a_death(start, model, mcp, until):
    frozen, mcp.held = await start(tick=NEVER), {"b", "c"}
    model.will([*(Call("look", at=place) for place in "abc"), Call("write", at="w")])
    turn = await frozen.send()
    await frozen.events(turn, until="tool_result")
    await until(lambda: len(mcp.calls) == 3)
    heir = await start(now=later)
    assert await heir.outcomes() == ["ok", "unknown", "unknown", "not_run"]

    mcp.held.clear()
    assert (await frozen.ended(turn))["status"] == "interrupted"
    assert (await heir.outcomes(), sorted(mcp.reached)) == (["ok", "unknown", "unknown", "not_run"], ["a", "b", "c"])


async def test_a_process_that_only_seemed_dead_stores_and_sends_nothing_more(start, model, mcp):
    frozen = await start(tick=NEVER)
    model.will([gate := Gate(), "Late", Call("write", at="w")])
    turn = await frozen.send("Go")
    await asyncio.to_thread(gate.reached)
    heir = await start(now=later)
    gate.open()
    assert (await frozen.ended(turn))["status"] == "interrupted"
    assert (await heir.texts(), mcp.calls) == (["Go"], [])


async def test_another_process_approves_follows_and_stops(start, model, mcp, until):
    here, there = await start(tool_approval="ask"), await start(poll=0.02)
    model.will(Call("write", at="w"), ["So far", Silence()])
    turn = await here.send("Go")
    await there.decide(turn, "once")
    await there.events(turn, until="delta")
    await there.stop(turn)
    assert (await there.ended(turn))["status"] == "stopped"
    assert (await there.texts(), mcp.reached) == (["Go", "So far"], ["w"])
