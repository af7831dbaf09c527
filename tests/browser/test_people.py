"""One browser that several people use in turn."""

from playwright.sync_api import expect
from support.browser import own_lab
from support.jupyter import Jupyter, until


def test_a_draft_reaches_no_other_person_not_even_in_a_tab_that_stayed_open(open_lab, server, model):
    ada, bob = server.user(), server.user()
    for user in (ada, bob):
        user.profile(model)
    lab = open_lab(server, ada)
    lab.command("hosted-chat:open-tab", conversationId=ada.chat(ada.ids("profiles")[0], title="Title of Ada").id)
    expect(lab.page.get_by_role("tab", name="Title of Ada")).to_be_visible()
    lab.input.fill("Draft of Ada")
    layouts = server.folder / "config/lab/workspaces"
    until(lambda: any(ada.ids()[0] in file.read_text() for file in layouts.glob("*")))
    assert not any("Title of Ada" in file.read_text() for file in layouts.glob("*"))

    second = lab.context.new_page()
    second.goto(f"{lab.url}-2?token={bob.token}")
    expect(second.locator("#hosted-chat").get_by_role("textbox", name="Message", exact=True)).to_have_value("")
    expect(lab.panel).to_have_text("Another person has logged in since this page was opened. Reload it.Reload")
    second.close()
    expect(lab.start().input).to_have_value("Draft of Ada")

    lab.context.request.get(f"{server.url}lab?token={bob.token}")  # a login that no page tells of
    lab.input.press("Enter")
    expect(lab.panel).to_contain_text("Another person has logged in")
    assert (bob.ids(), model.requests) == ([], [])


def test_under_jupyters_token_a_draft_survives_a_new_login(browser, tmp_path, model):
    with own_lab(browser, Jupyter(tmp_path, named=False)) as lab:
        lab.user.profile(model)
        lab.start().input.fill("Half a thought")
        lab.context.clear_cookies()
        lab.start().command("hosted-chat:open")
        expect(lab.input).to_have_value("Half a thought")
