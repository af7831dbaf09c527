"""What holds in all three protocols."""

import asyncio
import itertools
import json

import pytest
from support.asking import KEY, LIST, PICTURE, PROTOCOLS, READ, Asker, Heard, endpoint, reasoning_of, replied, user
from support.model import Call, Drop, Fail, Finish, Gate, Pause, Raw, Silence, Think, Tokens
from support.model_wire import SIGNATURE

from jupyter_hosted_chat.chat.exchange import Prompt, PromptMessage, Usage
from jupyter_hosted_chat.chat.message import calls_of, text_of
from jupyter_hosted_chat.chat.tool import Tool
from jupyter_hosted_chat.providers.reading import Patience
from jupyter_hosted_chat.tools.offer import Offer

pytestmark = pytest.mark.parametrize("protocol", PROTOCOLS)


def test_text_reasoning_calls_and_usage(ask, model, protocol):
    calls = [Call("read", "a", path="é.py"), Call("list_files", "b")]
    model.will([Think("H"), Think("m"), "Let me ", "look", *calls, Tokens(100, 7, 60, 30, cost=0.5)])
    answer = ask(protocol=protocol, tools=[READ, LIST])
    assert answer.parts == [
        {"type": "reasoning", "text": "Hm"},
        {"type": "text", "text": "Let me look"},
        {"type": "tool_call", "call_id": "a", "name": "read", "arguments": {"path": "é.py"}},
        {"type": "tool_call", "call_id": "b", "name": "list_files", "arguments": {}},
    ]
    assert (answer.finish, answer.usage) == ("stop", Usage(100, 7, 60, 30, 0.5))
    request = model.requests[0]
    assert (request.protocol, request.system, list(request.tools)) == (protocol, "Be brief.", ["read", "list_files"])
    assert KEY in request.headers["x-api-key" if protocol == "anthropic" else "authorization"]


def test_a_plain_request_is_small(ask, model, protocol):
    assert ask(protocol=protocol, system="", key=None).usage is None
    own = {
        "openai": {"messages", "stream_options"},
        "anthropic": {"messages", "max_tokens"},
        "responses": {"input", "store", "include"},
    }
    assert set(model.requests[0].body) == {"model", "stream", *own[protocol]}
    assert not model.requests[0].headers.keys() & {"authorization", "x-api-key"}


def test_a_profiles_own_parameters_headers_and_limit(ask, model, protocol):
    parameters = {"temperature": 0.2, "model": "other", "tool_choice": "auto", "store": None}
    ask(protocol=protocol, parameters=parameters, headers={"X-Team": "a", "user-agent": "b"}, max_output_tokens=900)
    body, headers = model.requests[0].body, model.requests[0].headers
    assert (body["temperature"], body["model"], headers["x-team"], headers["user-agent"]) == (0.2, "scripted", "a", "b")
    assert not body.keys() & {"tool_choice", "store"}
    ask(protocol=protocol, max_output_tokens=900, room=500)
    name = "max_output_tokens" if protocol == "responses" else "max_tokens"
    assert [request.body[name] for request in model.requests] == [900, 500]


@pytest.mark.parametrize("finish", ["length", "content_filter", "cut_off"])
def test_an_unfinished_answer_keeps_its_text_and_calls_nothing(ask, model, protocol, finish):
    model.will([Think("Hm"), "Half", Call("read", path="a"), Finish(finish)])
    answer = ask(protocol=protocol, tools=[READ])
    assert (answer.finish, text_of(answer.parts), calls_of(answer.parts)) == (finish, "Half", [])
    ask(user(), *replied(answer), user("Go on"), protocol=protocol, tools=[READ])
    assert [message.text for message in model.requests[1].messages] == ["Go", "Half", "Go on"]


@pytest.mark.parametrize(("fault", "kind"), [(Fail("Upstream died"), "provider"), (Drop(), "network")])
def test_a_broken_stream_has_passed_its_text_on(ask, model, protocol, fault, kind):
    model.will(["Half", fault])
    error = ask.failure(protocol=protocol)
    assert (error.kind, ask.heard.said, len(model.requests)) == (kind, "Half", 1)
    assert ("Upstream died" in str(error)) == (kind == "provider")


def test_one_whole_document_instead_of_a_stream(ask, model, protocol):
    call = {"name": "read", "arguments": '{"path": "a"}'}
    message = {"reasoning_content": "Hm", "content": "Hi", "tool_calls": [{"id": "a", "function": call}]}
    documents = {
        "openai": {"choices": [{"message": message, "finish_reason": "stop"}]},
        "anthropic": {
            "content": [
                {"type": "thinking", "thinking": "Hm", "signature": SIGNATURE},
                {"type": "text", "text": "Hi"},
                {"type": "tool_use", "id": "a", "name": "read", "input": {"path": "a"}},
            ],
            "stop_reason": "tool_use",
        },
        "responses": {
            "status": "completed",
            "error": None,
            "output": [
                {"type": "reasoning", "summary": [{"text": "Hm"}]},
                {"type": "message", "content": [{"type": "output_text", "text": "Hi"}]},
                {"type": "function_call", "call_id": "a", **call},
            ],
        },
    }
    model.will(Raw(json.dumps(documents[protocol] | {"usage": {"input_tokens": 5, "output_tokens": 2}}, indent=2)))
    answer = ask(protocol=protocol, tools=[READ])
    assert (reasoning_of(answer.parts), text_of(answer.parts), answer.finish) == ("Hm", "Hi", "stop")
    assert ([call["arguments"] for call in calls_of(answer.parts)], answer.usage) == ([{"path": "a"}], Usage(5, 2))


