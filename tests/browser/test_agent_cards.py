"""What the chat shows of a turn while it works: notifications, approval cards, live output and finished calls."""

import re

import pytest
from playwright.sync_api import expect
from support.model import Call, Fail, Gate

HIDE = """hidden => {
  Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
  document.dispatchEvent(new Event('visibilitychange'));
}"""


@pytest.fixture(scope="module")
def standing_lab(notebook_lab):
    return notebook_lab


def notifications(lab):
    return lab.page.locator(".Toastify__toast")


def expect_news(lab, words):
    expect(notifications(lab)).to_have_text([re.compile(f"^{words}")])
    expect(lab.page).to_have_title(re.compile(f"^● {words.partition(':')[0]} · [^●]+$"))


def expect_no_news(lab):
    expect(notifications(lab)).to_have_count(0)
    expect(lab.page).to_have_title(re.compile("^[^●]+$"))


def test_a_turn_that_waits_or_ends_out_of_sight_is_announced_until_it_is_seen(lab, notebook, model):
    chat = lab.user.chat(lab.profile_id, title="<b>Sales</b>")
    lab.show(chat.id)
    lab.ask("Seen")
    model.will([asking := Gate(), Call("insert_cell", source="x = 1")], [ending := Gate(), "Done"])
    reply = lab.send("Add a cell")
    lab.command("application:toggle-right-area")
    asking.open()
    expect_news(lab, "Approval needed: <b>Sales</b>")
    lab.page.evaluate("document.title = 'Written by JupyterLab'")
    expect(lab.page).to_have_title("● Approval needed · Written by JupyterLab")
    lab.button("Open the chat", notifications(lab)).click()
    expect_no_news(lab)
    lab.button("Deny").click()

    lab.page.evaluate(HIDE, True)
    ending.open()
    expect_news(lab, "Reply finished")
    lab.page.evaluate(HIDE, False)
    expect(reply).to_contain_text("Done")
    expect_no_news(lab)

    model.will(["Half", failing := Gate(), Fail("No more")])
    lab.send("Fail")
    lab.new_chat()
    failing.open()
    expect_news(lab, "Reply failed")
    lab.command("apputils:display-notifications")
    lab.page.locator(".jp-Notification-Center").get_by_title("Dismiss notification").click()
    expect_no_news(lab)
