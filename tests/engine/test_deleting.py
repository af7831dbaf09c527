"""Deleting takes along what was made from the text: titles, facts, and the copies on share links."""

import json
import uuid
from urllib.parse import urljoin

import httpx
import pytest
from support.jupyter import Jupyter, until
from support.model import Gate, Refuse, Tokens
from support.postgres import KEY, fresh_url
from support.transcripts import PNG, exchange, imported

TITLER, SUMMARISER = "Write a title", "You condense conversations"


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def site(request, server, tmp_path_factory):
    if request.param == "sqlite":
        yield server
    else:
        jupyter = Jupyter(tmp_path_factory.mktemp("deleting"), database_url=fresh_url(), encryption_key=KEY).start()
        yield jupyter
        jupyter.kill()


@pytest.fixture
def user(site):
    return site.user()


@pytest.fixture
def secret():
    return f"hush{uuid.uuid4().hex[:8]}"


def delete(chat, position):
    chat.user.delete(f"{chat.path}/messages/{chat.get()['messages'][position]['id']}")


def share(chat, **choice):
    return chat.user.post(f"{chat.path}/shares", **choice)


def visit(site, link):
    return httpx.get(urljoin(site.url, link["path"]), trust_env=False, verify=False, timeout=60)


def learn(chat, model, *facts, **fields):
    """Two more turns, and a summary of the oldest that has none."""
    chat.ask("One")
    chat.ask("Two", **fields)
    model.will(json.dumps({"summary": "S", "facts": facts}))
    chat.user.post(f"{chat.path}/compact")


def memory(user):
    return user.get("memory")["text"], user.get("memory")["pending"]


def test_a_link_loses_the_deleted_messages_and_keeps_the_rest(site, chat, model, secret):
    model.will("Kept reply", "Dropped reply", "Other reply")
    chat.ask("Kept question")
    early = share(chat)
    chat.ask(secret, images=[{"name": "plot.png", "data": PNG}])
    whole, [_, answer, doomed, _] = share(chat, tools=True), chat.get()["messages"]
    chat.ask("Other question", parent_id=answer["id"])
    other = share(chat)
    before = [visit(site, link).text for link in (early, whole, other)]
    assert secret in before[1] and PNG in before[1]
    chat.user.delete(f"{chat.path}/messages/{doomed['id']}")
    assert [visit(site, link).text for link in (early, whole, other)] == [before[0], before[0], before[2]]
    assert [link["messages"] for link in chat.user.get("shares")["items"]] == [4, 2, 2]
    assert site.files_with(secret) == []
    delete(chat, 0)
    assert (visit(site, whole).status_code, chat.user.ids("shares")) == (404, [])


def test_imported_messages_that_are_alike_and_of_one_time_are_told_apart(site, user, model):
    said = [{"role": "user", "created_at": 1, "parts": [{"type": "text", "text": "Again"}]}] * 4
    chat = imported(user, user.profile(model), {"title": "T", "messages": said})
    links = [share(chat, through=chat.get()["messages"][position]["id"]) for position in (0, 3)]
    delete(chat, 2)
    assert [visit(site, link).text.count("Again") for link in links] == [1, 2]


@pytest.mark.parametrize("written", ["", "About {}"], ids=["provisional", "by the model"])
def test_a_title_goes_with_its_message_also_from_a_link_to_another_branch(site, user, model, secret, written):
    titles = model.when(TITLER, lambda request: [written.format(secret) * (secret in request.text) + " ", Tokens(9, 1)])
    chat = user.chat(user.profile(model), title=None)
    first = chat.ask(f"My key is {secret}").turn["message_id"]
    until(lambda: chat.get()["totals"]["requests"] == 2)
    chat.ask("Shared words", parent_id=None)
    link = share(chat)
    chat.ask("Private words", parent_id=None)
    assert secret in link["title"] and secret in chat.get()["title"]
    user.delete(f"{chat.path}/messages/{first}")
    assert (chat.get()["title"], user.get("shares")["items"][0]["title"]) == ("Private words", "Shared words")
    assert "<title>Shared words</title>" in visit(site, link).text
    assert user.ids(q=secret) == site.files_with(secret) == []
    chat.ask("Go on")
    until(lambda: len(titles) == 2)


