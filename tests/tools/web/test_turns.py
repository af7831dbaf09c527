"""The web in a whole turn: what is offered, asked, shown and stored."""

import json

import pytest
from support.asking import event
from support.jupyter import Jupyter
from support.model import Call, Model, Raw, Refuse


@pytest.fixture(scope="module")
def site():
    with Model() as pages:
        found = {"results": [{"url": f"{pages.origin}/found", "title": "Joins", "content": "All about joins"}]}
        pages.pages["/search"] = Raw(json.dumps(found), content_type="application/json")
        yield pages


@pytest.fixture(scope="module")
def searcher(site, tmp_path_factory):
    jupyter = Jupyter(tmp_path_factory.mktemp("web"), searxng_url=site.origin).start()
    yield jupyter.user()
    jupyter.kill()


def test_the_web_is_off_where_no_search_is_configured(chat, model):
    chat.ask("Go")
    assert not any("web" in name for name in model.requests[0].tools)


def test_searches_are_limited_shown_stored_and_counted(searcher, model, site):
    chat = searcher.chat(searcher.profile(model))
    model.will([Call("web_search", query=f"joins {number}") for number in range(4)], "Done")
    reply = chat.ask("Go")
    assert "3 times" in model.requests[0].system and "2 pages" in model.requests[0].system
    assert (chat.outcomes(), "All about joins" in model.requests[1].results[0]) == (["ok"] * 3 + ["not_run"], True)
    assert [part["target"] for part in chat.parts("web")] == [f"joins {number}" for number in range(3)]
    assert (reply.of("web"), chat.parts("source")[0]["title"]) == (chat.parts("web"), "Joins")
    assert chat.get()["totals"]["searches"] == 3
    model.will(Call("web_search", query="again"), "Done")
    chat.ask("More")
    assert chat.outcomes()[-1] == "ok"


def test_what_one_step_asks_for_is_limited_in_the_models_order(searcher, model, site):
    """The last fetch would need approval, but by its turn none is left."""
    chat = searcher.chat(searcher.profile(model))
    fetches = [Call("web_fetch", url=f"{site.origin}/{path}") for path in ("found", "found", "made-up")]
    model.will([Call("web_search", query="joins"), *fetches], "Done")
    assert chat.ask("Go").of("approval") == []
    assert chat.outcomes() == ["ok", "error", "error", "not_run"]


def test_the_switches_and_the_sentence(searcher, model):
    searcher.chat(searcher.profile(model), web_search=False, web_prompt="Only {fetches} pages {x}.").ask("Go")
    assert [name for name in model.requests[0].tools if "web" in name] == ["web_fetch"]
    assert "Only 2 pages {x}." in model.requests[0].system


def test_a_made_up_url_waits_and_a_private_one_is_never_fetched(searcher, model, site):
    chat = searcher.chat(searcher.profile(model))
    fetches = [Call("web_fetch", url=f"{site.origin}/{path}") for path in ("found", "found?data=1")]
    model.will(Call("web_search", query="joins"), fetches, "Done")
    turn = chat.send("Go")
    approval = searcher.wait_for(turn, "approval")
    assert approval["arguments"]["url"].endswith("?data=1")
    searcher.post(f"turns/{turn}/approvals", call_id=approval["call_id"], approve=True)
    searcher.wait_for(turn, "done")
    assert ["not a public address" in text for text in model.requests[-1].results] == [False, True, True]
    assert not any("found" in request.path for request in site.gets)


def test_the_endpoints_own_search_shares_one_allowance_across_a_pause(user, model):
    use = {"type": "server_tool_use", "id": "s1", "name": "web_search", "input": {"query": "joins"}}
    result = {"type": "web_search_tool_result", "tool_use_id": "s1", "content": [{"url": "https://a.test/"}]}
    blocks = [event("content_block_start", index=0, content_block=block) for block in (use, result)]
    model.will(Raw(*blocks, event("message_delta", delta={"stop_reason": "pause_turn"})), "Done")
    chat = user.chat(user.profile(model, protocol="anthropic", search_tool="web_search_20250305"))
    chat.ask("Go")
    assert [request.tools["web_search"]["max_uses"] for request in model.requests] == [3, 2]
    assert model.requests[1].body["messages"][-1]["content"] == [use, result]
    assert (chat.get()["totals"]["searches"], chat.parts("source")[0]["url"]) == (1, "https://a.test/")


def test_a_fallback_gets_what_is_left_of_the_allowance(searcher, model):
    chat = searcher.chat(searcher.profile(model, fallback_profile_id=searcher.profile(model)))
    searches = [Call("web_search", query=query) for query in "ab"]
    model.will(searches, Refuse(402), searches, "Done")
    chat.ask("Go")
    assert chat.outcomes() == ["ok"] * 3 + ["not_run"]
