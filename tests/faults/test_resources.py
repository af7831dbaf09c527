"""Disks that fail, peers that misbehave, and long use. HOSTED_CHAT_TURNS sets how long."""

import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from support.jupyter import Reply, clock, until
from support.mcp_lsm import lsm_executable
from support.mcp_scripted import ScriptedMcp, listed
from support.model import Call, Gate, Refuse, Silence

TURNS = int(os.environ.get("HOSTED_CHAT_TURNS", "120"))

CENSUS = """
import asyncio, gc, sys
from jupyter_server.base.handlers import APIHandler
from tornado import web

class Census(APIHandler):
    @web.authenticated
    def get(self):
        gc.collect()
        self.finish({"tasks": len(asyncio.all_tasks()), "blocks": sys.getallocatedblocks()})

sys.modules["census"] = census = type(sys)("census")
census._jupyter_server_extension_points = lambda: [{"module": "census"}]
census._load_jupyter_server_extension = lambda app: app.web_app.add_handlers(".*", [("/base/census", Census)])
c.ServerApp.jpserver_extensions["census"] = True
"""


def jupyter_answers(jupyter, user):
    return user.http.get(f"{jupyter.url}api/contents").is_success


def test_a_full_disk_is_explained_and_loses_nothing(launch, model):
    jupyter = launch(config=clock(patience=2))
    user, process = jupyter.user(), psutil.Process(jupyter.process.pid)
    chat, other = user.chat(user.profile(model)), user.chat(user.profile(model))
    other.ask("Before")
    model.will([gate := Gate(), "Worth keeping"])
    turn = chat.send("Go")
    process.rlimit(psutil.RLIMIT_FSIZE, (1, psutil.RLIM_INFINITY))
    gate.open()
    for path, body in [(f"{other.path}/turns", {"text": "Meanwhile"}), (f"{other.path}/archive", None)]:
        status, message = user.refused("POST", path, body)
        assert (status, "has room" in message or "free space" in message) == (503, True), message
    reply = Reply(list(user.events(turn)))
    assert (reply.text, reply.turn["error"]["kind"]) == ("Worth keeping", "server")
    for action in ("archive", "compact"):
        status, message = user.refused("POST", f"{chat.path}/{action}")
        assert (status, "held in memory" in message) == (503, True), message
    assert (other.texts(), jupyter_answers(jupyter, user)) == (["Before", "ok"], True)
    process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
    until(lambda: chat.texts() == ["Go", "Worth keeping"])
    chat.ask("Go on")


@pytest.mark.parametrize("folder_too", [True, False])
def test_a_read_only_disk_is_explained_until_it_is_mended(launch, model, tmp_path, folder_too):
    python = tmp_path / "python"
    as_anyone = "setpriv --bounding-set=-dac_override" * (os.geteuid() == 0)  # root could write all the same
    python.write_text(f'#!/bin/sh\nexec {as_anyone} {sys.executable} "$@"\n')
    python.chmod(0o755)
    jupyter = launch(python=str(python))
    user = jupyter.user()
    chat = user.chat(user.profile(model))
    chat.ask("Before")
    jupyter.stop()
    paths = [jupyter.state_dir] * folder_too + [*jupyter.state_dir.iterdir()]
    for path in paths:
        path.chmod(0o500)
    jupyter.start()
    status, message = user.refused("POST", f"{chat.path}/turns", {"text": "Meanwhile"})
    assert (status, "writable" in message, jupyter_answers(jupyter, user)) == (503, True, True)
    for path in paths:
        path.chmod(0o700)
    chat.ask("After")
    assert chat.texts() == ["Before", "ok", "After", "ok"]


def test_an_endless_reply_ends_and_a_watcher_that_never_reads_holds_nothing_up(server, user, chat, model):
    model.will([gate := Gate(), *["é" * 1000] * 2100, Silence()])
    turn = chat.send("Go")
    with socket.create_connection(("127.0.0.1", server.port)) as deaf:
        path = f"{user.http.base_url.path}turns/{turn}/events"
        deaf.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: token {user.token}\r\n\r\n".encode())
        gate.open()
        assert "2,000,000 characters" in user.wait_for(turn, "done")["error"]["message"]
        assert model.request(0).hung_up()
        assert (len(chat.texts()[1]), jupyter_answers(server, user)) == (2_000_000, True)


def test_an_lsm_that_dies_during_a_command_comes_back_and_does_not_repeat_it(launch, model):
    jupyter = launch(mcp_servers={"lsm": {"managed": True}}, lsm_executable=lsm_executable())
    user, ran = jupyter.user(), jupyter.root / "ran"
    until(lambda: user.get("mcp-servers")["items"][0]["status"] == "ready")
    chat = user.chat(user.profile(model), tool_approval="auto")
    model.will(Call("run_shell", command="echo once >> ran; sleep 5"), "Unsure")
    turn = chat.send("Go")
    until(lambda: ran.exists() and ran.read_text())
    [lsm] = [child for child in psutil.Process(jupyter.process.pid).children() if "--no-remote" in child.cmdline()]
    lsm.kill()
    assert user.wait_for(turn, "done")["status"] == "completed"
    until(lambda: user.get("mcp-servers")["items"][0]["status"] == "ready")
    model.will(Call("run_shell", command="echo later >> ran"), "Done")
    chat.ask("Again")
    assert (chat.outcomes(), ran.read_text()) == (["unknown", "ok"], "once\nlater\n")


@pytest.fixture
def mcp():
    with ScriptedMcp(listed("look", read_only=True)) as scripted:
        yield scripted


@pytest.mark.timeout(300 + TURNS)
def test_long_use_leaks_nothing(launch, model, mcp):
    jupyter = launch(config=CENSUS, mcp_servers={"notes": mcp.entry})
    user, process = jupyter.user(), psutil.Process(jupyter.process.pid)
    profile = user.profile(model)
    replies = {"talk": ["a", "b"], "fail": Refuse(401), "stop": ["a", Silence()], "call": Call("look"), "look": "c"}
    model.default = lambda request: replies[request.last_text[-4:]]

    def ten_turns(_):
        chat = user.chat(profile)
        for text in ["talk", "talk", "talk", "call"] * 2:
            chat.ask(text)
        chat.ask("fail", ends="failed")
        user.wait_for(turn := chat.send("stop"), "delta")
        user.post(f"turns/{turn}/stop")
        model.requests.clear()

    def census_after(turns):
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(ten_turns, range(turns // 10)))
        counts = user.http.get(f"{jupyter.url}census").json()
        sockets, children = len(process.net_connections("tcp")), len(process.children())
        return {**counts, "sockets": sockets, "children": children, "MB": process.memory_info().rss >> 20}

    before, after = census_after(60), census_after(TURNS)
    print(f"before: {before}; after {TURNS} turns: {after}")
    slack = {"tasks": 4, "sockets": 6, "children": 0, "blocks": 15_000, "MB": 30}  # pools and caches that are filling
    assert {name: after[name] - before[name] for name in slack if after[name] - before[name] > slack[name]} == {}
