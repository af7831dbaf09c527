"""Under a real JupyterHub: people on their own servers, and on a shared one."""

import sys
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import expect
from support.browser import Lab
from support.hub import PASSWORD, Hub
from support.jupyter import Chat, until
from support.kernel import Kernel
from support.mcp_lsm import lsm_executable
from support.model import Call, Gate, Model
from support.notebook import Notebook
from support.outside import Outsider

PEEK = "get_ipython().kernel.get_parent('shell')['metadata']['hosted_chat']['pass']"


@pytest.fixture(scope="module")
def team_model():
    with Model() as model:
        yield model


@pytest.fixture
def model(team_model):
    team_model.reset()
    team_model.when("Write a title", "A title")
    return team_model


@pytest.fixture(scope="module")
def hub(tmp_path_factory, team_model):
    hub = Hub(
        tmp_path_factory.mktemp("hub"),
        profiles={"team": {"base_url": team_model.url, "model": "scripted"}},
        mcp_servers={"lsm": {"managed": True}},
        lsm_executable=lsm_executable(),
    ).start()
    yield hub
    hub.kill()


@pytest.fixture(scope="module")
def shared(hub):
    return hub.server("ada")


@pytest.fixture(scope="module")
def guest(browser, hub, shared):
    """Bo's browser on Ada's server. It has no token, so the Hub's rules for cookies apply."""
    Notebook.write(shared, "ours.ipynb", "")
    lab = Lab(browser, shared, shared.user("bo"), "lab/tree/ours.ipynb", viewport={"width": 1500, "height": 900})
    hub.log_in(lab.page, "bo")
    lab.page.goto(lab.url)
    lab.page.get_by_role("button", name="Authorize").click()
    lab.page.wait_for_url(f"{shared.url}lab**")
    lab.ready()
    yield lab
    lab.close()


def test_own_servers_keep_to_themselves(hub, shared, model):
    own = hub.server("bo")
    chat = own.user("bo").chat("team", disabled_servers=["lsm"])
    assert chat.ask("At home").text == "ok"
    assert own.user("ada").refused("GET", chat.path)[0] == 403
    assert shared.user("bo").refused("GET", chat.path)[0] == 404
    assert shared.user("cy").refused("GET", "conversations")[0] == 403


def test_the_sidebar_shows_a_guest_their_own_chats(guest, shared, model):
    ada = shared.user("ada")
    ada.chat("team", title="Only for Ada")
    ada.put("memory", text="- Ada keeps bees")
    model.will("Hello, Bo")
    guest.new_chat()
    expect(guest.ask("From the sidebar")).to_contain_text("Hello, Bo")
    assert "bees" not in model.requests[0].text
    assert (len(guest.user.ids(q="sidebar")), ada.ids(q="sidebar"), guest.user.ids(q="Ada")) == (1, [], [])


def test_an_outside_agent_comes_through_the_hub_with_its_users_token(hub, shared):
    agent, viewer = Outsider(shared, hub.token("bo")), Outsider(shared, hub.token("viewer"))
    agent.call("open_notebook", path="outside.ipynb", create=True)
    agent.call("insert_cell", path="outside.ipynb", source="# From outside", type="markdown")
    assert "From outside" in viewer.call("list_cells", path="outside.ipynb")
    assert "right to run code" in viewer.call("run_code", path="outside.ipynb", code="1", fails=True)
    for headers in ({}, {"Authorization": f"Bearer {hub.token('cy')}"}):
        for method in ("GET", "POST"):
            assert httpx.request(method, agent.url, json={}, headers=headers, trust_env=False).status_code == 403


def test_the_hubs_cookie_alone_forges_no_request(guest, shared):
    url, body = f"{shared.url}hosted-chat/api/conversations", {"profile_id": "team"}
    cookies = {cookie["name"]: cookie["value"] for cookie in guest.context.cookies(url)}
    with httpx.Client(cookies=cookies, trust_env=False) as client:
        assert client.post(url, json=body).status_code == 403
        assert client.get(url, headers={"Sec-Fetch-Mode": "cors"}).status_code == 403
        assert client.post(url, json=body, headers={"X-XSRFToken": cookies["_xsrf"]}).status_code == 201


def test_images_show_under_the_hubs_xsrf_rules(guest, model):
    chat = guest.user.chat("team")
    image = {
        "name": "dot.gif",
        "media_type": "image/gif",
        "data": "R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==",
    }
    chat.ask("Look", images=[image])
    guest.show(chat.id)
    expect(guest.questions.locator("img")).to_have_js_property("naturalWidth", 1)


def test_a_guests_cells_and_widgets_are_theirs(guest, shared, model):
    guest.command("docmanager:open", path="ours.ipynb")
    notebook = Notebook(guest.page)
    widget = "from jupyter_hosted_chat import ChatWidget\nwidget = ChatWidget()\nwidget.ask('From a widget')\nwidget"
    notebook.fill("%load_ext jupyter_hosted_chat", "%%chat\nFrom a cell", widget)
    model.will("To the cell", "To the widget")
    for index in range(3):
        notebook.run(index)
    expect(notebook.output(1)).to_contain_text("To the cell")
    expect(notebook.output(2)).to_contain_text("To the widget")
    for words in ("a cell", "a widget"):
        assert (len(guest.user.ids(q=words)), shared.user("ada").ids(q=words)) == (1, [])


