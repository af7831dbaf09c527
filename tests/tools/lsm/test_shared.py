"""An LSM that several users reach gives each one's model only what is theirs."""

import json

import pytest
from support.jupyter import Jupyter, until
from support.mcp_bench import Bench
from support.mcp_lsm import SeparateLsm, lsm_executable
from support.model import Call

from jupyter_hosted_chat.chat.policy import SOLE_OWNER
from jupyter_hosted_chat.tools.lsm.login import log_in


@pytest.fixture(scope="module")
def lsm(tmp_path_factory):
    with SeparateLsm(tmp_path_factory.mktemp("shared")) as lsm:
        yield lsm


@pytest.fixture(scope="module")
def server(tmp_path_factory, lsm):
    entry = {"url": lsm.url, "headers": {"Authorization": f"Bearer {log_in(lsm.origin, lsm.PIN)}"}}
    jupyter = Jupyter(tmp_path_factory.mktemp("team"), mcp_servers={"team": entry}).start()
    yield jupyter
    jupyter.stop()


def use(chat, model, tool, **arguments):
    model.will(Call("call_tool", name=tool, arguments=arguments), "Done")
    chat.ask("Go")
    return chat.parts("tool_result")[-1]["text"]


def test_its_audit_log_is_neither_offered_nor_found_nor_called(user, model):
    chat = user.chat(user.profile(model), tool_approval="auto")
    model.will(Call("find_tools", query="audit_tail recent log entries"), "Done")
    chat.ask("Look")
    assert "audit_tail" not in json.dumps([model.requests[0].body, chat.parts("tool_result"), user.get("mcp-tools")])
    assert "no tool named" in use(chat, model, "audit_tail")
    for path in (".local-shell-mcp/jobs.json", ["notes.txt", "state/audit.jsonl"]):
        assert "given to no model" in use(chat, model, "file_read", path=path)
    status, message = user.refused("POST", "mcp-servers/team/calls", {"name": "audit_tail", "approved": True})
    assert status == 403 and "given to no model" in message


def test_a_job_or_terminal_is_its_starters_who_reads_it_unasked(server, model):
    ada, bob = server.user(), server.user()
    hers, his = (user.chat(user.profile(model), tool_approval="auto") for user in (ada, bob))
    job = json.loads(use(hers, model, "job_start", command="echo marker-job"))["data"]["job_id"]
    use(hers, model, "shell_start", name="marker-terminal")
    try:
        ada.patch(hers.path, tool_approval="ask")
        until(lambda: "marker-job" in json.loads(use(hers, model, "job_tail", job_id=job))["data"]["output"])
        assert "marker-job" in use(hers, model, "job_list") and "marker-terminal" in use(hers, model, "shell_list")
        assert "marker" not in use(his, model, "job_list") + use(his, model, "shell_list")
        assert "another user" in use(his, model, "job_tail", job_id=job)
        assert "another user" in use(his, model, "shell_read", session_id="marker-terminal")
        assert "marker" not in str(bob.post("mcp-servers/team/calls", name="job_list"))

        server.stop()
        server.start()  # it no longer knows who started what
        listed = use(hers, model, "job_list")
        assert job in listed and "marker" not in listed
        tail = {"name": "job_tail", "arguments": {"job_id": job}}
        assert ada.post("mcp-servers/team/calls", **tail)["result"] is None
        assert "marker-job" in str(ada.post("mcp-servers/team/calls", **tail, approved=True))
    finally:
        ada.post(
            "mcp-servers/team/calls", name="shell_stop", arguments={"session_id": "marker-terminal"}, approved=True
        )


@pytest.mark.anyio
async def test_one_that_is_given_by_its_command_is_shared_where_users_have_names(tmp_path):
    env = {"LOCAL_SHELL_MCP_WORKSPACE_ROOT": str(tmp_path)}
    entry = {"command": lsm_executable(), "args": ["--mode", "stdio", "--no-remote"], "env": env}
    async with Bench({"lsm": entry}, tmp_path) as bench:
        await bench.settled()
        assert "42" in (await bench.run("run_shell", command="expr 6 '*' 7")).text
        assert "audit_tail" in await bench.tools(SOLE_OWNER) and "audit_tail" not in await bench.tools("ada")
