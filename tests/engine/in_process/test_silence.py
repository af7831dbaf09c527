"""Watchers hear how long an endpoint has been silent."""

from time import time

from support.model import Gate, Silence


async def test_each_silence_is_told_once_with_its_start(start, model):
    engine, began = await start(silence=0.2), time()
    model.will([gate := Gate(), "Half", Silence()])
    turn = await engine.send("Go")
    first = (await engine.events(turn, until="silence"))[-1]
    assert began <= first.data["since"] <= (opened := time())
    gate.open()
    async for batch in engine.services.turns.events("owner", turn, first.id):
        if batch[-1].kind == "silence" and batch[-1].data["since"]:
            break
    assert batch[-1].data["since"] >= opened
    await engine.stop(turn)
    assert len([event for event in await engine.events(turn) if event.data.get("since")]) == 2
    await engine.ended(await engine.resume())
    assert await engine.texts() == ["Go", "ok"]
