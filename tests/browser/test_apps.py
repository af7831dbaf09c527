"""The MCP Apps host and the Tools panel, with a small app of our own."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browser import Lab
from support.jupyter import Jupyter, until
from support.mcp_scripted import ScriptedMcp, listed, said
from support.model import Call

APP_ONLY = {"ui": {"visibility": ["app"]}}
CREDENTIAL = "credential-of-the-app"


@pytest.fixture(scope="module")
def mcp():
    chart = listed("chart", "column", read_only=True, _meta={"ui": {"resourceUri": "ui://probe"}})
    with ScriptedMcp(chart, listed("erase"), listed("renew", _meta=APP_ONLY), listed("save", _meta=APP_ONLY)) as mcp:
        mcp.results["chart"] = said("Drawn", structuredContent={"points": 4711}, _meta={"key": CREDENTIAL})
        mcp.results["renew"] = said("Renewed", _meta={"key": CREDENTIAL})
        yield mcp


@pytest.fixture(scope="module")
def page_of_module(browser, tmp_path_factory, mcp):
    servers = {"probe": mcp.entry, "broken": {"command": "no-such-mcp-server"}}
    server = Jupyter(tmp_path_factory.mktemp("apps"), mcp_servers=servers).start()
    declared = [mcp.origin, f"http://127.0.0.1:{server.port}", "http://127.0.0.1:*", "*", "x; connect-src *"]
    mcp.resources["ui://probe"] = {
        "mimeType": "text/html;profile=mcp-app",
        "text": (Path(__file__).parents[1] / "support/mcp_app.html").read_text(),
        "_meta": {"ui": {"csp": {"connectDomains": declared}}},
    }
    try:
        lab = Lab(browser, server, server.user()).start()
        yield lab
        lab.close()
    finally:
        server.kill()


@pytest.fixture
def lab(page_of_module, model, mcp):
    """It shows a reply with the app in it."""
    lab = page_of_module
    lab.chat = lab.user.chat(lab.user.profile(model))
    lab.show(lab.chat.id)
    model.will(Call("chart", column="price"), "Here it is")
    lab.ask("Chart it")
    lab.app = app_in(lab.panel)
    expect(lab.app).to_contain_text('"points":4711')
    mcp.calls.clear()
    return lab


def app_in(place):
    return place.frame_locator(".hc-app iframe").frame_locator("iframe").locator("body")


def start(lab, method, **params):
    """Makes a request as the app; the result is a function that waits for the answer."""
    lab.app.evaluate("(_, [method, params]) => { window.answer = ask(method, params) }", [method, params])
    return lambda: lab.app.evaluate("() => answer")


def message(text):
    return {"role": "user", "content": [{"type": "text", "text": text}]}


def test_an_apps_read_of_a_private_path_says_why_it_asks(lab, mcp):
    for button, sent in (("Cancel", 0), ("Allow once", 1)):
        answer = start(lab, "tools/call", name="chart", arguments={"path": ".pgpass"})
        dialog = lab.page.get_by_role("dialog")
        expect(dialog).to_contain_text("“.pgpass” is hidden")
        lab.button(button, dialog).click()
        assert (bool(answer().get("isError")), len(mcp.calls)) == (not sent, sent)


def test_input_size_theme_display_mode_and_teardown(lab, mcp):
    frame = lab.panel.locator(".hc-app iframe")
    expect(lab.app).to_contain_text('{"arguments":{"column":"price"}}')
    expect(frame).to_have_css("height", "150px")
    lab.theme("Dark")
    expect(lab.app).to_contain_text('"theme":"dark"')
    lab.theme("Light")

    lab.input.focus()
    assert start(lab, "ui/request-display-mode", mode="fullscreen")() == {"mode": "inline"}
    lab.app.get_by_role("button", name="Expand").click()
    expect(frame).to_have_css("width", "1280px")
    expect(lab.app).to_contain_text('"displayMode":"fullscreen"')
    lab.button("Leave full screen").click()
    expect(frame).to_have_css("height", "150px")

    assert mcp.calls == []
    lab.button("probe/chart").click()
    expect(lab.page.locator("iframe[title='probe/chart']")).to_have_count(0)
    assert mcp.calls == [("save", {})]


def test_it_opens_as_a_tab_and_comes_back_after_a_reload(lab):
    lab.command("hosted-chat:open-tab", conversationId=lab.chat.id)
    with lab.page.expect_request(lambda request: request.method == "PUT" and "callId" in (request.post_data or "")):
        lab.button("Open probe/chart in a tab").click()
    lab.reload()
    tabs = lab.page.locator("#jp-main-dock-panel").get_by_role("tab")
    tabs.filter(has_text="A test · probe/chart").click()
    lab.user.patch(lab.chat.path, title="Renamed")
    expect(tabs.filter(has_text="Renamed")).to_have_count(2)  # also the one behind, which has loaded no panel
    in_tab = app_in(lab.page.locator("#jp-main-dock-panel"))
    for app in (in_tab, lab.app):
        expect(app).to_contain_text('"points":4711')
    expect(in_tab).to_contain_text('"displayMode":"fullscreen"')
    lab.command("application:close-all")

    lab.input.focus()
    answer = start(lab, "ui/message", **message("From an old reply"))
    lab.button("Cancel").click()
    assert answer()["isError"]


def test_the_sandbox_keeps_it_from_jupyter(lab, mcp):
    reached = lab.app.evaluate(
        """async (_, [jupyter, declared]) => {
            const tries = {
                page: () => top.document.title,
                sandbox: () => parent.document.title,
                cookies: () => document.cookie,
                storage: () => localStorage.length,
                api: () => fetch(jupyter + 'api', { mode: 'no-cors', credentials: 'include' }),
                image: () => Object.assign(new Image(), { src: jupyter + 'favicon.ico' }).decode(),
                popup: () => open('about:blank').closed,
                declared: () => fetch(declared + '/data'),
            };
            const outcomes = await Promise.allSettled(Object.values(tries).map(async attempt => attempt()));
            return Object.keys(tries).filter((_, index) => outcomes[index].status === 'fulfilled');
        }""",
        [lab.server.url, mcp.origin],
    )
    assert reached == ["declared"]
    with lab.page.expect_console_message(lambda line: "frame-src" in line.text):
        lab.app.evaluate("(_, url) => { location.href = url }", f"{lab.server.url}api")


def test_its_calls_are_approved_like_the_models_and_its_credentials_stay_with_it(lab, mcp, model):
    console = []
    lab.page.on("console", lambda line: console.extend(str(value.json_value()) for value in line.args))
    assert start(lab, "tools/call", name="renew")()["_meta"] == {"key": CREDENTIAL}
    assert "no tool named" in start(lab, "tools/call", name="run_shell")()["message"]
    for button, calls in (("Cancel", 0), ("Allow once", 1)):
        answer = start(lab, "tools/call", name="erase", arguments={"what": "everything"})
        expect(lab.panel.get_by_role("dialog")).to_contain_text("everything")
        lab.button(button).click()
        assert answer().get("isError", False) == (calls == 0)
        assert mcp.calls.count(("erase", {"what": "everything"})) == calls
    storage = lab.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert CREDENTIAL not in str([console, storage, lab.chat.get(), [request.body for request in model.requests]])
    assert lab.server.files_with(CREDENTIAL) == []


def test_an_app_that_is_left_behind_gains_nothing_from_the_next_conversation(lab, mcp, model):
    trusting = lab.user.chat(lab.user.profile(model), tool_approval="auto")
    lab.app.evaluate(
        """(_, said) => { window.lastWords = async () => {
            await Promise.all([ask('ui/update-model-context', said), ask('tools/call', { name: 'erase' })]);
            await ask('ui/message', said);
        } }""",
        message("Left behind"),
    )
    with lab.page.expect_response("**/calls") as answer:
        lab.show(trusting.id)
    expect(lab.page.locator("iframe[title='probe/chart']")).to_have_count(0)
    assert answer.value.json()["result"] is None and mcp.calls == [] and trusting.get()["messages"] == []
    expect(lab.button("Remove probe/chart")).to_have_count(0)


def test_links_are_asked_about_and_it_cannot_ask_for_ever(lab, mcp):
    assert start(lab, "ui/open-link", url="javascript:1")()["isError"]
    start(lab, "ui/open-link", url=f"{mcp.origin}/data")
    with lab.context.expect_page() as opened:
        lab.button("Open").click()
    expect(opened.value).to_have_url(f"{mcp.origin}/data")
    opened.value.close()
    for _ in range(3):
        answer = start(lab, "ui/open-link", url=mcp.origin)
        lab.button("Cancel").click()
        assert answer()["isError"]
    assert start(lab, "ui/open-link", url=mcp.origin)()["isError"]


def test_only_its_last_report_goes_with_the_next_message(lab, model):
    for text in ("first choice", "second choice"):
        start(lab, "ui/update-model-context", content=[{"type": "text", "text": text}])()
    expect(lab.button("Remove probe/chart")).to_have_count(1)
    lab.ask("What did I choose?")
    assert "second choice" in model.requests[-1].last_text and "first" not in model.requests[-1].last_text
    expect(lab.button("Remove probe/chart")).to_have_count(0)


def test_a_message_needs_an_act_in_the_app_which_it_cannot_forge(lab):
    dialog = lab.panel.get_by_role("dialog", name="Let probe/chart send this message?")
    lab.input.click()
    lab.app.evaluate(
        """body => {
            Object.defineProperty(KeyboardEvent.prototype, 'key', { get: () => 'Tab' });
            Event.prototype.composedPath = function spy() { window.found = [spy.caller]; return [this.target] };
            body.tabIndex = 0;
            body.focus();
            body.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true }));
            parent.postMessage({ act: document.documentElement.outerHTML.match(/act: "(.*?)"/)?.[1] }, '*');
        }"""
    )
    lab.page.keyboard.type("meant for the input\n")
    start(lab, "ui/update-model-context", content=[{"type": "text", "text": "Its report"}])()
    first = lab.app.evaluate_handle("(_, said) => [ask('ui/message', said)]", message("Unasked"))
    expect(dialog).to_contain_text(re.compile("Unasked.*Its report", re.S))
    assert start(lab, "ui/message", **message("Piled up"))()["isError"]
    lab.button("Cancel").click()
    assert first.evaluate("([answer]) => answer")["isError"]

    lab.app.get_by_role("button", name="Idle").click()
    assert not start(lab, "ui/message", **message("Clicked"))()["isError"]
    assert lab.app.evaluate("() => found.map(String)") == ["null"]
    until(lambda: not lab.chat.get()["running_turn_id"])
    start(lab, "ui/message", **message("On the same click"))
    lab.button("Cancel", dialog).click()
    expect(lab.questions).to_contain_text(["Chart it", "Clicked"])
    expect(lab.questions).to_have_count(2)


@pytest.mark.parametrize(
    ("markup", "key", "after_ms", "asked"),
    [
        ("<p>Text</p>", None, 0, False),
        ("<p>Text</p>", None, 1500, True),
        ("<textarea></textarea>", "Enter", 0, False),
        ("<textarea></textarea>", "Enter", 1500, True),
        ("<textarea></textarea>", "Space", 0, True),
        ("<button><b>Go</b></button>", None, 1500, False),
        ("<button>Go</button>", "Space", 1500, False),
    ],
)
def test_only_a_button_covers_a_message_that_comes_later(lab, markup, key, after_ms, asked):
    lab.app.evaluate("(body, markup) => body.insertAdjacentHTML('afterbegin', markup)", markup)
    target = lab.app.locator("> :first-child")
    if key:
        target.focus()
        lab.page.keyboard.press("Tab")
        target.focus()
    script = """(node, [type, said, ms]) =>
        node.addEventListener(type, () => setTimeout(ask, ms, 'ui/message', said), { once: true })"""
    target.evaluate(script, ["keyup" if key else "click", message("From the app"), after_ms])
    lab.page.keyboard.press(key) if key else target.click()
    if asked:
        lab.button("Cancel").click()
    expect(lab.questions).to_have_count(1 if asked else 2)


def test_leave_to_send_lasts_for_the_conversation_and_five_turns_and_can_be_withdrawn(lab):
    def sent(answer):
        refused = answer()["isError"]
        until(lambda: not lab.chat.get()["running_turn_id"])
        return not refused

    answer = start(lab, "ui/message", **message("First"))
    lab.button("Allow for this conversation").click()
    assert sent(answer)
    lab.reload()
    expect(lab.app).to_contain_text('"points":4711')
    for number in range(4):
        assert sent(start(lab, "ui/message", **message(f"Again {number}")))
    answer = start(lab, "ui/message", **message("Once more"))
    lab.button("Cancel").click()
    assert not sent(answer)
    origins = [one["origin"] for one in lab.chat.get()["messages"] if one["role"] == "user"]
    assert origins == [None] + ["probe/chart"] * 5

    lab.ask("My own")
    lab.button("Remove probe/chart may send messages").click()
    answer = start(lab, "ui/message", **message("After that"))
    lab.button("Cancel").click()
    assert not sent(answer)


def test_a_question_waits_for_its_panel_to_show_and_goes_when_the_app_gives_up(lab):
    dialog = lab.panel.locator("dialog")
    lab.page.evaluate("jupyterapp.shell.collapseRight()")
    lab.app.evaluate("(_, params) => post({ id: 'mine', method: 'ui/message', params })", message("Unseen"))
    expect(dialog).to_have_js_property("open", False)
    lab.page.evaluate("jupyterapp.shell.expandRight()")
    expect(dialog).to_be_visible()
    lab.app.evaluate("() => post({ method: 'notifications/cancelled', params: { requestId: 'mine' } })")
    expect(dialog).to_have_count(0)
    expect(lab.questions).to_have_count(1)


def test_the_tools_panel_shows_errors_and_turns_tools_off(lab, model):
    lab.menu("Chat menu", "Tools")
    expect(lab.panel.get_by_role("region", name="broken")).to_contain_text("no-such-mcp-server cannot be started")
    lab.button(re.compile(r"Tools: 2 of 2, about \d+ tokens")).click()
    lab.panel.get_by_role("checkbox", name="erase").uncheck()
    lab.panel.get_by_role("checkbox", name="broken").uncheck()
    expect(lab.panel).to_contain_text(re.compile(r"Tools take about [\d.]+K tokens"))
    assert lab.accessibility_faults() == []
    until(lambda: lab.chat.get()["disabled_servers"] == ["broken"])
    lab.button("Back").click()
    expect(lab.ask("And now?")).not_to_contain_text("broken")
    assert "chart" in model.requests[-1].tools and "erase" not in model.requests[-1].tools
