"""Commits that have to wait, or that fail."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import pytest
from support.model import Call, Gate, Silence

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
