"""doctor and usage."""

import csv
import json
import os
import re
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest
from support.commands import run
from support.jupyter import Jupyter, free_port
from support.mcp_scripted import ScriptedMcp, listed
from support.model import Refuse
from support.postgres import KEY, fresh_url

from jupyter_hosted_chat.chat.policy import KEY_FILE
from jupyter_hosted_chat.store.database import FILE_NAME
from jupyter_hosted_chat.store.vault import new_key
from jupyter_hosted_chat.tools.mcp import server as mcp_server
from jupyter_hosted_chat.tools.mcp import session

ENDPOINT = {"base_url": "http://127.0.0.1", "model": "m"}


def failures(server, *words):
    return "\n".join(line for line in run(server, "doctor", *words, status=1).splitlines() if line.startswith("FAIL"))


def test_doctor_tries_profiles_and_tool_servers_and_makes_no_store(tmp_path, model):
    profiles = {"team": {"base_url": model.url, "model": "scripted", "api_key_env": "TEAM_KEY"}}
    with ScriptedMcp() as mcp:
        tools = {"docs": {**mcp.entry, "autoApprove": ["write"]}, "lsm": {"managed": True}}
        server = Jupyter(tmp_path, profiles=profiles, mcp_servers=tools, env={"TEAM_KEY": "sk-team-secret"})
        said = run(server, "doctor")
        assert "ok    profile team: scripted answered" in said
        assert "ok    tool server docs: it answers" in said
        assert "note  tool server docs: autoApprove in" in said
        assert "will be installed at first use" in said
        assert not server.state_dir.exists()
        model.will(Refuse(401, "Bad key sk-team-secret"))
        said = failures(server, f"--HostedChat.lsm_executable={tmp_path / 'nothing'}")
    assert "profile team" in said
    assert "sk-team-secret" not in said
    assert "lsm_executable" in said


def test_doctor_says_when_lsms_folder_is_nobodys(tmp_path):
    server = Jupyter(tmp_path)
    (server.state_dir / "lsm/1").mkdir(parents=True)
    (server.state_dir / "lsm/owner").write_text("\n")
    assert f"write a user's name into {server.state_dir}/lsm/owner" in run(server, "doctor")
    (server.state_dir / "lsm/owner").write_text("ada\n")
    assert "lsm/owner" not in run(server, "doctor")


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [
        ({"daily_token_qouta": 5}, "Did you mean daily_token_quota?"),
        ({"allowed_hosts": ["https://example.com/v1"]}, "host name alone"),
        ({"allow_personal_profiles": False}, "Set c.HostedChat.profiles"),
        ({"encryption_key": "short"}, "openssl rand"),
        ({"profiles": {"a": {**ENDPOINT, "api_key_env": "UNSET"}}}, "UNSET is empty"),
        ({"profiles": {"a": {**ENDPOINT, "api_key": "sk-x"}}}, "goes in api_key_env"),
        ({"profiles": {"a": {**ENDPOINT, "api_key_env": "sk-x"}}}, "Give the name alone"),
        ({"profiles": {"a": {**ENDPOINT, "api_key_file": os.devnull}}}, "key file is empty"),
        ({"profiles": {"a": {**ENDPOINT, "fallback_profile_id": "b"}}}, "fallback 'b' does not exist"),
        ({"profiles": {"a": {**ENDPOINT, "paramters": {}}}}, "the nearest is parameters"),
        ({"profiles": {"vendor/model": ENDPOINT}}, "no slash"),
        ({"mcp_servers": {"a": {"adress": "x"}}}, "tool server a"),
        ({"database_url": "postgres//typo", "encryption_key": KEY}, "postgresql://user"),
    ],
)
def test_doctor_gives_a_remedy_for_a_wrong_setting(tmp_path, settings, remedy):
    assert remedy in (said := failures(Jupyter(tmp_path, **settings), "--offline"))
    assert "sk-x" not in said


