"""A result says whether its call may have changed something."""

from support.model import Call


async def test_only_a_write_that_was_sent_changes_something(start, model):
    engine = await start()
    model.will([Call("look", at="a"), Call("write", at="w"), Call("no such tool")], "Done")
    await engine.ended(await engine.send())
    assert await engine.parts("tool_result", "changes") == [False, True, False]


async def test_a_denied_write_changes_nothing(start, model):
    engine = await start(tool_approval="ask")
    model.will(Call("write", at="w"), "Done")
    await engine.decide(turn := await engine.send(), "deny")
    await engine.ended(turn)
    assert await engine.parts("tool_result", "changes") == [False]


async def test_a_write_of_unknown_outcome_may_have(start, model, mcp, until):
    engine, mcp.held = await start(), {"w"}
    model.will(Call("write", at="w"))
    turn = await engine.send()
    await until(lambda: mcp.calls)
    await engine.stop(turn)
    assert (await engine.outcomes(), await engine.parts("tool_result", "changes")) == (["unknown"], [True])
