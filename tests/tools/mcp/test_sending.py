"""Below the SDK's `call_tool`, each attempt to send asks the permit, and nothing is sent for a caller who has left."""

import asyncio

import pytest
from support.mcp_bench import Bench, Permitted, eventually
from support.mcp_scripted import ScriptedMcp, listed

from jupyter_hosted_chat.chat.tool import Refused

pytestmark = pytest.mark.anyio


class Lapsing(Permitted):
    """It lapses once it has been confirmed so many times."""

    def __init__(self, confirmations):
        super().__init__()
        self.left = confirmations

    async def confirm(self):
        await super().confirm()
        self.left -= 1
        self.refusal = None if self.left else "Lapsed"


class Slow(Permitted):
    def __init__(self):
        super().__init__()
        self.asked, self.answer = False, asyncio.Event()

    async def confirm(self):
        self.asked = True
        await self.answer.wait()


@pytest.fixture
def mcp():
    with ScriptedMcp(listed("write", "text")) as server:
        yield server


@pytest.fixture
async def write(mcp, tmp_path):
    async with Bench({"notes": {**mcp.entry, "timeout": 2}}, tmp_path) as bench:
        tool = (await bench.tools())["write"]
        yield lambda text, permit: tool.run({"text": text}, print, permit)


async def sent_after_another(write, mcp):
    assert (await write("next", Permitted())).outcome == "ok"
    assert len(mcp.sessions) == 1
    return [arguments["text"] for _, arguments in mcp.calls]


async def test_the_lease_is_checked_between_the_headers_and_the_body(write, mcp):
    with pytest.raises(Refused, match="Lapsed"):
        await write("late", Lapsing(1))
    assert await sent_after_another(write, mcp) == ["next"]


async def test_a_redirect_is_followed_only_while_the_permit_holds(write, mcp):
    mcp.redirects_calls = True
    with pytest.raises(Refused, match="Lapsed"):
        await write("late", Lapsing(2))
    assert await sent_after_another(write, mcp) == ["next"]


async def test_a_call_that_ran_out_before_it_left_is_not_run_and_never_leaves(write, mcp):
    call = asyncio.create_task(write("late", permit := Slow()))
    await eventually(lambda: permit.asked)
    assert (await call).outcome == "not_run"
    permit.answer.set()
    await eventually(lambda: mcp.cut_short)
    assert await sent_after_another(write, mcp) == ["next"]
