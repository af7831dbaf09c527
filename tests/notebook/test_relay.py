"""The server's side of the notebook tools. The test stands in for the browser's tabs."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import pytest
import websocket
from support.jupyter import until
from support.mcp_bench import Permitted
from support.model import Call, Silence

from jupyter_hosted_chat.store.database import Database
from jupyter_hosted_chat.tools.notebook import relay as notebook_relay

LINK = {"path": "a.ipynb", "tab": "sender"}
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="


@pytest.fixture
def next_call(server, user):
    """Waits for the id of a call that has not been announced before."""
    url, seen = f"ws{server.url[4:]}hosted-chat/socket", set()
    header = {"Authorization": f"token {user.token}"}

    def wait():
        while True:
            notice = json.loads(socket.recv())
            if notice.get("what") == "notebook-call" and notice["id"] not in seen:
                seen.add(notice["id"])
                return f"notebook/calls/{notice['id']}"

    with closing(websocket.create_connection(url, header=header, timeout=60, http_no_proxy=["127.0.0.1"])) as socket:
        socket.send(json.dumps({"type": "ping"}))
        socket.recv()
        yield wait


@pytest.fixture
def hurried(server, user, chat, model, monkeypatch):
    """Relays a call of a running turn, by a clock that gains five seconds at each look. `attend` gets the notices."""
    monkeypatch.setattr(notebook_relay, "monotonic", count(step=5).__next__)
    model.will([Silence()])
    scope = SimpleNamespace(owner=user.token, turn_id=chat.send("Run"))

    def send(attend):
        relay = notebook_relay.NotebookRelay(database, lambda owner, what, id: attend(f"notebook/calls/{id}"))
        return asyncio.run(relay.send(scope, {"tool": "run_cell", "arguments": {}, **LINK}, Permitted()))[0]

    with closing(Database(server.state_dir)) as database:
        yield send
    user.post(f"turns/{scope.turn_id}/stop")


def claim(user, call, tab, shown=("a.ipynb",), busy=()):
    return user.post(f"{call}/claim", tab=tab, shown=list(shown), busy=list(busy))["call"]


def test_the_tools_come_only_with_a_notebook_and_are_small(chat, model):
    chat.ask("Plain")
    chat.ask("With a notebook", notebook=LINK)
    plain, linked = model.requests
    definitions = [tool for tool in linked.body["tools"] if "read_result" not in tool["function"]["name"]]
    assert (plain.tools, len(definitions)) == ({}, 7)
    assert len(json.dumps(definitions)) < 2300


def test_a_write_waits_for_approval_and_goes_to_the_senders_tab(server, user, model, next_call):
    chat = user.chat(user.profile(model, takes_images=True))
    model.will(Call("insert_cell", "call-1", source="plot()", run=True, other=1), "Done")
    turn = chat.send("Plot", notebook=LINK)
    assert user.wait_for(turn, "approval")["tool"] == "notebook/insert_cell"
    user.post(f"turns/{turn}/approvals", call_id="call-1", approve=True)
    call = next_call()
    assert claim(server.user(), call, "sender") is None
    assert claim(user, call, "sender", shown=["b.ipynb"]) is None
    assert claim(user, call, "sender")["arguments"] == {"source": "plot()", "run": True}
    assert claim(user, call, "another") is None
    result = {"outcome": "ok", "text": "Plotted", "images": [{"media_type": "image/png", "data": PIXEL}]}
    assert user.refused("POST", f"{call}/result", {"tab": "another", **result})[0] == 404
    user.post(f"{call}/result", tab="sender", **result)
    user.wait_for(turn, "done")
    assert model.requests[1].results[0].startswith("Plotted")
    assert PIXEL in model.requests[1].text
    assert claim(user, call, "sender") is None


def test_of_many_tabs_exactly_one_gets_the_call_when_the_sender_is_gone(chat, user, model, next_call):
    model.will(Call("list_cells"), "Done")
    turn = chat.send("List", notebook=LINK)
    call, tabs = next_call(), [f"tab-{number}" for number in range(6)]
    with ThreadPoolExecutor(len(tabs)) as pool:
        [winner] = until(
            lambda: [tab for tab, got in zip(tabs, pool.map(lambda t: claim(user, call, t), tabs), strict=True) if got]
        )
    user.post(f"{call}/result", tab=winner, outcome="ok", text="No cells")
    user.wait_for(turn, "done")
    assert chat.outcomes() == ["ok"]


def test_with_no_tab_nothing_runs_and_a_late_tab_gets_nothing(user, hurried):
    calls = []
    result = hurried(calls.append)
    assert result.outcome == "not_run"
    assert "a.ipynb is not open" in result.text
    assert claim(user, calls[0], "sender") is None


def test_a_tab_that_takes_a_call_and_vanishes_leaves_its_outcome_unknown(user, hurried):
    taken = []
    assert hurried(lambda call: taken or taken.append(claim(user, call, "sender"))).outcome == "unknown"
    assert taken[0]["tool"] == "run_cell"


def test_a_tab_that_renews_its_claim_may_take_its_time(user, hurried):
    notices = count()

    def attend(call):
        assert claim(user, call, "sender")
        if next(notices) == 6:
            user.post(f"{call}/result", tab="sender", outcome="ok", text="At last")

    assert hurried(attend).text == "At last"


def test_stop_withdraws_a_waiting_call(chat, user, model, next_call):
    model.will(Call("list_cells"))
    turn = chat.send("List", notebook=LINK)
    call = next_call()
    user.post(f"turns/{turn}/stop")
    user.wait_for(turn, "done")
    assert claim(user, call, "sender") is None


def test_what_cannot_work_is_refused_at_once_with_no_approval(chat, model):
    busy = [Call("run_cell", cell="a.b"), Call("insert_cell", source="1", run=True), Call("list_variables")]
    model.will([*busy, Call("edit_cell", cell="a.b"), Call("insert_cell", source="1", type="sql")], "Sorry")
    assert chat.ask("Run", notebook={"path": "a.ipynb", "kernel_busy": True}).of("approval") == []
    assert chat.outcomes() == ["not_run"] * 5
    results = model.requests[1].results
    assert ["busy with the %%chat" in result for result in results] == [True, True, True, False, False]
    assert "`source`" in results[3]
    assert "code or markdown" in results[4]


def test_each_person_has_their_own_conversation_for_a_notebook(server, user, chat):
    stranger, link = server.user(), {"path": "shared.ipynb", "conversation_id": chat.id}
    user.put("notebook", **link)
    assert stranger.refused("PUT", "notebook", link)[0] == 404
    seen = [each.http.get("notebook?path=shared.ipynb").json()["conversation_id"] for each in (user, stranger)]
    assert seen == [chat.id, None]


@pytest.mark.parametrize("switch", [{"disabled_servers": ["notebook"]}, {"tool_approval": "ask"}])
def test_no_tab_gets_a_call_whose_rules_changed_while_it_was_on_offer(user, model, next_call, switch):
    chat = user.chat(user.profile(model), tool_approval="auto")
    model.will(Call("run_cell", cell="a"), "Done")
    turn = chat.send("Run", notebook=LINK)
    call = next_call()
    user.patch(chat.path, **switch)
    assert claim(user, call, "sender") is None
    user.wait_for(turn, "done")
    [result] = chat.parts("tool_result")
    assert (result["outcome"], result["changes"]) == ("not_run", False) and "notebook/run_cell" in result["text"]
