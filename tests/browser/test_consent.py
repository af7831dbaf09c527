"""A prompt takes no click or key that began before it could be read. Tests move the page's clock."""

import pytest
from playwright.sync_api import expect
from support.browser import own_lab
from support.jupyter import Jupyter
from support.mcp_scripted import ScriptedMcp, listed
from support.model import Call

READ_MS = 1000


@pytest.fixture(scope="module")
def tooled(browser, tmp_path_factory):
    with ScriptedMcp(listed("write", "row")) as mcp:
        server = Jupyter(tmp_path_factory.mktemp("consent"), mcp_servers={"db": mcp.entry})
        with own_lab(browser, server, has_touch=True) as lab:
            lab.page.clock.install()
            lab.mcp, lab.answers = mcp, []
            lab.page.on("request", lambda one: one.url.endswith("/approvals") and lab.answers.append(one))
            yield lab.start()


@pytest.fixture
def lab(tooled, model):
    """It shows the card of the first of two calls."""
    lab = tooled
    lab.answers.clear()
    lab.chat = lab.user.chat(lab.user.profile(model), title="Rows")
    lab.show(lab.chat.id)
    model.will([Call("write", row="first"), Call("write", row="second")], "Done")
    lab.send("Add two rows")
    lab.card, lab.allow = lab.panel.get_by_role("group", name="Approval needed"), lab.button("Allow once")
    expect(lab.allow).to_be_enabled()
    lab.page.clock.pause_at(lab.page.evaluate("Date.now()") / 1000 + 5)
    yield lab
    lab.page.clock.resume()


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def second_card(lab):
    lab.page.mouse.click(*middle(lab.allow))
    expect(lab.card).to_contain_text("second")
    expect(lab.allow).to_be_disabled()


def still_takes_an_answer(lab, answers=1):
    """Had anything before counted, this would be one answer too many, or find no card."""
    lab.page.clock.resume()
    lab.button("Deny").click()
    expect(lab.card).not_to_contain_text("first") if answers == 0 else expect(lab.card).to_have_count(0)
    assert [one.post_data_json["approve"] for one in lab.answers] == [True] * answers + [False]


@pytest.mark.parametrize("device", ["mouse", "touchscreen"])
def test_clicks_that_go_on_never_reach_the_next_card(lab, device):
    second_card(lab)
    for _ in range(5):
        lab.page.clock.run_for(300)
        (lab.page.mouse.click if device == "mouse" else lab.page.touchscreen.tap)(*middle(lab.allow))
    still_takes_an_answer(lab)


def test_a_press_that_began_early_does_not_count_when_it_ends(lab):
    second_card(lab)
    lab.page.mouse.move(*middle(lab.allow))
    lab.page.mouse.down()
    lab.page.clock.run_for(READ_MS)
    expect(lab.allow).to_be_enabled()
    lab.page.mouse.up()
    still_takes_an_answer(lab)


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_nor_does_a_key_that_is_held(lab, key):
    second_card(lab)
    lab.allow.focus()
    for _ in range(3):
        lab.page.keyboard.down(key)
        lab.page.clock.run_for(READ_MS)
    lab.page.keyboard.up(key)
    still_takes_an_answer(lab)


def test_a_card_that_was_hidden_has_to_be_seen_anew(lab):
    lab.page.clock.resume()
    lab.page.evaluate("jupyterapp.shell.collapseRight()")
    expect(lab.panel.locator(".hc-consent")).to_have_attribute("data-stage", "unseen")
    lab.page.clock.pause_at(lab.page.evaluate("Date.now()") / 1000 + 5)
    lab.page.evaluate("jupyterapp.shell.expandRight()")
    lab.page.clock.run_for(100)
    expect(lab.allow).to_be_disabled()
    lab.page.mouse.click(*middle(lab.allow))
    still_takes_an_answer(lab, answers=0)


def test_a_program_that_clicks_a_card_out_of_view_just_waits(lab, model):
    lab.page.clock.resume()
    lab.page.add_style_tag(content=".hc-reply[aria-busy=true] { padding-top: 2000px }")
    scroller = lab.panel.get_by_role("region", name="Messages")
    scroller.hover()
    lab.page.mouse.wheel(0, -5000)
    expect(lab.panel.locator(".hc-consent")).to_have_attribute("data-stage", "unseen")
    lab.allow.click()
    expect(lab.card).to_contain_text("second")
    still_takes_an_answer(lab)
