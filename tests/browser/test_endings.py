"""Replies that end badly, each with its words and its button; and what a reply took."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect
from support.jupyter import clock
from support.model import Drop, Fail, Finish, Gate, Refuse, Tokens


def test_a_question_without_a_reply_can_be_answered(lab, model):
    model.will(Refuse(401, "Bad key"), "First", "Second", "Third")
    lab.ask("Hi", ends="failed")
    lab.button("Retry").click()
    expect(lab.replies).to_have_attribute("data-status", "completed")
    lab.menu("More actions", "Delete…", lab.replies)
    lab.button("Delete").click()
    lab.button("Answer").dblclick()
    expect(lab.replies).to_contain_text(["Second"])
    expect(lab.button("Answer")).to_have_count(0)

    messages = [{"role": "user", "content": "Imported"}]
    lab.show(lab.user.post("conversations/import", messages=messages, profile_id=lab.profile_id)["id"])
    expect(lab.button("Answer")).to_be_visible()
    lab.user.profile(model, name="Spare", model="spare")
    lab.user.delete(f"profiles/{lab.profile_id}")
    lab.menu("Switch profile", "Spare")
    expect(lab.replies).to_contain_text(["Third"])
    assert (model.requests[-1].body["model"], model.requests[-1].last_text) == ("spare", "Imported")


def test_a_deleted_profile_is_spoken_of_until_another_is_chosen(lab, model):
    notice = lab.panel.locator(".hc-panel-notice")
    second, third = (lab.user.profile(model, name=name) for name in ("Second", "Third"))
    lab.show((chat := lab.user.chat(lab.profile_id)).id)
    choices = {
        lab.profile_id: lambda: lab.menu("Model: Choose a profile", "Second"),
        second: lambda: lab.user.patch(chat.path, profile_id=third),
    }
    for gone, choose in choices.items():
        lab.user.delete(f"profiles/{gone}")
        expect(lab.button("Model: Choose a profile")).to_be_visible()
        lab.input.fill("Hi")
        lab.input.press("Enter")
        expect(notice).to_contain_text("profile was deleted")
        choose()
        expect(notice).to_have_count(0)


def test_a_model_that_is_not_there_can_be_left_for_the_profiles_own(lab, model):
    lab.show(lab.user.chat(lab.profile_id, model="misspelt").id)
    model.default = lambda request: "Found" if request.body["model"] == "scripted" else Refuse(404, "No such model")
    lab.ask("Hi", ends="failed")
    lab.menu("Switch profile", "Scripted")
    expect(lab.replies).to_contain_text("Found")


def test_a_side_of_the_arena_that_failed_is_corrected_or_replaced(lab, model):
    rival = lab.user.profile(model, name="Rival", model="rival")
    model.default = lambda request: Refuse(401) if "rival" in request.body["model"] else f"By {request.body['model']}"
    lab.menu("Chat menu", "Compare two models")
    try:
        tab, arena = lab.page.locator(".hc-root:has(.hc-arena)"), lab.page.locator(".hc-arena")
        arena.get_by_label("Question for both").fill("Hi")
        arena.get_by_label("Question for both").press("Enter")
        expect(arena.get_by_role("article", name="Rival")).to_contain_text("The key was not accepted")
        lab.button("Edit the profile", arena).click()
        expect(tab.get_by_label("Name", exact=True)).to_have_value("Rival")
        tab.get_by_label("Model", exact=True).fill("rival-2")
        lab.button("Save", tab).click()
        lab.button("Retry", arena).click()
        expect(arena.get_by_role("article", name="Rival")).to_contain_text(re.compile("rival-2.*key was not accepted"))

        lab.user.profile(model, name="Spare", model="spare")
        lab.user.delete(f"profiles/{rival}")
        expect(lab.button("Retry", arena)).to_have_count(0)
        lab.button("Switch profile", arena).first.click()
        arena.get_by_role("menuitem", name="Spare").click()
        expect(arena.get_by_role("article")).to_contain_text(["By scripted", "By spare"])

        model.default = lambda request: Refuse(403, "Flagged") if "Rude" in request.text else f"To {request.last_text}"
        (question := arena.get_by_label("Question for both")).fill("Rude")
        lab.button("Ask both", arena).click()
        lab.button("Edit the message", arena).first.click()
        expect(question).to_have_value("Rude")
        question.fill("Polite")
        question.press("Enter")
        expect(arena.get_by_text("To Polite")).to_have_count(2)
        expect(arena.locator(".hc-arena-asked")).to_have_text(["Hi", "Polite"])
    finally:
        lab.command("application:close-all")


def test_no_credit_offers_another_profile(lab, model):
    lab.user.profile(model, name="Spare", model="spare")
    model.will(Refuse(429, "You exceeded your current quota", code="insufficient_quota"), "From the spare")
    expect(lab.ask("Hi", ends="failed")).to_contain_text("out of credit")
    lab.menu("Switch profile", "Spare")
    expect(lab.replies).to_contain_text("From the spare")
    assert model.requests[-1].body["model"] == "spare"


def test_a_rate_limit_counts_down(lab, model):
    model.will(Refuse(429, "Slow down", headers={"Retry-After": "25"}), Refuse(429, headers={"Retry-After": "300"}))
    reply = lab.send("Hi")
    expect(reply).to_contain_text(re.compile(r"Too many requests.*Slow down.*Trying again in \d+ s"))
    lab.button("Stop").click()
    lab.button("Retry").click()
    expect(lab.button(re.compile(r"Retry in 2\d\d s"))).to_be_disabled()


def test_a_filtered_message_goes_back_to_the_input(lab, model):
    model.will(Refuse(400, "Rejected by the content management policy", code="content_filter"), "Gladly")
    expect(lab.ask("Rude", ends="failed")).to_contain_text("content filter")
    lab.button("Edit the message").click()
    expect(lab.input).to_have_value("Rude")
    lab.ask("Polite")
    assert [said.text for said in model.requests[-1].messages if "Rude" in said.text] == []


def test_a_first_message_that_overflows_can_only_be_edited(lab, model):
    model.default = Refuse(400, "This model's maximum context length is 8192 tokens", code="context_length_exceeded")
    lab.button("Edit the message", lab.ask("Long", ends="failed")).click()
    expect(lab.input).to_have_value("Long")


def test_an_overflow_offers_to_compact(lab, model):
    chat = lab.user.chat(lab.profile_id)
    for number in range(6):
        chat.ask(f"Question {number}")
    lab.show(chat.id)
    model.default = Refuse(400, "This model's maximum context length is 8192 tokens", code="context_length_exceeded")
    expect(lab.ask("One more", ends="failed")).to_contain_text("Too long for this model")
    model.default = "Short **now**"
    lab.button("Compact and retry").click()
    expect(lab.replies.last).to_contain_text("Short now")

    folded = chat.get()["context"]["messages"]
    expect(lab.button(re.compile(f"{folded} messages folded"))).to_have_count(1)
    lab.button("Summary of earlier messages").click()
    expect(lab.panel.locator(".hc-checkpoint").first).to_contain_text("Short now")
    expect(lab.questions).to_have_count(7)


@pytest.mark.parametrize(("fault", "words"), [(Drop(), "connection"), (Fail("It broke"), "It broke")])
def test_a_broken_stream_keeps_its_text_and_offers_retry(lab, model, fault, words):
    model.will(["Half", gate := Gate(), fault], "Whole")
    reply = lab.send("Hi")
    expect(reply).to_contain_text("Half")
    gate.open()
    expect(reply.get_by_role("alert")).to_contain_text(words)
    expect(reply).to_contain_text("Half")
    lab.button("Retry").click()
    expect(lab.replies).to_contain_text(re.compile("Whole.*2/2"))


def test_a_failed_regenerate_shows_beside_the_old_reply(lab, model):
    model.will("The old one", Refuse(401))
    lab.ask("Hi")
    lab.button("Regenerate").click()
    expect(lab.replies).to_contain_text(["The old one", "key was not accepted"])


def test_a_length_stop_offers_continue(lab, model):
    model.will(["The start", Finish("length")], "The rest")
    expect(lab.ask("Hi")).to_contain_text("length limit")
    lab.button("Continue").click()
    expect(lab.replies).to_contain_text(["The start", "The rest"])
    expect(lab.button("Continue")).to_have_count(0)


def test_a_failover_is_named_and_the_usage_unfolds(lab, model):
    spare = lab.user.profile(model, name="Spare", model="spare")
    lab.user.patch(f"profiles/{lab.profile_id}", fallback_profile_id=spare)
    model.will(Refuse(401), ["Hello", Tokens(2000, 30, cached=1500, cost=0.0042)], "No usage")
    reply = lab.ask("Hi")
    expect(reply.get_by_role("status")).to_contain_text("Spare")
    usage = lab.button(re.compile(r"spare.*2K in.*30 out.*75% cached.*\$0.0042.*first token"), reply)
    usage.click()
    expect(reply.get_by_role("listitem").last).to_contain_text(re.compile("Request to spare.*1.5K read from the cache"))
    estimated = lab.ask("Again").locator(".hc-usage")
    expect(estimated).to_contain_text(re.compile(r"~[\d.]+K? in"))
    expect(estimated).not_to_contain_text("$")
    expect(reply.get_by_role("status")).to_have_count(0)
    lab.button(re.compile("^Spare took over"), reply).click()
    expect(reply.get_by_role("status")).to_contain_text("Spare")


def test_a_warning_a_wait_for_the_quota_and_its_end_outlast_a_reload(launch, open_lab, model):
    server = launch(daily_token_quota=1000, mcp_servers={"down": {"command": "sh", "args": ["-c", "echo oh >&2"]}})
    lab = open_lab(server, server.user())
    profile_id = lab.user.profile(model)
    other, chat = (lab.user.chat(profile_id, title=title) for title in ("Other", "Waits"))
    model.will([gate := Gate(), "Costly", Tokens(2000, 10)])
    lab.user.post(f"{other.path}/turns", text="First")
    gate.reached()
    lab.show(chat.id)
    reply = lab.send("Second")
    for _ in range(2):
        expect(reply).to_contain_text(re.compile("goes on without its tools.*Waiting for your other replies"))
        expect(reply.get_by_role("status")).to_contain_text(["It printed: “oh”. This reply"])
        expect(lab.button("Open Tools")).to_have_count(1)
        expect(lab.panel.get_by_text("It printed")).to_have_count(1)
        lab.reload()
    gate.open()
    for _ in range(2):
        expect(reply).to_contain_text(re.compile("goes on without its tools.*Your quota is used up"))
        expect(lab.button(re.compile("^Retry (after|in)"))).to_be_disabled()
        expect(lab.button("Switch profile")).to_have_count(0)
        lab.reload()


def test_a_reply_that_is_held_in_memory_says_so_until_it_is_saved(launch, open_lab, model):
    impatient = "from jupyter_hosted_chat.store import database; database.LOCK_WAIT = 0.2"
    server = launch(config=f"{clock(patience=0.5)}; {impatient}")
    lab = open_lab(server, server.user())
    lab.show(lab.user.chat(lab.user.profile(model), title="Held").id)
    model.will([gate := Gate(), "Worth keeping"])
    reply = lab.send("Hi")
    gate.reached()
    with closing(sqlite3.connect(server.state_dir / "hosted-chat.sqlite", timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        gate.open()
        for _ in range(2):
            expect(reply).to_contain_text(re.compile("Worth keeping.*held in memory"))
            expect(lab.button("Stop")).to_have_count(0)
            lab.reload()
        lab.button("Retry").click()
        expect(lab.panel.locator(".hc-panel-notice")).to_contain_text("held in memory")
    expect(reply).to_contain_text(re.compile("Worth keeping.*is saved"))