def test_a_models_title_goes_with_the_reply_also_after_an_archive_and_from_a_link_after_a_rename(user, model):
    model.when(TITLER, "From the reply")
    chat = user.chat(user.profile(model), title=None)
    chat.ask("Question")
    until(lambda: chat.get()["title"] == "From the reply")
    chat.ask("Later")
    share(chat)
    user.post(f"{chat.path}/archive")
    user.post(f"archives/{chat.id}/restore")
    delete(chat, 2)
    assert chat.get()["title"] == "From the reply"
    user.patch(chat.path, title="Quest")
    delete(chat, 1)
    assert (chat.get()["title"], user.get("shares")["items"][0]["title"]) == ("Quest", "Question")
    delete(chat, 0)
    assert chat.get()["title"] == "Quest"


def test_a_title_that_a_program_or_an_import_cut_from_the_message_goes(user, model):
    prompt, profile = "Label  this:\n" + "word " * 30, user.profile(model)
    for title in (" ".join(prompt.split())[:60], None):
        chat = imported(user, profile, exchange(prompt, "ok", title=title))
        delete(chat, 0)
        assert chat.get()["title"] == ""


def test_a_typed_title_stays_though_a_later_message_says_the_same(user, chat, model):
    model.will("Hello", "Q3 plan")
    chat.ask("Hi")
    chat.ask("Q3 plan")
    user.patch(chat.path, title="Q3 plan")
    delete(chat, 2)
    assert chat.get()["title"] == "Q3 plan"


def test_a_title_that_arrives_after_the_delete_is_dropped(user, model):
    model.when(TITLER, [gate := Gate(), "Too late", Tokens(9, 1)])
    chat = user.chat(user.profile(model), title=None)
    chat.ask("Question")
    gate.reached()
    delete(chat, 0)
    gate.open()
    until(lambda: chat.get()["totals"]["requests"] == 2)
    assert chat.get()["title"] == ""


@pytest.mark.parametrize("what", ["conversation", "archive", "message"])
def test_facts_go_with_their_source_and_the_users_own_stay(site, user, chat, model, secret, what):
    other = user.chat(chat.get()["profile_id"])
    user.put("memory", text="- Typed")
    learn(chat, model, f"Plain {secret}", "typed", "Twice", "Rewritten", context=[{"label": "Cell", "text": "x"}])
    learn(chat, model, f"Accepted {secret}", f"Waiting {secret}")
    learn(other, model, "twice.")
    user.post("memory/pending", fact=f"Accepted {secret}", accept=True)
    user.put("memory", text=memory(user)[0].replace("Rewritten", "Rewritten by me"))
    before = memory(user)
    if what == "archive":
        user.post(f"{chat.path}/archive")
        assert memory(user) == before
        user.delete(f"archives/{chat.id}")
    elif what == "message":
        delete(chat, -2)  # no summary has read it
        assert memory(user) == before
        delete(chat, 1)
    else:
        user.delete(chat.path)
    assert memory(user) == ("- Typed\n- Twice\n- Rewritten by me", [])
    other.ask("Hello")
    assert secret not in model.requests[-1].text and site.files_with(secret) == []


@pytest.mark.parametrize("what", ["conversation", "message"])
def test_a_summary_that_ends_after_the_delete_teaches_nothing(user, chat, model, what):
    def delete_meanwhile(_):
        user.delete(chat.path) if what == "conversation" else delete(chat, 0)
        return json.dumps({"summary": "S", "facts": ["Too late"]})

    model.when(SUMMARISER, delete_meanwhile)
    chat.ask("One")
    chat.ask("Two")
    assert user.refused("POST", f"{chat.path}/compact")[0] == 404
    assert memory(user) == ("", [])


def test_a_turn_that_is_under_way_sends_a_deleted_fact_no_further(user, chat, model):
    def delete_and_refuse(_):
        user.delete(chat.path)
        return Refuse(401)

    learn(chat, model, "Works in Oslo")
    model.will(delete_and_refuse)
    user.chat(user.profile(model, name="Main", fallback_profile_id=chat.get()["profile_id"])).ask("Hello")
    assert ["Oslo" in request.text for request in model.requests[-2:]] == [True, False]
