"""The rules are read before each call, and the lease last of all: for a turn's calls and for an app's."""

import asyncio
from time import time

import pytest
from support.mcp_scripted import listed
from support.model import Call, Gate

from jupyter_hosted_chat.chat.errors import Forbidden

OWNER = "owner"
NEVER = 3600
SWITCHES = {
    "server": ({"disabled_servers": ["notes"]}, "turned notes/write off"),
    "tool": ({"disabled_tools": ["notes/write", "notes/look"]}, "turned notes/write off"),
    "detached": ({"session_id": None}, "detached"),
    "swapped": ({"session_id": "s_2"}, "detached"),
}
each_switch = pytest.mark.parametrize(("switch", "why"), SWITCHES.values(), ids=SWITCHES)


@pytest.fixture
def in_session(start, mcp):
    mcp.tools = [listed(name, "at", "logical_session_id", read_only=name == "look") for name in ("look", "write")]

    async def open_(**options):
        await change(engine := await start(**options), session_id="s_1")
        return engine

    return open_


async def change(engine, **settings):
    await engine.services.conversations.change(OWNER, engine.conversation_id, {}, settings)


async def as_an_app(engine, approved=False, session_id=None):
    apps = engine.services.tools.apps
    return await apps.call(OWNER, "notes", "write", {"at": "w"}, engine.conversation_id, approved, session_id)


async def at_the_ping(mcp, until):
    await until(lambda: mcp.waiting_at == "ping")


@each_switch
async def test_a_switch_stops_the_later_calls_unasked(in_session, model, mcp, until, switch, why):
    engine, mcp.held = await in_session(tool_approval="ask"), {"first"}
    model.will([Call("look", at="first"), Call("write", at="w"), Call("look", at="a")], Call("look", at="b"), "Done")
    turn = await engine.send()
    await until(lambda: mcp.calls)
    await change(engine, **switch)
    mcp.held.clear()
    events = await engine.events(turn)
    assert (await engine.outcomes(), mcp.reached) == (["ok", "not_run", "not_run", "not_run"], ["first"])
    assert "approval" not in [event.kind for event in events] and why in model.requests[1].results[1]
    assert not any(await engine.parts("tool_result", "changes"))


@each_switch
async def test_a_switch_outweighs_the_card_that_was_waiting(in_session, model, mcp, switch, why):
    engine = await in_session(tool_approval="ask")
    model.will(Call("write", at="w"), "Done")
    await engine.events(turn := await engine.send(), until="approval")
    await change(engine, **switch)
    await engine.decide(turn, "once")
    assert (await engine.ended(turn))["status"] == "completed"
    assert (await engine.outcomes(), mcp.calls) == (["not_run"], []) and why in model.requests[1].results[0]


@pytest.mark.parametrize(("switch", "why"), [*SWITCHES.values(), ({"tool_approval": "ask"}, "withdrawn")])
async def test_a_switch_catches_a_call_that_waits_for_its_server(in_session, model, mcp, until, switch, why):
    engine, mcp.held_methods = await in_session(), {"ping"}
    model.will(Call("write", at="w"), "Done")
    turn, app = await engine.send(), asyncio.create_task(as_an_app(engine))
    await engine.events(turn, until="tool_start")
    await at_the_ping(mcp, until)
    await change(engine, **switch)
    mcp.held_methods.clear()
    with pytest.raises(Forbidden, match=why):
        await app
    await engine.ended(turn)
    assert (await engine.outcomes(), mcp.calls) == (["not_run"], []) and why in model.requests[1].results[0]


async def test_a_withdrawn_approval_is_asked_for_again(start, model, mcp, until):
    engine, mcp.held = await start(), {"first"}
    model.will([Call("write", at="first"), Call("write", at="second")], "Done")
    turn = await engine.send()
    await until(lambda: mcp.calls)
    await change(engine, tool_approval="ask")
    mcp.held.clear()
    await engine.decide(turn, "deny")
    await engine.ended(turn)
    assert (await engine.outcomes(), mcp.reached) == (["ok", "denied"], ["first"])


