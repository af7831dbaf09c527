"""The Tools panel and apps' calls, through a real Jupyter server."""

import uuid

import pytest
from support.jupyter import Jupyter, until
from support.mcp_scripted import ScriptedMcp, listed


@pytest.fixture(scope="module")
def notes():
    tools = [
        listed("look", read_only=True),
        listed("write", "logical_session_id"),
        listed("blocked", read_only=True),
        listed("refresh", _meta={"ui": {"visibility": ["app"]}}),
        listed("think", read_only=True, _meta={"ui": {"visibility": ["model"]}}),
    ]
    with ScriptedMcp(*tools) as mcp:
        yield mcp


@pytest.fixture(scope="module")
def server(tmp_path_factory, notes):
    folder = tmp_path_factory.mktemp("mcp")
    jupyter = Jupyter(folder, mcp_servers={"notes": notes.entry}, blocked_tools=["blocked"]).start()
    yield jupyter
    jupyter.kill()


def test_an_app_gets_round_no_approval_and_no_switch(user, model, notes):
    notes.calls.clear()
    chat = user.chat(user.profile(model), session_id="s_1", disabled_tools=["notes/look"])
    path, here = "mcp-servers/notes/calls", {"conversation_id": chat.id}
    for name in ("think", "run_shell", "look", "blocked"):
        assert user.refused("POST", path, {"name": name, "approved": True, **here})[0] == 403
    assert user.post(path, name="write", **here) == {"result": None, "proxy": None, "session_id": "s_1"}
    assert notes.calls == []
    user.post(path, name="refresh", **here)
    user.post(path, name="write", approved=True, **here)
    user.patch(chat.path, allowed_tools=["notes/write"])
    user.post(path, name="write", **here)
    assert notes.calls == [("refresh", {})] + [("write", {"logical_session_id": "s_1"})] * 2


def test_the_tools_panel_lists_what_the_model_can_use(user):
    until(lambda: user.get("mcp-servers")["items"][0]["status"] == "ready")
    [notes] = user.get("mcp-tools")["items"]
    assert {tool["name"]: tool["read_only"] for tool in notes["tools"]} == {"look": True, "write": False, "think": True}


@pytest.mark.parametrize(
    "route",
    [
        "POST workspace",
        "GET logical-sessions",
        "POST logical-sessions",
        "GET mcp-tools",
        "POST mcp-sign-ins",
        *(f"POST mcp-servers/notes/{what}" for what in ("calls", "resources", "connect", "sign-in")),
    ],
)
def test_someone_who_may_not_execute_is_refused(server, route):
    assert server.user(f"viewer-{uuid.uuid4().hex}").refused(*route.split())[0] == 403
