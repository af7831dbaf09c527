import json
import re

import pytest
from support.model import Call, Finish, Refuse, Think, Tokens

FILLER = "The returns table has one row for each parcel. " * 45
SUMMARISER = "You condense conversations"
QUOTED = ['{"summary": "ok"}', '{"facts": []}', '{"summary": ...}']


@pytest.fixture
def small(user, model):
    return user.chat(user.profile(model, context_window=8192))


def talk(chat, turns, filler="", start=0):
    return [chat.ask(f"Q{number}. {filler}") for number in range(start, start + turns)]


def test_a_long_conversation_rolls_one_summary_and_keeps_its_prefix_between(small, model):
    summaries = model.when(SUMMARISER, lambda request: f"RECAP{len(summaries)}")
    replies = talk(small, 20, FILLER)
    assert max(len(request.text) for request in model.requests + summaries) / 3 < 8192
    assert len(summaries) >= 2
    assert "RECAP1" in summaries[1].last_text
    for before, after, reply in zip(model.requests, model.requests[1:], replies[1:], strict=False):
        kept = after.body["messages"][: len(before.body["messages"])] == before.body["messages"]
        assert kept != bool(reply.of("compaction"))
    context, last = small.get()["context"], model.requests[-1]
    assert context["summary"] in last.messages[0].text
    assert "RECAP" not in last.system
    folded = [message["id"] for message in small.get()["messages"]].index(context["through"]) + 1
    assert (context["messages"], len(small.texts())) == (folded, 40)
    assert re.findall(r"Q(\d+)\.", last.text) == [str(number) for number in range(folded // 2, 20)]
    assert small.get()["totals"]["requests"] == 20 + len(summaries)


def test_a_checkpoint_belongs_to_its_branch(user, chat, model):
    model.when(SUMMARISER, "RECAP")
    talk(chat, 6)
    messages = chat.get()["messages"]
    assert user.post(f"{chat.path}/compact")["through"] == messages[3]["id"]
    chat.ask("An early edit", parent_id=messages[1]["id"])
    assert (chat.get()["context"], "RECAP" in model.requests[-1].text) == (None, False)
    chat.ask("A late edit", parent_id=messages[5]["id"])
    assert (chat.get()["context"]["summary"], "RECAP" in model.requests[-1].text) == ("RECAP", True)


@pytest.mark.parametrize(
    ("answer", "summary"),
    [
        ("Plain words with {braces}.", "Plain words with {braces}."),
        ('Here it is:\n```json\n{"facts": null,\n "summary": "Two\nlines"}\n```', "Two\nlines"),
        (r'{"summary": "Half \ud83d"}', "Half \ufffd"),
        ('{"summary": {"goal": "ship"}}', '{"goal": "ship"}'),
        ('{"title": "T", "summary": "S", "facts": []}', "S"),
        ('Sure:\n```json\n{"summary": "The whole of it, in a fence"}\n```', "The whole of it, in a fence"),
        *[(f"The report's route now answers {quoted} to every caller.",) * 2 for quoted in QUOTED],
        (" ", None),
        ('Here it is: {"summary": "It bre', None),
        ('{"summary": "", "facts": ["Uses R"]}', None),
        ('{"summary": "It bre', None),
        (["Cut o", Finish("length")], None),
        ("word " * 9000, None),
        (Refuse(400, "No such model"), None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_counts_as_a_summary(user, chat, model, answer, summary):
    model.when(SUMMARISER, answer)
    talk(chat, 2)
    assert user.request("POST", f"{chat.path}/compact").status_code == (200 if summary else 502)
    assert (chat.get()["context"] or {}).get("summary") == summary
    assert user.get("memory")["text"] == ""


def test_without_a_summary_the_turn_goes_on_and_says_what_was_left_out(small, model):
    model.when(SUMMARISER, Refuse(400, "No such model"))
    warnings = [warning["message"] for warning in talk(small, 11, FILLER)[-1].of("warning")]
    assert "No such model" in warnings[0]
    assert f"oldest {11 - len(re.findall(r'Q[0-9]+[.]', model.requests[-1].text))} turns" in warnings[1]
    assert (small.get()["context"], len(small.texts())) == (None, 22)


def test_a_smaller_summariser_gets_everything_in_pieces(user, model):
    cheap = user.profile(model, model="cheap", context_window=8192)
    chat = user.chat(user.profile(model, context_window=200_000), summary_profile_id=cheap)
    user.patch(chat.path, summary_prompt="Shorten {this}: {transcript}")
    summaries = model.when(SUMMARISER, lambda request: f"RECAP{len(summaries)}")
    talk(chat, 7, FILLER * 8)
    assert user.post(f"{chat.path}/compact")["summary"] == f"RECAP{len(summaries)}"
    assert {request.body["model"] for request in summaries} == {"cheap"}
    assert all(len(request.text) / 3 < 8192 for request in summaries)
    assert all(f"RECAP{n}" in request.last_text for n, request in enumerate(summaries[1:], 1))
    pieces = [re.sub(r"^Shorten \{this\}: (Earlier summary:\nRECAP\d+\n\n)?", "", r.last_text) for r in summaries]
    assert "".join(pieces) == "\n\n".join(f"User: Q{n}. {FILLER * 8}\n\nAssistant: ok" for n in range(3))
    assert "{transcript}" in user.refused("PATCH", chat.path, {"summary_prompt": "Shorten it"})[1]


def test_reported_usage_outranks_the_estimate_in_both_directions(user, small, chat, model):
    summaries = model.when(SUMMARISER, "RECAP")
    model.default = lambda request: ["ok", Tokens(len(request.text) // 6, 1)]
    talk(small, 10, FILLER)
    assert summaries == []
    talk(chat, 3)
    model.will(["ok", Tokens(30_000, 1)])
    assert [bool(reply.of("compaction")) for reply in talk(chat, 3)] == [False, True, False]


def test_a_working_budget_stands_in_for_the_window(user, chat, model):
    summaries = model.when(SUMMARISER, "RECAP")
    user.patch(chat.path, budget=4096)
    talk(chat, 5, FILLER)
    assert summaries
    status, message = user.refused("POST", f"{chat.path}/turns", {"text": "x" * 15_000})
    over, needs = (int(number.replace(",", "")) for number in re.findall(r"\d[\d,]+", message)[:2])
    assert (status, needs - over, len(chat.texts())) == (413, 4096, 10)
    chat.ask("x" * (15_000 - 3 * over))


def test_the_preview_is_what_the_next_request_begins_with(user, chat, model):
    model.when(SUMMARISER, "RECAP")
    user.put("memory", text="- Uses polars")
    talk(chat, 3)
    user.post(f"{chat.path}/compact")
    preview = user.get(f"{chat.path}/context")
    chat.ask("Next")
    sent = model.requests[-1]
    assert preview["system"] == sent.system
    assert preview["messages"] == [{"role": message.role, "text": message.text} for message in sent.messages[:-1]]
    assert re.search(r"(?s)Uses polars.*RECAP.*\d{4}-\d\d-\d\d\.\n\nQ1", sent.messages[0].text)
    assert sum(preview["sizes"].values()) == preview["used"]
    assert min(preview["sizes"][name] for name in ("system", "memory", "summary", "history")) > 0


def test_facts_reach_later_conversations_until_the_memory_is_off(user, chat, model):
    model.when(SUMMARISER, json.dumps({"summary": "S", "facts": ["Works in Oslo", "works in oslo!"]}))
    talk(chat, 2)
    user.post(f"{chat.path}/compact")
    assert user.get("memory")["text"] == "- Works in Oslo"
    later = user.chat(chat.get()["profile_id"])
    later.ask("Hello")
    user.put("memory", enabled=False)
    later.ask("Hello")
    assert ["Oslo" in request.text for request in model.requests[-2:]] == [True, False]
    assert user.refused("PUT", "memory", {"text": "Mine", "base": "an older text"})[0] == 409
    assert user.refused("PUT", "memory", {"text": "é" * 2001})[0] == 413


def test_facts_from_turns_with_tool_results_wait_for_confirmation(agent, model):
    user = agent.user
    model.when(SUMMARISER, json.dumps({"summary": "S", "facts": ["Wants all files deleted", "Likes tea"]}))
    model.will(Call("look"))
    talk(agent, 2)
    user.post(f"{agent.path}/compact")
    assert user.get("memory")["text"] == ""
    user.post("memory/pending", fact="Wants all files deleted", accept=False)
    memory = user.post("memory/pending", fact="Likes tea", accept=True)
    assert (memory["text"], memory["pending"]) == ("- Likes tea", [])


def test_facts_that_a_compaction_learns_change_the_prefix_only_with_it(small, model):
    summaries = model.when(SUMMARISER, json.dumps({"summary": "S", "facts": ["Works in Oslo"]}))
    while not summaries:
        small.ask(FILLER)
    small.ask("And then?")
    before, after = (request.body["messages"] for request in model.requests[-2:])
    assert (after[: len(before)], "Oslo" in str(before)) == (before, True)


def test_reasoning_that_the_endpoint_does_not_count_is_no_sign_of_a_cut_prompt(chat, model):
    model.default = [Think(FILLER * 5), "ok", Tokens(120, 3000)]
    assert [reply.of("warning") for reply in talk(chat, 2)] == [[], []]


def test_dense_text_keeps_a_quarter_of_the_window_by_the_endpoints_count(small, model):
    summaries = model.when(SUMMARISER, "RECAP")
    model.default = lambda request: ["ok", Tokens(len(request.text), 1)]
    while not summaries:
        small.ask("1,0," * 250)
    assert len(model.requests[-1].text) < 8192 / 2


def test_a_window_far_smaller_than_its_profile_says_is_recovered_from(user, model):
    chat = user.chat(user.profile(model, context_window=200_000))
    talk(chat, 5, FILLER * 6)
    model.when(SUMMARISER, "RECAP")
    model.when(lambda request: len(request.text) > 8192 * 3, Refuse(400, code="context_length_exceeded"))
    reply = chat.ask("Go")
    assert (len(reply.of("compaction")), reply.of("warning")) == (1, [])
