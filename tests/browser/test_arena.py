"""Two models side by side."""

import re

import pytest
from playwright.sync_api import expect
from support.jupyter import until
from support.model import Call, Finish, Gate, Model, Refuse, Think, Tokens


@pytest.fixture
def rival(lab):
    with Model() as scripted:
        lab.user.profile(scripted, name="Rival", model="rival")
        yield scripted
    lab.command("application:close-all")


def ask(arena, text):
    arena.get_by_label("Question for both").fill(text)
    arena.get_by_label("Question for both").press("Enter")


def test_replies_stream_side_by_side_and_the_vote_picks_the_branch(lab, model, rival):
    model.will(["Use the ", first := Gate(), "mean."])
    rival.will([Think("Skew"), "Use a ", second := Gate(), "**median**."])
    lab.menu("Chat menu", "Compare two models")
    arena = lab.page.locator(".hc-arena")
    left, right = arena.get_by_role("article", name="Scripted"), arena.get_by_role("article", name="Rival")
    ask(arena, "Which average?")
    expect(left).to_contain_text("Use the")
    expect(right).to_contain_text("Use a")
    assert left.bounding_box()["y"] == right.bounding_box()["y"]

    [conversation_id] = lab.user.ids()
    until(lambda: conversation_id in "".join(file.read_text() for file in lab.server.folder.rglob("*-workspace")))
    lab.reload()
    expect(right).to_contain_text("Use a")
    first.open()
    second.open()
    lab.button("B is better", arena).click()
    expect(right).to_have_attribute("data-goes-on", "true")
    expect(left).to_contain_text("Use the mean.")
    expect(right).to_contain_text("Use a median.")
    assert lab.accessibility_faults(".hc-arena") == []

    ask(arena, "Why?")
    expect(arena.locator("[data-status=completed]")).to_have_count(2)
    assert [said.text for said in model.requests[-1].messages][-2:] == ["Use a **median**.", "Why?"]
    lab.button("Tally", arena).click()
    expect(arena.get_by_role("row", name="rival").get_by_role("cell")).to_have_text(["rival", "1", "0", "0"])
    lab.button("Close", arena).click()
    lab.button("Open as a chat", arena).click()
    expect(lab.replies.first).to_contain_text("Use a median.")
    lab.menu("Chat menu", "Compare two models")
    expect(lab.page.get_by_label("Question for both")).to_be_focused()
    expect(arena).to_have_count(1)


def test_the_side_that_is_shown_goes_on_and_each_reply_has_its_own_figures(lab, model, rival):
    model.will(["From A", Tokens(11, 1), Finish("length")])
    rival.will(["From B", Tokens(22, 2)], "B again")
    lab.user.profile(model, name="Twin")
    lab.command("hosted-chat:arena")
    arena = lab.page.locator(".hc-arena")
    going_on, usage = arena.get_by_role("article").filter(has_text="Goes on"), lab.replies.last.locator(".hc-usage")
    for twin in ("Scripted", "Twin"):
        arena.get_by_label("Model B").select_option(label=f"{twin} · scripted")
        ask(arena, "Which?")
        expect(arena).to_contain_text("Both sides are the same model")
        expect(lab.button("Ask both", arena)).to_be_disabled()
    arena.get_by_label("Model B").select_option(label="Rival · rival")
    lab.button("Ask both", arena).click()
    expect(arena.get_by_role("article")).to_contain_text(["11 in", "22 in"])
    expect(arena).to_contain_text("goes on from reply B. In the chat, Scripted answers next.")
    expect(arena.get_by_role("heading")).to_have_text("A scripted title")

    lab.button("Open as a chat", arena).click()
    expect(usage).to_contain_text("rival · 22 in · 2 out")
    lab.button("Previous version").click()
    expect(usage).to_contain_text("scripted · 11 in · 1 out")
    for place in (lab.replies.last, going_on):
        expect(place).to_contain_text(re.compile("From A.*Cut short", re.S))

    lab.button("B is better", arena).click()
    expect(going_on).to_contain_text("From B")
    expect(arena).to_contain_text("In the chat, Rival answers next.")
    expect(lab.ask("And?")).to_contain_text("B again")
    assert [said.text for said in rival.requests[-1].messages] == ["Which?", "From B", "And?"]

    # A reply that two models wrote names both.
    lab.user.patch(
        f"profiles/{lab.profile_id}", fallback_profile_id=lab.user.profile(rival, name="Spare", model="spare")
    )
    model.will([Call("missing"), Tokens(100, 10)], Refuse(401))
    rival.will(["Taken over", Tokens(200, 20)])
    lab.menu("More actions", "Scripted", lab.replies.last)
    expect(usage).to_contain_text("scripted, spare · 300 in · 30 out")


def test_a_side_that_fails_or_is_stopped_loses_nothing_of_the_other(lab, model, rival):
    model.will(["Half", gate := Gate(), " and the rest"])
    rival.will(Refuse(401, "Bad key"))
    lab.command("hosted-chat:arena")
    arena = lab.page.locator(".hc-arena")
    ask(arena, "Hi")
    expect(arena).to_contain_text("Half")
    rival.request(0)
    lab.button("Stop", arena).click()
    expect(lab.button("A is better", arena)).to_be_enabled()
    gate.open()
    expect(lab.button("B is better", arena)).to_be_disabled()
    expect(arena.get_by_role("article", name="Scripted")).to_contain_text("Half")

    rival.will(Refuse(401, "Bad key"))
    ask(arena, "Again")
    expect(arena.get_by_role("article", name="Rival").nth(1).get_by_role("alert")).to_contain_text("key")


def test_with_one_profile_it_offers_to_add_another(lab):
    lab.command("hosted-chat:arena")
    expect(lab.page.locator(".hc-arena")).to_contain_text("needs two model profiles")
    lab.command("application:close-all")


def test_retry_of_a_failed_round_asks_both_again_in_the_arena_and_in_the_chat(lab, model, rival):
    model.will(Refuse(418, "A broke"), Refuse(418, "A broke again"), "From A")
    rival.will(Refuse(418), Refuse(418), "From B")
    lab.command("hosted-chat:arena")
    arena = lab.page.locator(".hc-arena")
    ask(arena, "Hi")
    lab.button("Retry", arena).click()
    expect(arena).to_contain_text("A broke again")
    lab.button("Open as a chat", arena).click()
    lab.button("Retry").click()
    expect(arena.get_by_role("article")).to_contain_text(["From A", "From B"])
    expect(arena.locator(".hc-arena-round")).to_have_count(1)
    expect(lab.button("Retry", lab.page)).to_have_count(0)
