"""The context bar, what the model sees, Compact, and the totals."""

import json
import math
import re

import pytest
from playwright.sync_api import expect
from support.model import Gate, Raw, Refuse, Tokens, sse

GAUGE, TOTALS = re.compile("^What the model sees"), re.compile("^Totals")


@pytest.fixture
def talk(lab, model):
    """An open conversation of two turns, one of which has a cost."""
    chat = lab.user.chat(lab.profile_id)
    model.will(["First answer", Tokens(1000, 100, cost=0.25)], ["Second answer", Tokens(2000, 200)])
    chat.ask("First question")
    chat.ask("Second <i>question</i>")
    lab.show(chat.id)
    return chat


def figure(lab, name):
    return lab.panel.get_by_role("row").filter(has=lab.page.get_by_role("rowheader", name=name)).get_by_role("cell")


def test_the_bar_opens_what_the_model_sees(lab, talk):
    report = lab.user.get(f"{talk.path}/context", notebook_tools=True)  # as the chip above the input says
    assert report["sizes"]["tools"] > 0
    expect(lab.button(GAUGE)).to_have_text(re.compile(rf"^~?{math.ceil(100 * report['used'] / 32768)}% of 32.8K$"))
    lab.button(GAUGE).click()
    for part, size in report["sizes"].items():
        expect(figure(lab, part)).to_have_text(f"{size:,}")
    lab.button(re.compile("^User Second")).click()
    expect(lab.panel.locator("pre:visible")).to_have_text("Second <i>question</i>")
    assert lab.accessibility_faults() == []


def test_compact_folds_the_history_and_counts_in_the_totals(lab, model, talk):
    expect(lab.button(TOTALS)).to_have_text("3K in · 300 out · $0.25 · cost unknown for 1 request")
    model.will([gate := Gate(), json.dumps({"summary": "They asked a first thing."}), Tokens(500, 50, cost=0.5)])
    lab.button("Compact").click()
    expect(lab.button(GAUGE)).to_have_text("Compacting…")
    gate.open()
    expect(lab.panel).to_contain_text("a summary in place of 2 messages")
    expect(lab.button(TOTALS)).to_have_text("3.5K in · 350 out · $0.75 · cost unknown for 1 request")
    expect(lab.button(GAUGE).locator("[data-context-part=summary]")).to_be_visible()
    expect(lab.replies.first).to_contain_text("First answer")

    lab.ask("Third question")
    assert "They asked a first thing." in model.requests[-1].text
    assert "First answer" not in model.requests[-1].text
    expect(lab.button(TOTALS)).to_have_text(re.compile(r"~.*in.*cost\sunknown\sfor\s2\srequests"))


def test_a_failed_compaction_says_why_and_changes_nothing(lab, model, talk):
    model.will(Refuse(401, "The key has expired"))
    lab.command("hosted-chat:compact")
    expect(lab.panel.get_by_role("alert")).to_contain_text("The key has expired")
    assert talk.get()["context"] is None


def test_compact_waits_for_an_idle_conversation(lab, model, talk):
    model.will([gate := Gate(), "Done"])
    lab.send("One more")
    expect(lab.button("Compact")).to_be_disabled()
    gate.open()
    expect(lab.button("Compact")).to_be_enabled()


def test_an_unknown_cost_is_never_zero(lab, model):
    model.will(["Hello", Tokens(10, 2)])
    lab.show((chat := lab.user.chat(lab.profile_id)).id)
    chat.ask("Hi")
    expect(lab.button(TOTALS)).to_have_text("10 in · 2 out · cost unknown")
    lab.button(TOTALS).click()
    expect(figure(lab, "Cost")).to_have_text("cost unknown")


def test_the_totals_count_searches(lab, model):
    search = {"type": "web_search_call", "id": "ws_1", "action": {"type": "search", "query": "polars joins"}}
    usage = {"input_tokens": 10, "output_tokens": 2}
    model.will(
        Raw(
            sse({"type": "response.output_item.done", "output_index": 0, "item": search}),
            sse({"type": "response.output_text.delta", "output_index": 1, "delta": "Use join."}),
            sse({"type": "response.completed", "response": {"status": "completed", "usage": usage}}),
        )
    )
    chat = lab.user.chat(lab.user.profile(model, protocol="responses", search_tool="web_search"))
    lab.show(chat.id)
    chat.ask("How?")
    expect(lab.button(TOTALS)).to_have_text("10 in · 2 out · cost unknown · 1 search")


def test_usage_is_charted_by_day_and_model(lab, model):
    model.will(["a", Tokens(3000, 1000, cost=0.5)], ["b", Tokens(900, 100)], "c", ["d", Tokens(1000, 0, 400)])
    for name in ("charted-large", "charted-small", "charted-guess"):
        lab.user.chat(lab.profile_id, model=name).ask("Hi")
    lab.user.chat(lab.user.profile(model, model="charted-cache", prices={"input": 1000, "output": 0})).ask("Hi")
    lab.menu("Chat menu", "Usage")
    expect(figure(lab, "charted-large")).to_have_text(["4K", "$0.50"])
    expect(figure(lab, "charted-small")).to_have_text(["1K", "cost unknown"])
    days = lab.panel.get_by_role("img", name="Tokens by day and model").locator("g")
    expect(days).to_have_count(30)
    expect(days.filter(has_text="charted-large: 4,000")).to_contain_text("charted-small: 1,000")
    expect(days.last).to_contain_text("charted-guess: ~")
    expect(lab.panel.get_by_text(re.compile(r"^~[\d,]+ tokens"))).to_be_visible()
    lab.button("The chart as a table").click()
    by_day = lab.panel.get_by_role("table", name="Usage by day and model")
    expect(by_day.get_by_role("row", name="charted-guess").get_by_role("cell").first).to_contain_text("~")
    expect(by_day.get_by_role("row", name="charted-cache").get_by_role("cell")).to_have_text(["1K", "~$1.00"])
    assert lab.accessibility_faults() == []
