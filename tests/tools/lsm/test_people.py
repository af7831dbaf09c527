"""Each user has their own managed LSM, which runs while it is needed."""

import asyncio
import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import psutil
import pytest
import sqlalchemy as sa
from support.jupyter import Jupyter, until
from support.mcp_bench import Bench, eventually
from support.mcp_lsm import lsm_executable, lsms_below
from support.model import Call
from support.needs import needs

from jupyter_hosted_chat.chat.policy import SOLE_OWNER, Policy, Site
from jupyter_hosted_chat.store.database import Database
from jupyter_hosted_chat.store.schema import requests
from jupyter_hosted_chat.tools.lsm import process as lsm_process
from jupyter_hosted_chat.tools.lsm.folders import folder_of, settle_owner
from jupyter_hosted_chat.tools.lsm.sessions import LogicalSessions
from jupyter_hosted_chat.tools.mcp import server as mcp_server

REQUEST = {
    column.name: 0 for column in requests.c if not (column.nullable or column.primary_key or column.name == "owner")
}
IDLE = 0.3
BRIEF = {"lsm": {"managed": True, "idle_timeout": IDLE}}


@pytest.mark.parametrize("owner", [SOLE_OWNER, "ada"])
def test_the_folder_that_all_once_shared_is_the_owners_whoever_comes_first(tmp_path, owner):
    site = Site(tmp_path, tmp_path, hub_user=None if owner == SOLE_OWNER else owner)
    names = [
        "bob",
        "Bob",
        "BOB ",
        "1",
        "users",
        "../1",
        "/",
        ".",
        "",
        "x" * 5000,
        "é",
        "e\u0301",
        "\ud83d",
        "a\0",
        "Ada",
    ]
    folders = [folder_of(site, name) for name in names]
    assert folder_of(site, owner) == tmp_path / "lsm"
    assert folders == [folder_of(site, name) for name in names]
    assert len({folder.name.casefold() for folder in folders}) == len(names)
    for folder in folders:
        folder.mkdir(parents=True)
        assert folder.resolve().parent == tmp_path / "lsm/users" and folder.name.isascii()


def test_another_owner_on_the_same_directory_gets_it_only_if_it_is_handed_over(tmp_path):
    assert folder_of(Site(tmp_path, tmp_path, hub_user="ada"), "ada") == tmp_path / "lsm"
    bobs = Site(tmp_path, tmp_path, hub_user="bob")
    assert folder_of(bobs, "bob") != tmp_path / "lsm"
    (tmp_path / "lsm/owner").write_text("bob\r\n", "utf-8-sig")  # as Notepad saves it
    assert folder_of(Site(tmp_path, tmp_path), "bob") == tmp_path / "lsm"


@pytest.mark.parametrize(
    ("users", "hub_user", "owner"),
    [
        (["ada"], None, "ada"),
        (["bob"], "ada", "ada"),
        (["bob", SOLE_OWNER], None, SOLE_OWNER),
        (["bob", psutil.Process().username()], None, psutil.Process().username()),
        (["ada", "bob"], None, None),
        ([], None, None),
    ],
)
def test_who_inherits_a_shared_folder_is_settled_once(tmp_path, users, hub_user, owner):
    site = Site(tmp_path, tmp_path, hub_user=hub_user)
    (tmp_path / "lsm/1").mkdir(parents=True)
    with closing(Database(tmp_path)) as database:
        for arrivals in (users, ["cy"]):
            for user in arrivals:  # all that is left of someone who has deleted everything
                database.write_now(sa.Connection.execute, requests.insert().values(owner=user, **REQUEST))
            settle_owner(site, database)
    assert [user for user in {"ada", "cy", *users} if folder_of(site, user) == tmp_path / "lsm"] == [owner] * bool(
        owner
    )


def use(chat, model, tool, **arguments):
    model.will(Call("call_tool", name=tool, arguments=arguments), "Done")
    chat.ask("Go")
    return chat.parts("tool_result")[-1]["text"]


def workspace(server, user, session_id=None):
    """The address and the headers with which that user's Live Workspace asks."""
    arguments = {"live_id": user.post("workspace", session_id=session_id)["structured"]["live_id"]}
    answer = user.post("mcp-servers/lsm/calls", name="live_workspace_reconnect", arguments=arguments)
    token = answer["result"]["_meta"]["local-shell-mcp/live"]["token"]
    return server.url + answer["proxy"], {"Authorization": f"Bearer {token}"}


