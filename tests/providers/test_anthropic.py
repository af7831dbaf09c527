"""Caching, bound thinking and server tools in Anthropic Messages."""

import json
from dataclasses import replace

import pytest
from support.asking import LIST, PICTURE, READ, event, replied, user
from support.model import Call, Raw, Refuse, Think
from support.model_wire import SIGNATURE

from jupyter_hosted_chat.chat.exchange import PromptMessage, Usage

WEB = {"protocol": "anthropic", "search_tool": "web_search_20250305", "fetch_tool": "gateway:web_fetch", "uses": (3, 2)}
THINKING = {"type": "thinking", "thinking": "Hm", "signature": SIGNATURE}
SEARCH = {"type": "server_tool_use", "id": "s1", "name": "web_search", "input": {"query": "polars"}}
HIT = {"type": "web_search_result", "url": "https://a.test/", "title": "A", "encrypted_content": "opaque"}
FOUND = {"type": "web_search_tool_result", "tool_use_id": "s1", "content": [HIT]}
CITED = {"type": "text", "text": "It is fast", "citations": [{"url": "https://a.test/", "encrypted_index": "i"}]}


def stream(*blocks, stop="end_turn"):
    events = []
    for index, block in enumerate(blocks):
        deltas = [{"partial_json": piece} for piece in json.dumps(block["input"])] if "input" in block else []
        deltas += [{"citation": citation} for citation in block.get("citations", [])]
        start = {name: {} if name == "input" else value for name, value in block.items() if name != "citations"}
        events.append(event("content_block_start", index=index, content_block=start))
        events += [event("content_block_delta", index=index, delta=delta) for delta in deltas]
        events.append(event("content_block_stop", index=index))
    return Raw(*events, event("news"), event("message_delta", delta={"stop_reason": stop}), event("message_stop"))


def assistant_blocks(request):
    return [message["content"] for message in request.body["messages"] if message["role"] == "assistant"]


@pytest.mark.parametrize(
    ("cache", "mark"), [("auto", {"type": "ephemeral"}), ("1h", {"type": "ephemeral", "ttl": "1h"}), ("off", None)]
)
def test_cache_marks(ask, model, cache, mark):
    reply = PromptMessage("assistant", "ok")
    ask(user("One"), reply, user("Two"), reply, user("Three"), protocol="anthropic", cache=cache)
    body = model.requests[0].body
    blocks = [*body["system"], *(message["content"][0] for message in body["messages"])]
    assert [block.get("cache_control") for block in blocks] == [mark, None, None, mark, None, mark]


def test_usage_is_cumulative_and_counts_the_cache(ask, model):
    start = {"input_tokens": 10, "cache_read_input_tokens": 5, "cache_creation_input_tokens": 2, "output_tokens": 1}
    later = [{"output_tokens": 4}, {"output_tokens": 9, "input_tokens": 30, "cache_read_input_tokens": None}]
    deltas = [event("message_delta", usage=usage) for usage in later]
    model.will(Raw(event("message_start", message={"usage": start}), *deltas, event("message_stop")))
    assert ask(protocol="anthropic").usage == Usage(37, 9, 5, 2)


def test_thinking_goes_back_only_after_the_same_prefix(ask, model):
    def thoughts_sent(*messages, **changes):
        ask(*messages, **{"protocol": "anthropic", "tools": [READ], **changes})
        return model.requests[-1].text.count(SIGNATURE)

    model.will([Think("Hm"), Call("read")], [Think("So"), "Done"])
    history = [user()]
    for _ in range(2):
        history += replied(ask(*history, protocol="anthropic", tools=[READ]))
    history.append(user("Next"))
    assert thoughts_sent(*history) == thoughts_sent(*history, cache="off") == 2
    assert thoughts_sent(*history, system="Be long.") == thoughts_sent(*history, tools=[READ, LIST]) == 0
    assert thoughts_sent(user("A summary"), *history[1:]) == 0
    assert thoughts_sent(*history[:2], PromptMessage("tool", "cut", call_id=history[2].call_id), *history[3:]) == 1


