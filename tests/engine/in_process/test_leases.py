"""Two processes on one store. One whose tick never comes is as good as frozen."""

import asyncio
import threading
from time import time

from support.model import Call, Gate, Silence, Tokens

from jupyter_hosted_chat.chat.lanes import lane
from jupyter_hosted_chat.store import turns, usage

OWNER, NEVER = "owner", 3600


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


async def test_a_commit_that_had_to_wait_takes_its_lease_from_when_it_is_written(start, model):
    now = [time()]
    first = await start(now=lambda: now[0], tick=NEVER)
    model.will(silence := Silence())
    turn = await first.send()
    await asyncio.to_thread(silence.reached)
    journal, release = first.services.turns.running[turn], threading.Event()
    waiting = asyncio.gather(first.services._database.write(lambda db: release.wait()), journal.commit())
    await asyncio.sleep(0)
    now[0] += 60
    release.set()
    await waiting
    assert (journal.holds_lease(), (await (await start(now=lambda: now[0])).turn(turn)).status) == (True, "running")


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


async def test_a_process_that_only_seemed_dead_keeps_its_text_and_sends_no_call(start, model, mcp):
    frozen = await start(tick=NEVER)
    model.will([gate := Gate(), "Late", Call("write", at="w")])
    turn = await frozen.send("Go")
    await asyncio.to_thread(gate.reached)
    heir = await start(now=later)
    gate.open()
    assert (await frozen.ended(turn))["status"] == "interrupted"
    assert (await heir.texts(), mcp.calls) == (["Go", "Late"], [])
    assert await heir.parts("tool_call", "name") == []


async def test_another_process_approves_follows_and_stops(start, model, mcp, until):
    here, there = await start(tool_approval="ask"), await start(poll=0.02)
    model.will(Call("write", at="w"), ["So far", Silence()])
    turn = await here.send("Go")
    await there.decide(turn, "once")
    await there.events(turn, until="delta")
    await there.stop(turn)
    assert (await there.ended(turn))["status"] == "stopped"
    assert (await there.texts(), mcp.reached) == (["Go", "So far"], ["w"])


async def overtaken(start, model, **fields):
    """A process has shown "One two", of which "One" was saved when another took it for dead."""
    frozen = await start(tick=NEVER)
    model.default = ["One", shown := Gate(), " two", rest := Gate(), Tokens(7, 2)]
    turn = await frozen.send("Go", **fields)
    journal = frozen.services.turns.running[turn]
    while not all(reply.partial.parts for reply in journal.replies):
        await journal.feed.after(journal.feed.last_id)
    await frozen.services._database.write(turns.add_events, {turn: journal.feed.unsaved()})
    shown.open()
    heir = await start(now=later)
    assert await heir.texts() == ["Go", "One"]
    model.default = "ok"
    return frozen, heir, turn, rest


async def test_text_that_was_shown_replaces_the_part_that_another_process_kept(start, model):
    frozen, heir, turn, rest = await overtaken(start, model)
    rest.open()
    assert (await frozen.ended(turn))["status"] == "interrupted"
    page = await heir.page()
    assert (await heir.texts(), page.siblings[page.messages[0].id]) == (["Go", "One two"], [page.messages[1].id])
    assert page.conversation.totals.input_tokens == 7
    days = await heir.services._database.read(usage.by_day, OWNER, 2)
    assert sum(day["input_tokens"] for day in days) == 7


async def test_late_text_stands_beside_a_part_that_was_answered(start, model):
    frozen, heir, turn, rest = await overtaken(start, model)
    await heir.ended(await heir.send("Go on"))
    rest.open()
    assert "another version" in (await frozen.ended(turn))["notices"][0]["message"]
    assert await heir.texts() == ["Go", "One", "Go on", "ok"]
    page = await heir.page()
    await heir.services.conversations.switch_branch(OWNER, heir.conversation_id, page.siblings[page.messages[0].id][1])
    assert await heir.texts() == ["Go", "One two"]


async def test_late_text_does_not_bring_back_what_was_deleted(start, model):
    frozen, heir, turn, rest = await overtaken(start, model)
    await heir.services.conversations.delete_message(OWNER, heir.conversation_id, (await heir.page()).messages[1].id)
    rest.open()
    await frozen.ended(turn)
    page = await heir.page()
    assert (await heir.texts(), page.conversation.leaf_id) == (["Go"], page.messages[0].id)


async def test_late_text_is_kept_on_both_sides_of_the_arena(start, model):
    frozen, heir, turn, rest = await overtaken(start, model, rival_profile_id="rival")
    rest.open()
    sides = [side["message_id"] for side in (await frozen.ended(turn))["arena"]["sides"]]
    page = await heir.page()
    assert page.siblings[page.messages[0].id] == sides
    for side in sides:
        await heir.services.conversations.switch_branch(OWNER, heir.conversation_id, side)
        assert await heir.texts() == ["Go", "One two"]


async def test_searches_that_fill_every_reader_end_no_turn(start, model, until):
    first = await start(lease=0.5)
    model.will(["Before", gate := Gate(), " after"])
    turn = await first.send("Go")
    await first.events(turn, until="delta")
    release, journal = threading.Event(), first.services.turns.running[turn]

    async def search(user):
        lane.set(("requests", user))
        await first.services._database.read(lambda db: release.wait())

    searches = asyncio.gather(*(search(user) for user in "ab" * 20))
    try:
        for _ in range(3):
            held_until = journal._held_until
            await until(lambda held_until=held_until: journal._held_until > held_until)
        gate.open()
        await until(lambda: journal.feed.ended)
    finally:
        release.set()
    await searches
    assert (journal.turn.status, await first.texts()) == ("completed", ["Go", "Before after"])


async def test_an_approval_that_nobody_answers_stops_counting_as_activity(start, model, mcp, until):
    now, signs, readings = [time()], [], []

    def read_clock():
        readings.append(now[0])
        return now[0]

    first = await start(tool_approval="ask", now=read_clock, on_activity=lambda: signs.append(now[0]))
    model.will(["Writing", Call("write", at="w")], Call("write", at="w"), "Done")
    await first.events(await first.send("Go"), until="approval")
    signs.clear()
    await until(lambda: signs)
    now[0] += 601
    await until(lambda: readings.count(now[0]) > 5)
    assert now[0] not in signs

    await first.services.chat.close()
    second = await start()
    await second.decide(turn := await second.resume(), "once")
    await second.ended(turn)
    assert (await second.texts(), await second.outcomes()) == (["Go", "Writing", "Done"], ["not_run", "ok"])
    assert mcp.reached == ["w"]
