"""What many users cost a server, and when their processes start and end."""

import asyncio
import json
import shlex
import sys
from pathlib import Path

import pytest
from support.mcp_bench import MANAGED, Bench, eventually
from support.mcp_lsm import lsm_executable
from support.mcp_scripted import ScriptedMcp, listed

from jupyter_hosted_chat.chat.errors import Unavailable
from jupyter_hosted_chat.tools.lsm.sessions import find_lsm
from jupyter_hosted_chat.tools.mcp import server as mcp_server
from jupyter_hosted_chat.tools.mcp import standby

pytestmark = pytest.mark.anyio
SERIAL = shlex.join([sys.executable, str(Path(__file__).parents[2] / "support/mcp_serial.py")])
CROWD = [f"user{number}" for number in range(50)]


class Script:
    """It counts its starts, and runs the command unless it is `broken`."""

    def __init__(self, folder, command=SERIAL):
        self.path, self.broken, self._log = folder / "script", folder / "broken", folder / "starts"
        failure = f"if [ -e {self.broken} ]; then echo out of order >&2; exit 1; fi"
        self.path.write_text(f'#!/bin/sh\necho >> {self._log}\n{failure}\nexec {command} "$@"\n')
        self.path.chmod(0o700)
        self.entry = {"command": str(self.path)}

    @property
    def starts(self):
        return len(self._log.read_text())


async def statuses(bench, users):
    found = await asyncio.gather(*map(bench.settled, users))
    return {server.status for servers in found for server in servers.values()}


async def test_a_crowd_that_looks_and_chats_costs_one_start_also_when_it_fails(tmp_path):
    script = Script(tmp_path)
    script.broken.touch()
    async with Bench({"m": script.entry}, tmp_path) as bench:
        assert (await statuses(bench, CROWD), script.starts) == ({"failed"}, 1)
        assert "out of order" in bench.servers.get(CROWD[-1], "m").message
        script.broken.unlink()
        assert all("slow" in tools for tools in await asyncio.gather(*map(bench.tools, reversed(CROWD))))
        assert (await statuses(bench, CROWD), script.starts) == ({"ready"}, 2)


async def test_the_search_for_an_lsm_starts_no_other_server(tmp_path):
    script = Script(tmp_path)
    async with Bench({"m": script.entry}, tmp_path) as bench:
        bench.servers.started("ada")
        with pytest.raises(Unavailable, match="names none"):
            await find_lsm(bench.servers.started("bob"))
        assert script.starts == 1


async def test_idle_processes_are_ended_down_to_a_few_and_come_back(tmp_path, monkeypatch):
    monkeypatch.setattr(standby, "KEPT_PROCESSES", 1)
    async with Bench({"m": {**Script(tmp_path).entry, "idle_timeout": 0.1}}, tmp_path) as bench:
        servers = [bench.servers.get(user, "m") for user in CROWD[:3]]
        for _ in range(2):
            outputs = await asyncio.gather(*(bench.run("slow", user) for user in CROWD[:3]))
            assert [output.outcome for output in outputs] == ["ok"] * 3
            await eventually(lambda: sum(server.connected for server in servers) == 1)
        await asyncio.sleep(0.4)
        assert sum(server.connected for server in servers) == 1 and await statuses(bench, CROWD[:3]) == {"ready"}


async def test_a_silent_server_keeps_only_the_first_user_waiting(tmp_path, monkeypatch):
    monkeypatch.setattr(mcp_server, "SHORT_WAIT_SECONDS", 0.01)
    monkeypatch.setattr(mcp_server, "WAIT_SECONDS", 0.01)
    with ScriptedMcp(listed("look")) as mcp:
        mcp.held_methods = {"initialize"}
        async with Bench({"m": mcp.entry}, tmp_path) as bench:
            assert await bench.tools("ada") == {}
            monkeypatch.setattr(mcp_server, "WAIT_SECONDS", 3600)
            assert await bench.tools("bob") == {} and "still starting" in bench.warnings[-1]
            mcp.held_methods = set()
            await bench.settled("ada")
            assert "look" in await bench.tools("cy")


async def test_the_saved_list_counts_only_while_it_is_whole_and_lsm_starts(tmp_path):
    script = Script(tmp_path, lsm_executable())

    def bench_anew():
        return Bench(MANAGED, tmp_path, str(script.path))

    async with bench_anew() as bench:
        await bench.settled()
    file = bench.state / "lsm/tools.json"
    whole = file.read_text()
    saved = json.loads(whole)
    hollow = [{**tool, "schema": None} for tool in saved["tools"]]
    for text in (whole[:500], "[]", "7", *(json.dumps({**saved, "tools": tools}) for tools in ([], hollow))):
        file.write_text(text)
        async with bench_anew() as bench:
            assert bench.lsms.known.tools is None

    file.write_text(whole)
    script.broken.touch()
    async with bench_anew() as bench:
        assert (await statuses(bench, ["ada", "bob"]), script.starts) == ({"ready"}, 1)
        output = await bench.run("run_shell", command="true")
        assert output.outcome == "not_run" and "out of order" in output.text
        assert await statuses(bench, ["bob", "cy"]) == {"failed"}
    assert not file.exists()

    file.write_text(whole)
    script.path.chmod(0o600)
    async with bench_anew() as bench:
        assert await statuses(bench, ["ada"]) == {"failed"}