@pytest.mark.parametrize("other", PROTOCOLS)
def test_a_history_moves_between_protocols(ask, model, protocol, other):
    ids = ["functions.read:0", "call_" + "x" * 80]
    model.will([Think("Hm"), "Looking", *(Call("read", call_id, path="a") for call_id in ids)], [Think("So"), "Done"])
    history = [user("See", images=(PICTURE,))]
    for _ in range(2):
        history += replied(ask(*history, protocol=protocol, tools=[READ]), same_issuer=protocol == other)
        if protocol != other:
            history[1] = PromptMessage("assistant", "Looking", calls=history[1].calls)
    ask(*history, user("Next"), protocol=other, tools=[READ])
    request = model.requests[-1]
    assert [(message.role, message.text) for message in request.messages] == [
        ("user", "See"),
        ("assistant", "Looking"),
        *[("tool", "result of read")] * 2,
        ("assistant", "Done"),
        ("user", "Next"),
    ]
    assert request.messages[0].images == 1
    assert [call[1:] for call in request.messages[1].calls] == [("read", {"path": "a"})] * 2
    assert ("Hm" in request.text) == (protocol == other)
    assert (SIGNATURE in request.text) == (protocol == other != "openai")


@pytest.mark.parametrize("after", [[], [user("And?")], [PromptMessage("assistant", "A plot"), user("And?")]])
def test_a_tool_result_can_hold_an_image(ask, model, protocol, after):
    call = {"type": "tool_call", "call_id": "a", "name": "made up.name", "arguments": {}, "unparsed": '{"pa'}
    result = PromptMessage("tool", images=(PICTURE,), call_id="a", failed=True)
    ask(user(), PromptMessage("assistant", calls=(call,)), result, *after, protocol=protocol, tools=[READ])
    assert sum(message.images for message in model.requests[0].messages) == 1
    assert model.requests[0].messages[1].calls == [("a", "made_up_name", {})]


def test_schemas_are_given_a_root_that_providers_accept(ask, model, protocol):
    by_name = {"properties": {"name": {"type": "string"}}, "required": ["name"]}
    schema = {"anyOf": [{"$ref": "#/$defs/A"}, {"properties": {"id": {"type": "integer"}}}], "$defs": {"A": by_name}}
    tools = [Tool("notes", "find", "Finds.", schema, None, None), Tool("notes", "bare", "", {}, None, None)]
    ask(protocol=protocol, tools=Offer(tools).definitions)
    tool = model.requests[0].tools["find"]
    sent = tool.get("parameters") or tool["input_schema"]
    assert (list(sent["properties"]), "required" in sent) == (["id", "name"], False)


def test_the_connection_is_used_again(ask, model, protocol):
    ask(protocol=protocol)
    ask(protocol=protocol)
    assert model.requests[0].client_port == model.requests[1].client_port


def test_cancelling_closes_even_a_silent_connection(ask, model, protocol):
    model.will(["Half", silence := Silence()])

    async def stop():
        asking = ask.providers.ask(endpoint(model.url, protocol=protocol), Prompt("", [user()]), Heard())
        task = asyncio.create_task(asking)
        await asyncio.to_thread(silence.reached)
        task.cancel()
        await asyncio.wait([task])
        return task.cancelled() and await asyncio.to_thread(model.requests[0].hung_up)

    assert ask.run(stop())


def test_streams_do_not_queue(ask, model, protocol):
    gate = Gate()
    model.default = [gate, "ok"]

    async def crowd():
        target = endpoint(model.url, protocol=protocol)
        answers = asyncio.gather(*(ask.providers.ask(target, Prompt("", [user()]), Heard()) for _ in range(110)))
        await asyncio.to_thread(model.request, 109)
        gate.open()
        return [text_of(answer.parts) for answer in await answers]

    assert ask.run(crowd()) == ["ok"] * 110


def test_thinking_may_be_silent_for_longer_than_writing(model, protocol):
    with Asker(model.url, patience=Patience(writing=0.2)) as ask:
        model.will([Pause(0.3), Think("Hm"), Pause(0.3), "Half", Silence()])
        error = ask.failure(protocol=protocol)
        assert (error.kind, error.passing, ask.heard.said) == ("network", False, "Half")
        assert "silent" in str(error)


def test_keep_alives_alone_do_not_hold_a_request_for_ever(model, protocol):
    with Asker(model.url, patience=Patience(keeping_alive=0.2)) as ask:
        model.will(Raw(piece for piece in itertools.cycle([": ping\n\n", 'data: {"type": "ping"}\n\n', Pause(0.02)])))
        assert "silent" in str(ask.failure(protocol=protocol))
