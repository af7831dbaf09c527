"""Commits that have to wait, or that fail."""

import asyncio
import itertools
import sqlite3
from contextlib import closing, contextmanager

import pytest
from support.model import Call, Gate, Silence, Tokens

from jupyter_hosted_chat.chat.errors import Unavailable
from jupyter_hosted_chat.engine.turn.entry import Entry
from jupyter_hosted_chat.store import database


@pytest.fixture
def locked(tmp_path, monkeypatch):
    """Another program writes to the database for as long as the block lasts."""
    monkeypatch.setattr(database, "LOCK_WAIT", 0.02)

    @contextmanager
    def lock():
        with closing(sqlite3.connect(tmp_path / "state" / database.FILE_NAME, timeout=30)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    return lock


async def test_a_locked_database_delays_a_reply_and_loses_none_of_it(locked, start, model, until):
    engine = await start(patience=0.1)
    model.will([gate := Gate(), "Worth keeping"])
    turn = await engine.send("Go")
    with locked():
        gate.open()
        *events, done = await engine.events(turn)
        assert [event.data["text"] for event in events if event.kind == "delta"] == ["Worth keeping"]
        assert (done.data["error"]["kind"], "locked" in done.data["error"]["message"]) == ("server", True)
    await until(lambda: not engine.services.turns.running)
    assert await engine.texts() == ["Go", "Worth keeping"]
    assert (await engine.ended(await engine.send("Go on")))["status"] == "completed"


async def test_no_call_is_sent_that_could_not_be_stored(locked, start, model, mcp, until):
    engine = await start(patience=0.1)
    model.will([gate := Gate(), Call("look", at="a"), Call("write", at="w")])
    turn = await engine.send()
    with locked():
        gate.open()
        assert (await engine.ended(turn))["status"] == "failed"
    await until(lambda: not engine.services.turns.running)
    assert (await engine.outcomes(), mcp.calls) == (["not_run", "not_run"], [])


async def test_an_event_during_a_commit_comes_after_it_and_is_stored_as_it_was_heard(start, model, until):
    engine = await start()
    model.will(silence := Silence())
    turn = await engine.send()
    await asyncio.to_thread(silence.reached)
    journal = engine.services.turns.running[turn]
    committing = asyncio.create_task(journal.commit(("tool_start", {"call_id": "a"})))
    await asyncio.sleep(0)
    journal.emit("progress", {"message": "A neighbour works"})
    await committing
    heard = asyncio.create_task(engine.events(turn))
    await engine.stop(turn)
    assert [(event.id, event.kind) for event in await heard] == list(
        enumerate(("turn", "tool_start", "progress", "done"), 1)
    )
    await until(lambda: not engine.services.turns.running)
    assert await engine.events(turn) == await heard


async def test_a_reply_that_is_only_in_memory_is_shown_and_never_called_saved(locked, start, model, until):
    engine = await start(patience=0.1)
    model.will([gate := Gate(), "Worth keeping"])
    turn = await engine.send("Go")
    with locked():
        gate.open()
        await engine.ended(turn)
        page = await engine.page()
        for told in (await engine.turn(turn), await engine.stop(turn), *page.turns):
            assert (told.status, "held in memory" in told.error["message"]) == ("failed", True)
        assert (await engine.texts(), page.conversation.running_turn_id) == (["Go", "Worth keeping"], None)
        listed = await engine.services.conversations.listed("owner", "", 10, None, None, None)
        assert listed["items"][0]["running_turn_id"] is None
        with pytest.raises(Unavailable, match="held in memory"):
            await engine.resume()
    await until(lambda: not engine.services.turns.running)
    assert "is saved" in (await engine.turn(turn)).error["message"]
    [done] = [event for event in await engine.events(turn) if event.kind == "done"]
    assert "is saved" in done.data["error"]["message"]


@pytest.mark.parametrize("patience", [5, 0], ids=["tried again", "given up"])
@pytest.mark.parametrize("nth", range(5))
async def test_a_commit_that_only_seemed_to_fail_stores_nothing_twice(start, model, mcp, until, nth, patience):
    engine = await start(tool_approval="ask", patience=patience)
    store, commits = engine.services._database, itertools.count()
    write = store.write

    async def mislead(work, *arguments):
        result = await write(work, *arguments)
        if isinstance(getattr(work, "__self__", None), Entry) and next(commits) == nth:
            raise Unavailable("The answer was lost.")
        return result

    store.write = mislead
    model.will(["Writing", Call("write", at="w"), Tokens(10, 1)], ["Done", Tokens(20, 2)])
    turn = await engine.send("Go")
    async for batch in engine.services.turns.events("owner", turn, 0):
        if batch[-1].kind == "approval":
            await engine.decide(turn, "once")
    await until(lambda: not engine.services.turns.running)
    page, outcomes, whole = await engine.page(), await engine.outcomes(), patience > 0 or nth == 4
    assert (page.conversation.running_turn_id, page.turns[0].status) == (None, "completed" if whole else "failed")
    assert await engine.texts() == ["Go", "Writing", "Done"][: 3 if whole else 2]
    assert page.conversation.totals.input_tokens == (30 if whole else 10)
    assert (outcomes, mcp.reached) == ((["ok"], ["w"]) if whole or nth == 3 else (["not_run"], []))
    assert (await engine.ended(await engine.send("Go on")))["status"] == "completed"