def test_doctor_tries_the_search_service_and_finds_a_name_that_blocks_no_tool(tmp_path, model):
    with ScriptedMcp(listed("send_mail")) as mcp:
        blocked = ["send_*", "run_cell", "web/web_fetch", "mail/sendmail"]
        server = Jupyter(tmp_path, mcp_servers={"mail": mcp.entry}, blocked_tools=blocked, searxng_url=model.origin)
        said = run(server, "doctor", status=1)
    assert re.findall(r"(\S+) in blocked_tools", said) == ["mail/sendmail"]
    assert re.search("FAIL  web search: .*searxng_url", said)


def test_doctor_fails_a_tool_server_that_never_answers(tmp_path, monkeypatch):
    monkeypatch.setattr(mcp_server, "WAIT_SECONDS", 0.01)
    monkeypatch.setattr(session, "CONNECT_SECONDS", 0.2)
    mute = {"command": sys.executable, "args": ["-c", "import sys; sys.stdin.read()"]}
    assert "did not answer" in failures(Jupyter(tmp_path, mcp_servers={"mute": mute}))


def test_a_configuration_that_cannot_be_loaded_is_named(tmp_path):
    assert "max_steps" in run(Jupyter(tmp_path, max_steps="many"), "doctor", status=1)
    assert "jupyter_server_config.py cannot be loaded" in run(Jupyter(tmp_path, config="c.x = ("), "usage", status=1)


def test_doctor_on_postgresql(tmp_path):
    assert "ok    database: PostgreSQL" in run(
        Jupyter(tmp_path, database_url=fresh_url(), encryption_key=KEY), "doctor"
    )
    assert "need the same" in failures(Jupyter(tmp_path, database_url=fresh_url()))
    said = failures(Jupyter(tmp_path, database_url=f"postgresql://a:hunter2@127.0.0.1:{free_port()}/b"))
    assert "reachable" in said
    assert "hunter2" not in said


def test_doctor_finds_damage(idle):
    assert "Nothing to mend" in run(idle, "doctor")
    (idle.state_dir / KEY_FILE).write_bytes(new_key())
    (idle.state_dir / KEY_FILE).chmod(0o644)
    shutil.rmtree(idle.state_dir / "archives")
    said = failures(idle)
    assert all(part in said for part in ("chmod 600", "saved keys of ada", ".json.zst is missing"))
    (idle.state_dir / FILE_NAME).write_bytes(b"not a database" * 100)
    assert "FAIL  database" in failures(idle)


def test_usage_in_three_forms(idle):
    (row,) = json.loads(run(idle, "usage", "--format", "json"))
    expected = {"user": "ada", "model": "scripted", "requests": 2, "input_tokens": 200, "output_tokens": 40, "cost": 1}
    assert expected.items() <= row.items()
    assert json.loads(run(idle, "usage", "--format=json", "--user=ada")) == [row]
    assert run(idle, "usage").splitlines()[-1].split() == ["Total", "2", "200", "0", "40", "$1.0000", "0"]
    assert "No model was asked by a user named bo" in run(idle, "usage", "--user", "bo")
    assert next(csv.DictReader(run(idle, "usage", "--format", "CSV").splitlines()))["input_tokens"] == "200"


@pytest.mark.parametrize("name", ["=1+1", " +1", "-1", "@SUM(A1)", "\t=1", "a\n=1", "a;=1", "\x1b[2J"])
def test_a_models_name_stays_text_in_a_spreadsheet_and_a_terminal(idle, name):
    with closing(sqlite3.connect(idle.state_dir / FILE_NAME)) as db, db:
        db.execute("UPDATE requests SET model = ?", [name])
    _, line = run(idle, "usage", "--format=csv").splitlines()
    cells = [cell for separator in ",;" for cell in next(csv.reader([line], delimiter=separator))]
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))]
    assert all(line.isprintable() for line in run(idle, "usage").split("\n"))
    assert json.loads(run(idle, "usage", "--format=json"))[0]["model"] == name