def test_two_people_in_one_kernel_each_have_their_conversation(hub, shared, model):
    ada, bo = (Kernel(shared, "one-kernel.ipynb", token=hub.token(name)) for name in ("ada", "bo"))
    assert ada.path == bo.path
    ada.run("%load_ext jupyter_hosted_chat")
    for kernel, text in ((ada, "Apples"), (bo, "Bananas"), (ada, "Apricots")):
        kernel.run(f"%%chat\n{text}")
    for name, said in (("ada", ["Apples", "ok", "Apricots", "ok"]), ("bo", ["Bananas", "ok"])):
        (found,) = shared.user(name).ids(q=said[0])
        assert Chat(shared.user(name), found).texts() == said

    secret = bo.run(PEEK).value
    with httpx.Client(base_url=shared.url, headers={"Authorization": f"HostedChat {secret}"}, trust_env=False) as http:
        assert http.get("hosted-chat/api/conversations").status_code == 200
        assert http.get("api/contents").status_code == 403
        ada.socket.close()
        bo.close()
        assert "Run the cell again" in http.get("hosted-chat/api/conversations").json()["message"]
    assert secret not in hub.log.read_text()


@pytest.mark.parametrize(("name", "by_tool"), [("bo", "a Jupyter token of your own"), ("ada", "Only of ada")])
def test_a_program_is_the_persons_whose_cell_or_tool_started_it(hub, shared, model, name, by_tool):
    (shared.root / "label.py").write_text("from jupyter_hosted_chat import Client\nprint(Client().conversations())")
    user, kernel = shared.user(name), Kernel(shared, f"{name}.ipynb", token=hub.token(name))
    chat = user.chat("team", title=f"Only of {name}", tool_approval="auto")
    assert f"Only of {name}" in str(kernel.run("!python label.py").of("stream"))
    kernel.close()
    until(lambda: user.get("mcp-servers")["items"][0]["status"] == "ready", 120)
    model.will(Call("run_shell", command=f"{sys.executable} label.py"))
    chat.ask("Run it")
    assert by_tool in chat.parts("tool_result")[0]["text"]


def test_the_workspace_and_tools_need_the_right_to_execute(guest, shared, model):
    (shared.root / "made-just-now.txt").write_text("new")
    guest.command("hosted-chat:open-workspace")
    app = guest.page.frame_locator("#jp-main-dock-panel .hc-app iframe").frame_locator("iframe")
    expect(app.locator("[data-role=connection-label]")).to_have_text("Live", timeout=120_000)
    app.locator("[data-tab=terminal]").click()
    app.locator("[data-action=terminal-new]").click()
    app.get_by_role("button", name="Continue").click()
    expect(app.get_by_text("Attached to").first).to_be_visible()
    app.locator("[data-role=terminal-host]").click()
    guest.page.keyboard.type("ls\n")
    expect(app.locator("[data-role=terminal-host]")).to_contain_text("made-just-now.txt")
    guest.page.keyboard.type("exit\n")

    viewer = shared.user("viewer")
    assert viewer.refused("POST", "workspace")[0] == 403
    model.will(Call("run_shell", command="touch by-the-viewer"))
    viewer.chat("team", tool_approval="auto").ask("Run it")
    assert not (shared.root / "by-the-viewer").exists()


def test_the_log_that_all_once_shared_is_the_owners_though_a_guest_came_first(hub, shared):
    def audit(name):
        return str(shared.user(name).post("mcp-servers/lsm/calls", name="audit_tail")["result"])

    log = hub.folder / "ada/.local/share/jupyter/hosted_chat/lsm/1/audit.jsonl"
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("a") as file:
        file.write('{"ts": 1, "event": "run_shell", "command": "from-the-last-release"}\n')
    for name in ("bo", "ada"):
        until(lambda name=name: shared.user(name).get("mcp-servers")["items"][0]["status"] == "ready", 120)
        assert ("from-the-last-release" in audit(name)) == (name == "ada")


def test_a_share_link_opens_without_a_login_to_the_hub(browser, hub, shared, model):
    chat = shared.user("bo").chat("team")
    chat.ask("Worth sharing")
    share = chat.user.post(f"{chat.path}/shares")
    with closing(browser.new_context(base_url=hub.url)) as outside:
        page = outside.new_page()
        page.goto(share["path"])
        assert page.url.startswith(shared.url)
        expect(page.locator("body")).to_contain_text("Worth sharing")
        chat.user.delete(f"shares/{share['id']}")
        assert page.reload().status == 404


def test_a_link_that_needs_a_login_leads_through_the_hubs(browser, hub, model):
    chat = hub.server("bo").user("bo").chat("team", disabled_servers=["lsm"])
    chat.ask("For members")
    share = chat.user.post(f"{chat.path}/shares")
    for name, admitted in (("bo", True), ("cy", False)):
        with closing(browser.new_context(base_url=hub.url)) as outside:
            page = outside.new_page()
            page.goto(share["path"])
            page.get_by_label("Username").fill(name)
            page.get_by_label("Password").fill(PASSWORD)
            page.get_by_label("Password").press("Enter")
            expect(page.locator("body")).to_contain_text("For members" if admitted else "403")


def test_a_reply_arrives_whole_through_a_proxy_that_drops_idle_connections(hub, guest, model, monkeypatch):
    guest.new_chat()
    model.will(["Before", gate := Gate(), " and after"])
    expect(reply := guest.send("Take your time")).to_contain_text("Before")
    monkeypatch.setattr(hub.front, "idle", 1)
    until(lambda: sum("hosted-chat/socket" in request for request in hub.front.dropped) >= 2)
    gate.open()
    expect(reply).to_have_attribute("data-status", "completed")
    expect(reply).to_contain_text("Before and after")
    assert len(model.requests) == 1