def test_nothing_of_one_user_reaches_another(model, tmp_path):
    state = {"state_dir": str(tmp_path / "server/root/chat-state")}  # within reach of the file tools
    server = Jupyter(
        tmp_path / "server", mcp_servers={"lsm": {"managed": True}}, lsm_executable=lsm_executable(), **state
    ).start()
    try:
        ada, bob, *others = (server.user(name) for name in ("ada", "Ada", "cy", "dee"))
        lookers = (ada, bob, *others)
        until(lambda: {user.get("mcp-servers")["items"][0]["status"] for user in lookers} == {"ready"}, 120)
        idle = others[0].chat(others[0].profile(model))
        idle.ask("Hello")
        assert "run_shell" in others[0].get(f"{idle.path}/context")["tools"] and "run_shell" in str(
            model.requests[-1].body["tools"]
        )
        assert len(lsms_below(server.process.pid)) == 1

        session = ada.post("logical-sessions", label="marker-session")
        hers = ada.chat(ada.profile(model), tool_approval="auto", session_id=session["id"])
        use(hers, model, "run_shell", command="echo marker-command")
        job = json.loads(use(hers, model, "job_start", command="echo marker-job; sleep 600"))["data"]["job_id"]
        use(hers, model, "shell_start", name="marker-terminal")
        assert "marker-command" in use(hers, model, "audit_tail")
        ada.delete(hers.path)

        his = bob.chat(bob.profile(model))
        [log] = [log for log in server.state_dir.rglob("audit.jsonl") if "marker" in log.read_text()]
        assert log.parts[-4] == "users"
        for tool, arguments in (
            ("audit_tail", {}),
            ("job_list", {}),
            ("shell_list", {}),
            ("job_tail", {"job_id": job}),
            ("file_read", {"path": str(log)}),
        ):
            assert "marker" not in use(his, model, tool, **arguments)
        assert his.outcomes()[:3] == ["ok"] * 3
        assert bob.get("logical-sessions") == {"items": [], "shared": False}
        assert bob.refused("GET", f"logical-sessions/{session['id']}")[0] == 404

        (her_url, her_token), (his_url, his_token) = workspace(server, ada, session["id"]), workspace(server, bob)
        audits = [
            httpx.get(f"{url}/api/ui/audit", headers=token, trust_env=False)
            for url, token in ((her_url, her_token), (his_url, his_token), (her_url, his_token))
        ]
        found = [(one.status_code, "job_start" in one.text) for one in audits]
        assert found == [(200, True), (200, False), (401, False)]
        family = psutil.Process(server.process.pid).children(recursive=True)
        assert len(lsms_below(server.process.pid)) == 2
    finally:
        server.kill(children=False)
    assert until(lambda: not any(map(is_alive, family)))


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_turn_that_waits_for_approval_keeps_it_and_so_does_an_open_workspace(launch, model):
    server = launch(mcp_servers=BRIEF, lsm_executable=lsm_executable())
    user = server.user()
    until(lambda: user.get("mcp-servers")["items"][0]["status"] == "ready", 120)
    until(lambda: not psutil.Process(server.process.pid).children())
    chat = user.chat(user.profile(model))
    model.will(Call("run_shell", command="echo $PPID"), "Done")
    turn = chat.send("Go")
    call_id = user.wait_for(turn, "approval")["call_id"]
    [lsm] = lsms_below(server.process.pid)
    assert not psutil.wait_procs([lsm], timeout=4 * IDLE)[0]
    url, token = workspace(server, user)
    with ThreadPoolExecutor(1) as pool:
        events = f"{url}/api/live/events?after=1000&timeout=4"
        poll = pool.submit(httpx.get, events, headers=token, trust_env=False, verify=False, timeout=60)
        user.post(f"turns/{turn}/approvals", call_id=call_id, approve=True)
        user.wait_for(turn, "done")
        assert poll.result().status_code == 200
    assert str(lsm.pid) in chat.parts("tool_result")[0]["text"]
    assert until(lambda: not is_alive(lsm))


async def data(bench, tool, owner="ada", /, **arguments):
    output = await bench.run(tool, owner, **arguments)
    assert output.outcome == "ok", output.text
    return json.loads(output.text)["data"]


async def lasts(condition):
    await asyncio.sleep(3 * IDLE)
    return condition()


