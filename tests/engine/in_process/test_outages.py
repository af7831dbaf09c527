"""A replica whose way to PostgreSQL fails at the worst moment."""

import asyncio
import logging
from time import time

import psycopg
import pytest
from support.cable import Cable
from support.model import Call, Gate, Silence
from support.postgres import KEY, fresh_url

from jupyter_hosted_chat.chat.errors import Conflict
from jupyter_hosted_chat.chat.policy import Policy, Site
from jupyter_hosted_chat.engine.clock import Clock
from jupyter_hosted_chat.engine.monitor import Monitor
from jupyter_hosted_chat.engine.turn.lease import Leaseholder
from jupyter_hosted_chat.engine.turn.upkeep import Upkeep
from jupyter_hosted_chat.store import presence
from jupyter_hosted_chat.tools.notebook.jupyter import Jupyter
from jupyter_hosted_chat.wiring import Services

NEVER = 3600


@pytest.fixture
def url():
    return fresh_url()


@pytest.fixture
def cable(url):
    with Cable(url) as relay:
        yield relay


@pytest.mark.parametrize("statement", [b"INSERT INTO turns", b"INSERT INTO requests", b"saw w", b"Done"])
async def test_a_commit_whose_answer_is_lost_counts_as_made(cable, start, model, mcp, statement):
    engine = await start(database_url=cable.url)
    model.will(Call("write", at="w"), "Done")
    cable.lose_answer_after(statement)
    assert (await engine.ended(await engine.send("Go")))["status"] == "completed"
    assert cable.struck.is_set()
    assert (await engine.texts(), await engine.outcomes(), mcp.reached) == (["Go", "Done"], ["ok"], ["w"])
    assert (await engine.page()).conversation.totals.requests == 2


async def test_a_replica_that_freezes_inside_a_statement_loses_the_lock(url, cable, start, model):
    frozen, healthy = await start(database_url=cable.url), await start(database_url=url)
    cable.freeze_in(b"INSERT INTO turns")
    stuck = asyncio.create_task(frozen.send("Never stored"))
    assert await asyncio.to_thread(cable.struck.wait, 30)
    assert (await healthy.ended(await healthy.send("Go")))["status"] == "completed"
    with pytest.raises(Exception, match="database cannot be used"):
        await stuck
    assert await frozen.texts() == ["Go", "ok"]


async def test_a_slow_statement_keeps_the_lock(url, start):
    slow, other = await start(database_url=url), await start(database_url=url)
    loop, began = asyncio.get_running_loop(), asyncio.Event()

    def work(db):
        loop.call_soon_threadsafe(began.set)
        return db.exec_driver_sql("SELECT 'whole' FROM pg_sleep(3.5)").scalar()

    writing = asyncio.create_task(slow.services._database.write(work))
    await began.wait()
    await other.ended(await other.send("Go"))
    assert await writing == "whole"


async def test_a_replica_that_was_cut_off_keeps_every_word_that_it_showed(url, cable, start, model, until):
    cut_off, watcher = await start(database_url=cable.url, patience=0.2), await start(database_url=url)
    model.will(["Saved", gate := Gate(), " and held"])
    turn = await cut_off.send("Go")
    await watcher.events(turn, until="delta")
    cable.cut()
    gate.open()
    assert "held in memory" in (await cut_off.ended(turn))["error"]["message"]
    heir = await start(database_url=url, now=lambda: time() + 60)
    assert await heir.texts() == ["Go", "Saved"]
    cable.mend()
    await until(lambda: not cut_off.services.turns.running)
    assert (await heir.texts(), (await cut_off.turn(turn)).status) == (["Go", "Saved and held"], "interrupted")


async def test_a_database_that_was_read_only_takes_writes_again_at_once(url, start):
    await start(database_url=url)
    name = url.rpartition("/")[2]
    with psycopg.connect(url, autocommit=True) as owner:
        owner.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        engine = await start(database_url=url)
        with pytest.raises(Exception, match="read-only"):
            await engine.send("Meanwhile")
        assert await engine.texts() == []
        owner.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
    assert (await engine.ended(await engine.send("Go")))["status"] == "completed"


@pytest.fixture
def watch(url, cable, start, model, jp_asyncio_loop):
    """A replica on the cable looks at a turn whose lease is not renewed, after each wait. Gives the turn's status."""
    run, now = jp_asyncio_loop.run_until_complete, [float(round(time()))]
    holder = run(start(database_url=url, tick=NEVER, now=lambda: now[0]))
    services = run(start(database_url=cable.url, tick=NEVER)).services
    watcher, log = Leaseholder(Clock(now=lambda: now[0])), logging.getLogger("chat")
    upkeep = Upkeep({}, watcher, services._database, services.changes, Monitor(), log, lambda: None)
    model.will(Silence())
    turn = run(holder.send("Go"))
    run(upkeep.tick())

    async def look(*waits):
        for seconds in waits:
            now[0] += seconds
            await upkeep.tick()
        return (await holder.turn(turn)).status

    return look


async def test_with_no_outage_a_turn_ends_with_its_lease(watch):
    assert (await watch(*[2] * 5), await watch(1)) == ("running", "interrupted")


async def test_a_holder_gets_a_whole_lease_once_the_database_is_back(watch, cable):
    cable.cut()
    await watch(*[2] * 10)
    cable.mend()
    assert (await watch(2), await watch(*[2] * 5), await watch(1)) == ("running", "running", "interrupted")


async def test_a_holder_gets_a_whole_lease_once_the_database_has_stopped_hanging(watch):
    assert (await watch(20), await watch(*[2] * 5), await watch(1)) == ("running", "running", "interrupted")


@pytest.mark.parametrize("looks", [6, 12])
async def test_a_holder_gets_a_whole_lease_once_the_database_takes_writes(watch, url, cable, looks):
    name = url.rpartition("/")[2]
    with psycopg.connect(url, autocommit=True) as owner:
        owner.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        cable.cut()  # the setting holds for new sessions
        cable.mend()
        await watch(*[2] * looks)
        owner.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
    assert (await watch(2), await watch(*[2] * 5), await watch(1)) == ("running", "running", "interrupted")


async def test_a_replica_that_has_opened_hears_the_others_and_bars_a_restore(url, tmp_path):
    site = Site(tmp_path, tmp_path, url, encryption_key=KEY)
    services = Services(site, Policy(), logging.getLogger("chat"), Monitor(), Clock(), Jupyter())
    await services.open(lambda: None)
    try:
        assert services.changes.listening
        with pytest.raises(Conflict, match="A server is using this store"):
            services._database.read_now(presence.require_no_replica)
    finally:
        await services.close()
