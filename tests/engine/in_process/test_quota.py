"""Only the one request that crosses the daily quota passes it."""

import asyncio

import pytest
from support.model import Call, Gate, Refuse, Silence, Tokens
from support.model_talk import Talk

from jupyter_hosted_chat.chat.errors import OverLimit
from jupyter_hosted_chat.chat.policy import Policy
from jupyter_hosted_chat.engine.turn.accept import Question


def quota(tokens):
    return {"policy": Policy(daily_token_quota=tokens, allow_private_endpoints=True, turns_per_minute=0), "poll": 0.01}


async def send(process, text="Go", owner="owner"):
    """In a new conversation."""
    page = await process.services.conversations.create(owner, {"titled": True}, {"profile_id": "scripted"})
    question = Question([{"type": "text", "text": text}])
    return (await process.services.chat.send(owner, page.conversation.id, question)).id


async def today(process):
    return (await process.services.ledger.report("owner", 1))["today"]


async def test_a_burst_on_two_processes_passes_the_quota_by_one_request(start, model):
    processes = [await start(**quota(10_000)) for _ in range(2)] * 10
    model.default = [gate := Gate(), "ok", Tokens(800, 4000)]
    turns = await asyncio.gather(*map(send, processes))
    gate.open()
    ends = [await process.ended(turn) for process, turn in zip(processes, turns, strict=True)]
    failures = [end["error"] for end in ends if end["status"] != "completed"]
    assert (len(model.requests), await today(processes[0]), len(failures)) == (3, 14_400, 17)
    assert all(error["kind"] == "quota" and error["retry_at"] and "00:00 UTC" in error["message"] for error in failures)


async def test_a_send_is_refused_when_the_prompts_under_way_are_sure_to_use_the_quota_up(start, model):
    engine = await start(**quota(1000))
    model.will(silence := Silence())
    await send(engine, "word " * 2000)
    await asyncio.to_thread(silence.reached)
    with pytest.raises(OverLimit):
        await send(engine)
    await send(engine, owner="another")


async def test_requests_far_below_the_quota_run_side_by_side(start, model, until):
    engine = await start(**quota(1_000_000))
    model.default = [Silence()]
    await asyncio.gather(*(send(engine) for _ in range(5)))
    await until(lambda: len(model.requests) == 5)


async def test_a_waiting_turn_says_so_and_goes_on_when_the_other_spent_little(start, model):
    engine = await start(**quota(10_000))
    model.will([gate := Gate(), "ok", Tokens(5, 5)], Refuse(401), ["ok", Tokens(5, 5)])
    first = await send(engine)
    await asyncio.to_thread(gate.reached)
    stopped, refused = await send(engine), await send(engine)
    for turn in (stopped, refused):
        assert "quota" in (await engine.events(turn, until="progress"))[-1].data["message"]
    assert (await engine.stop(stopped)).status == "stopped"
    gate.open()
    assert [(await engine.ended(turn))["status"] for turn in (first, refused)] == ["completed", "failed"]
    assert (await engine.ended(await send(engine)))["status"] == "completed"
    assert await today(engine) == 20


async def test_a_tool_loop_ends_at_the_quota(start, model):
    engine = await start(**quota(1000))
    model.default = [Call("look", at="a"), Tokens(590, 10)]
    assert (await engine.ended(await engine.send()))["error"]["kind"] == "quota"
    assert (await engine.outcomes(), await today(engine)) == (["ok", "ok"], 1200)


async def test_a_title_that_never_comes_gives_way(start, model, until):
    engine = await start(naming=1, **quota(10_000))
    model.will("ok", Silence(), "ok")
    page = await engine.services.conversations.create("owner", {}, {"profile_id": "scripted"})
    await engine.services.chat.send("owner", page.conversation.id, Question([{"type": "text", "text": "Go"}]))
    await until(lambda: len(model.requests) == 2)
    assert (await asyncio.wait_for(engine.ended(await send(engine)), 30))["status"] == "completed"


async def test_what_an_endpoint_may_read_on_the_web_is_reserved_too(start, model):
    profile = {"protocol": "anthropic", "search_tool": "web_search_20250305", "max_output_tokens": 100}
    talk = await Talk.open(start, model, process=await start(**quota(10_000)), **profile)
    model.default = [gate := Gate(), "ok", Tokens(20_000, 100)]
    turns = [await (await talk.another()).process.send() for _ in range(3)]
    await asyncio.to_thread(gate.reached)
    gate.open()
    assert [(await talk.process.ended(turn))["status"] for turn in turns] == ["completed", "failed", "failed"]