def test_a_paused_search_goes_on_and_is_replayed_intact(ask, model):
    model.will(stream(THINKING, SEARCH, stop="pause_turn"), stream(FOUND, THINKING, CITED))
    paused = ask(**WEB)
    assert (paused.finish, paused.parts[1:]) == ("pause", [{"type": "web", "action": "search", "target": "polars"}])
    assert model.requests[0].body["tools"] == [
        {"type": "web_search_20250305", "name": "web_search", "max_uses": 3},
        {"type": "gateway:web_fetch", "name": "web_fetch", "max_uses": 2},
    ]
    rest = ask(user(), *replied(paused), **WEB)
    assert assistant_blocks(model.requests[1]) == [[THINKING, SEARCH]]
    assert ask.heard.shown == [{"type": "source", "title": "A", "url": "https://a.test/", "cited": True}]
    history = [user(), *replied(paused), *replied(rest), user("Next")]
    ask(*history, **WEB)
    assert assistant_blocks(model.requests[2]) == [[THINKING, SEARCH, FOUND, THINKING, CITED]]
    ask(*history, protocol="anthropic")
    assert assistant_blocks(model.requests[3]) == [[{"type": "text", "text": "It is fast"}]]


def test_a_search_beside_a_call_gets_its_result_in_the_next_answer(ask, model):
    use = {"type": "tool_use", "id": "c1", "name": "read", "input": {"path": "a"}}
    model.will(stream(SEARCH, use, stop="tool_use"))
    history = [user(), *replied(ask(tools=[READ], **WEB))]
    ask(*history, tools=[READ], **WEB)
    assert assistant_blocks(model.requests[1]) == [[SEARCH, use]]
    assert [message.call_id for message in model.requests[1].messages if message.role == "tool"] == ["c1"]
    ask(*history, user("Never mind"), tools=[READ], **WEB)
    assert assistant_blocks(model.requests[2]) == [[use]]


def test_a_fetched_page_and_a_failed_one(ask, model):
    fetch = {"type": "server_tool_use", "id": "f1", "name": "web_fetch", "input": {"url": "https://b.test/"}}
    contents = [{"url": "https://b.test/", "content": {"title": "B"}}, {"error_code": "url_not_accessible"}]
    model.will(stream(fetch, *({"type": "web_fetch_tool_result", "tool_use_id": "f1", "content": c} for c in contents)))
    assert ask(**WEB).parts == [
        {"type": "web", "action": "fetch", "target": "https://b.test/"},
        {"type": "source", "title": "B", "url": "https://b.test/", "cited": False},
    ]


def test_a_spent_allowance_still_finishes_and_keeps_this_turns_search(ask, model):
    model.will(stream(SEARCH, stop="pause_turn"), stream(FOUND, CITED, stop="pause_turn"))
    history = [user(), *replied(ask(**WEB))]
    for _ in range(2):
        history += replied(ask(*history, spent=["web_search"], **WEB | {"uses": (0, 0)}))
    assert [[tool["max_uses"] for tool in request.tools.values()] for request in model.requests] == [[3, 2], [1], []]
    assert assistant_blocks(model.requests[2]) == [[SEARCH, FOUND, CITED]]


def test_a_short_request_leaves_room_for_the_thinking_budget(ask, model):
    ask(protocol="anthropic", room=1024, parameters={"thinking": {"type": "enabled", "budget_tokens": 4000}})
    assert model.requests[0].body["max_tokens"] == 5024


def test_a_balance_that_cannot_pay_for_the_thinking_is_used_up(ask, model):
    model.will(Refuse(402, "You can only afford 3000"))
    error = ask.failure(protocol="anthropic", parameters={"thinking": {"type": "enabled", "budget_tokens": 4000}})
    assert (error.kind, len(model.requests)) == ("quota", 1)


def test_a_failed_result_with_an_image_says_so_in_words(ask, model):
    model.will([Call("read"), Call("read")])
    said, *results = replied(ask(protocol="anthropic", tools=[READ]))
    failed = [replace(results[0], failed=True, images=(PICTURE,)), replace(results[1], failed=True)]
    ask(user(), said, *failed, protocol="anthropic", tools=[READ])
    pictured, plain = model.requests[1].body["messages"][-1]["content"]
    assert [block.get("text") for block in pictured["content"]] == ["The call failed.", None, "result of read"]
    assert ("is_error" in pictured, plain["is_error"]) == (False, True)
