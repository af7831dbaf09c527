"""What the sidebar shows of a prompt that was cut, a cost that is guessed, and a profile that is gone."""

import re

from playwright.sync_api import expect
from support.model import Gate, Tokens

PROSE = "Quarterly revenue by region, with returns netted out. " * 400


def test_the_answer_to_a_cut_prompt_disappears_and_a_guessed_cost_is_marked(lab, model):
    lab.user.patch(f"profiles/{lab.profile_id}", prices={"input": 2, "output": 10})
    model.when("You condense", ["A summary", Tokens(1500, 10)])
    model.will("Noted", ["From a part", cut := Gate(), Tokens(2048, 3)])
    model.will(["Whole", again := Gate(), Tokens(1000, 10, cached=400)])
    lab.ask(PROSE)
    lab.send("In short?")
    expect(lab.panel).to_contain_text("From a part")
    cut.open()
    expect(lab.panel).to_contain_text("Whole")
    expect(lab.panel).not_to_contain_text("From a part")
    again.open()
    expect(lab.panel).to_contain_text("cuts prompts at 2,048 tokens")
    expect(lab.panel.locator(".hc-usage").last).to_contain_text("~$")
    expect(lab.panel.locator(".hc-usage").last).not_to_contain_text(re.compile(r"~\d"))
    lab.menu("Chat menu", "Usage")
    expect(lab.panel.get_by_role("table", name="Usage by model")).to_contain_text("~$")


def test_a_profile_that_is_gone_is_asked_for_and_not_replaced(lab, model):
    local = lab.user.profile(model, name="Local")
    lab.button("Model: Scripted").click()
    lab.page.get_by_role("menu").get_by_text("Local").click()
    lab.user.delete(f"profiles/{local}")
    expect(lab.button("Model: Choose a profile")).to_be_visible()
    lab.input.fill("Private")
    lab.input.press("Enter")
    expect(lab.panel).to_contain_text("Choose a model profile first")
    assert (model.requests, lab.user.ids()) == ([], [])


def test_the_arena_asks_for_a_side_whose_profile_is_gone(lab, model):
    rival = lab.user.profile(model, name="Rival", model="rival")
    lab.user.profile(model, name="Third", model="third")
    lab.menu("Chat menu", "Compare two models")
    arena = lab.page.locator(".hc-arena")
    arena.get_by_label("Question for both").fill("One")
    lab.button("Ask both", arena).click()
    expect(arena.locator("[data-status=completed]")).to_have_count(1)
    lab.user.delete(f"profiles/{rival}")
    arena.get_by_label("Question for both").fill("Private")
    expect(lab.button("Ask both", arena)).to_be_disabled()
    arena.get_by_label("Model B").select_option(label="Third · third")
    expect(lab.button("Ask both", arena)).to_be_enabled()
    lab.command("application:close-all")
