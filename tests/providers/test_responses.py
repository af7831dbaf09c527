"""Replayed items and hosted search in OpenAI Responses."""

from support.asking import READ, event, replied, user
from support.model import Raw, Tokens


def stream(*items):
    return Raw(*(event("response.output_item.done", item=item) for item in items), event("response.completed"))


def test_reasoning_and_phases_go_back_in_their_order(ask, model):
    reasoning = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "opaque"}
    content = [{"type": "output_text", "text": "Looking", "annotations": []}]
    message = {"type": "message", "role": "assistant", "content": content, "phase": "commentary"}
    call = {"type": "function_call", "call_id": "c1", "name": "read", "arguments": "{}"}
    model.will(stream(reasoning | {"status": "completed"}, message | {"id": "msg_1"}, call | {"id": "fc_1"}))
    ask(user(), *replied(ask(protocol="responses", tools=[READ])), protocol="responses", tools=[READ])
    body = model.requests[1].body
    assert body["input"][1:4] == [reasoning, message, call]
    assert (body["store"], body["tools"][0]["strict"]) == (False, False)


def test_a_call_that_is_never_said_to_be_done(ask, model):
    added = event("response.output_item.added", item={"type": "function_call", "call_id": "c1", "name": "read"})
    pieces = [event("response.function_call_arguments.delta", delta=piece) for piece in ('{"path"', ': "a"}')]
    model.will(Raw(added, *pieces, event("response.completed")))
    assert [call["arguments"] for call in ask(protocol="responses", tools=[READ]).parts] == [{"path": "a"}]


def test_the_hosted_search(ask, model):
    actions = [{"type": "search", "queries": ["polars"]}, {"type": "open_page", "url": "https://a.test/"}]
    notes = [{"type": "url_citation", "url": "https://a.test/", "title": "A"}]
    message = {"type": "message", "content": [{"type": "output_text", "text": "Fast", "annotations": notes}]}
    model.will(stream(*({"type": "web_search_call", "action": action} for action in actions), message))
    assert ask(protocol="responses", search_tool="web_search", uses=(3, 0)).parts == [
        {"type": "web", "action": "search", "target": "polars"},
        {"type": "web", "action": "fetch", "target": "https://a.test/"},
        {"type": "text", "text": "Fast"},
        {"type": "source", "title": "A", "url": "https://a.test/", "cited": True},
    ]
    assert (model.requests[0].body["tools"], model.requests[0].body["max_tool_calls"]) == ([{"type": "web_search"}], 3)


def test_an_answer_that_fills_its_limit_was_cut_whatever_its_status(ask, model):
    model.default = ["Once upon", Tokens(10, 24)]
    assert [ask(protocol="responses", max_output_tokens=limit).finish for limit in (24, 25)] == ["length", "stop"]