@pytest.mark.parametrize("switch", [{"web_fetch": False}, {"disabled_tools": ["web/web_fetch"]}])
async def test_fetching_can_be_turned_off_during_a_reply(start, model, switch):
    await change(engine := await start(tool_approval="ask"), web_fetch=True)
    model.will([gate := Gate(), Call("web_fetch", url=f"{model.origin}/page")], "Done")
    turn = await engine.send()
    await asyncio.to_thread(gate.reached)
    await change(engine, **switch)
    gate.open()
    await engine.ended(turn)
    assert await engine.outcomes() == ["not_run"] and "turned web/web_fetch off" in model.requests[1].results[0]


async def test_a_switch_holds_behind_call_tool(start, model, mcp):
    mcp.tools += [listed(f"filler_{number}", description="Words. " * 40) for number in range(30)]
    engine = await start()
    model.will([gate := Gate(), Call("call_tool", name="write", arguments={"at": "w"})], "Done")
    turn = await engine.send()
    await asyncio.to_thread(gate.reached)
    await change(engine, disabled_tools=["notes/write"])
    gate.open()
    await engine.ended(turn)
    assert (await engine.outcomes(), mcp.calls) == (["not_run"], []) and "turned" in model.requests[1].results[0]


async def test_nobody_is_asked_about_a_call_to_a_server_that_has_shut_them_out(start, model, mcp):
    engine = await start(tool_approval="ask")
    model.will([gate := Gate(), Call("write", at="w")], "Done")
    turn = await engine.send()
    await asyncio.to_thread(gate.reached)
    mcp.authorization = "another"
    engine.services.tools.mcp.get(OWNER, "notes").restart()  # as signing out does
    gate.open()
    assert "approval" not in [event.kind for event in await engine.events(turn)]
    assert await engine.outcomes() == ["not_run"]


async def test_an_apps_approval_holds_only_for_the_session_that_it_was_given_under(in_session, mcp):
    engine = await in_session(tool_approval="ask")
    asked = await as_an_app(engine)
    await change(engine, session_id="s_2")
    with pytest.raises(Forbidden, match="detached"):
        await as_an_app(engine, approved=True, session_id=asked["session_id"])
    assert (asked["result"], mcp.calls) == (None, [])


async def test_an_apps_call_does_not_outlive_its_conversation(start, mcp, until):
    engine, mcp.held_methods = await start(), {"initialize"}
    app = asyncio.create_task(as_an_app(engine, approved=True))
    await until(lambda: mcp.waiting_at)
    await engine.services.conversations.delete(OWNER, engine.conversation_id)
    mcp.held_methods.clear()
    with pytest.raises(Forbidden, match="deleted"):
        await app
    assert mcp.calls == []


async def test_an_app_without_a_conversation_names_no_session_and_is_allowed_nothing(in_session, mcp):
    apps, arguments = (await in_session()).services.tools.apps, {"at": "w", "logical_session_id": "s_1"}
    assert (await apps.call(OWNER, "notes", "write", arguments, None, False))["result"] is None
    with pytest.raises(Forbidden):
        await apps.call(OWNER, "notes", "write", arguments, None, True, "s_1")
    await apps.call(OWNER, "notes", "write", arguments, None, True)
    assert mcp.calls == [("write", {"at": "w"})]


async def test_stop_before_a_call_has_left_says_that_it_did_not(start, model, mcp, until):
    engine, mcp.held_methods = await start(), {"ping"}
    model.will(Call("write", at="w"))
    turn = await engine.send()
    await at_the_ping(mcp, until)
    await engine.stop(turn)
    assert (await engine.outcomes(), mcp.calls) == (["not_run"], [])


@pytest.mark.parametrize("is_ended", [True, False])
async def test_a_process_that_froze_at_the_ping_does_not_send(start, model, mcp, until, is_ended):
    slept = [0]
    frozen, mcp.held_methods = await start(tick=NEVER, now=lambda: time() + slept[0]), {"ping"}
    model.will(Call("write", at="w"), Call("write", at="again"), "Done")
    turn = await frozen.send()
    await at_the_ping(mcp, until)
    slept[0] = 60
    if is_ended:
        await start(now=lambda: time() + 60)
    mcp.held_methods.clear()
    status = (await frozen.ended(turn))["status"]
    expected = ("interrupted", ["unknown"], []) if is_ended else ("completed", ["not_run", "ok"], ["again"])
    assert (status, await frozen.outcomes(), mcp.reached) == expected