@pytest.mark.anyio
async def test_it_ends_only_when_idle_and_comes_back_with_all_that_it_held(tmp_path, monkeypatch):
    lsm_executable()  # installed with the real home's settings
    monkeypatch.setenv("HOME", str(tmp_path))  # whose start-up files the terminal runs
    others = set(lsms_below())

    def running():
        return set(lsms_below()) - others

    async with Bench(BRIEF, tmp_path, lsm_executable()) as bench:
        sessions, lsm = LogicalSessions(bench.servers, bench.database, Policy()), bench.servers.get("bob", "lsm")
        wait = "while [ ! -e {} ]; do sleep 0.05; done".format
        with lsm.in_use():
            await bench.settled("bob")
            first = running()
            session = await sessions.start("bob", "Kept", None)
            assert await lasts(lambda: running() == first)
            await data(bench, "shell_start", "bob", name="mine")
            await data(bench, "shell_start", "bob", command="sleep 0.1 & exec cat")  # it never collects its child
            job = await data(bench, "job_start", "bob", command=f"{wait('job')}; echo job-done")
        assert await lasts(lambda: running() == first)
        command = f"KEPT=4711; sh -c '{wait('typed')}'; echo history in $HISTFILE"
        await data(bench, "shell_send", "bob", session_id="mine", input_text=command)
        (bench.root / "job").touch()
        assert await lasts(lambda: running() == first)
        call = asyncio.create_task(data(bench, "run_shell", "bob", command=wait("call")))
        (bench.root / "typed").touch()
        assert await lasts(lambda: running() == first)
        (bench.root / "call").touch()
        await call

        async with asyncio.timeout(60):
            while running():  # as a page does that shows the session
                assert (await sessions.read("bob", session["id"]))["label"] == "Kept"
                await asyncio.sleep(0.05)
        await sessions.read("bob", session["id"])
        assert (lsm.status, lsm.connected, sessions.workspace(lsm.ticket)) == ("ready", False, None)

        with lsm.in_use():
            with monkeypatch.context() as patch:
                patch.setattr(mcp_server, "WAIT_SECONDS", 0.01)  # as if a crowd made the start slow
                tail, audit = await asyncio.gather(
                    data(bench, "job_tail", "bob", job_id=job["job_id"]), data(bench, "audit_tail", "bob")
                )
            assert "job-done" in str(tail) and "job-done" in str(audit) and len(running()) == 1
            assert [one["label"] for one in (await sessions.listed("bob"))["items"]] == ["Kept"]
            await data(bench, "shell_send", "bob", session_id="mine", input_text="echo $KEPT > kept; mv kept said")
            await eventually((bench.root / "said").exists)
            assert (bench.root / "said").read_text() == "4711\n"
            screen = (await data(bench, "shell_read", "bob", session_id="mine"))["output"]
            assert f"history in {bench.state}/lsm/users/bob-" in screen.replace("\n", "")
        await eventually(lambda: not lsm.connected)
        assert (await data(bench, "shell_list", "bob"))["sessions"]  # it came while the process was being ended
        assert not bench.warnings

    async with Bench(BRIEF, tmp_path, lsm_executable()) as bench:
        assert "run_shell" in await bench.tools("cy", wait=False) and "run_shell" in await bench.tools("cy")
        assert (await bench.settled("dee"))["lsm"].status == "ready" and not running()
    async with Bench(BRIEF, tmp_path, str(Path(lsm_executable()).with_name("another"))) as bench:
        assert (await bench.settled())["lsm"].status == "failed"


@pytest.mark.anyio
async def test_an_open_browser_keeps_it_until_lsm_would_close_that(tmp_path, monkeypatch):
    needs("Chromium")
    executable, others = lsm_executable(), set(lsms_below())
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    async with Bench(BRIEF, tmp_path, executable) as bench:
        with bench.servers.get("ada", "lsm").in_use():
            await bench.settled()
            complaint = (await bench.run("browser_session", action="start")).text
            expected = Path(re.search(r"exist at (/[^\s\\]+)", complaint)[1])  # where LSM's Playwright looks
            expected.parent.mkdir(parents=True)
            expected.symlink_to(shutil.which("chromium-headless-shell") or shutil.which("chromium"))  # noqa: ASYNC240
            await data(bench, "browser_session", action="start")
        [lsm] = set(lsms_below()) - others
        family = [lsm, *lsm.children(recursive=True)]
        assert await lasts(lambda: is_alive(lsm))
        monkeypatch.setattr(lsm_process, "BROWSER_SECONDS", IDLE)
        await eventually(lambda: not any(map(is_alive, family)))
