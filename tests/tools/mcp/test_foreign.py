"""Entries that were copied from other programs' files."""

import json
import sys
from pathlib import Path

import pytest
from support.mcp_bench import Bench
from support.mcp_scripted import ScriptedMcp, listed

from jupyter_hosted_chat.chat.tool import Refused

pytestmark = pytest.mark.anyio

# It tells how it was started, as its last words.
TELLS = "import json, os, sys; sys.exit(json.dumps([os.getcwd(), *sys.argv[1:], os.environ.get('DATA')]))"
SERIAL = str(Path(__file__).parents[2] / "support" / "mcp_serial.py")


async def test_a_command_starts_where_and_as_its_entry_says(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    (home / "my python").symlink_to(sys.executable)
    (home / "tells.py").write_text(TELLS)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("DB_WORD", "sesame-123456")
    args = ["~/tells.py", "${workspaceFolder}/a", "${env:DB_WORD}", "${FOR_THE_SHELL}", "~5"]
    cline = {"disabled": False, "timeout": 60, "transportType": "stdio", "autoApprove": []}
    servers = {
        "cline": {"command": "~/my python", "args": args, "cwd": "~", "env": {"DATA": "${userHome}/d"}, **cline},
        "cursor": {"command": f"{sys.executable} ~/tells.py 'a b'", "cwd": "chat_state"},
        "off": {"command": "never-started", "disabled": True},
    }
    async with Bench({"mcpServers": servers}, tmp_path) as bench:
        printed = {name: one.message.split("printed: ")[1] for name, one in (await bench.settled()).items()}
    told = {name: json.loads(text.strip("“”")) for name, text in printed.items()}
    assert told == {
        "cline": [str(home), f"{bench.root}/a", "[hidden]", "${FOR_THE_SHELL}", "~5", "[hidden]"],
        "cursor": [str(bench.state), "a b", None],
    }


async def test_another_programs_approvals_allow_nothing_and_are_reported(tmp_path, monkeypatch, caplog):
    with ScriptedMcp(listed("write")) as mcp:
        monkeypatch.setenv("NOTES_KEY", mcp.entry["headers"]["Authorization"])
        entry = {"type": "http", "serverUrl": mcp.entry["url"], "headers": {"Authorization": "${NOTES_KEY}"}}
        async with Bench({"servers": {"notes": {**entry, "autoApprove": ["write"]}}, "inputs": []}, tmp_path) as bench:
            assert (await bench.tools())["write"].needs_approval({})
    assert "autoApprove in HostedChat.mcp_servers['notes'] has no effect" in caplog.text


async def test_a_path_is_judged_from_the_servers_own_folder(tmp_path):
    (folder := tmp_path / "root" / "project").mkdir(parents=True)
    (folder / "notes.txt").write_text("-----BEGIN RSA PRIVATE KEY-----")
    async with Bench(
        {"files": {"command": sys.executable, "args": [SERIAL, "read_file"], "cwd": "project"}}, tmp_path
    ) as bench:
        await bench.settled()
        tool = (await bench.tools())["read_file"]
        assert [one["target"] for one in await tool.private({"path": "notes.txt"})] == ["project/notes.txt"]
        with pytest.raises(Refused):
            await tool.private({"path": "../chat_state/archives/a"})
