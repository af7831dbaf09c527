"""What an endpoint refuses is sent differently, reported once, and not tried again."""

import json

import pytest
from support.asking import DONE, LIST, PICTURE, PROTOCOLS, READ, delta, replied, user
from support.model import Fail, Raw, Refuse

from jupyter_hosted_chat.chat.exchange import PromptMessage, ToolDefinition

CALL = {"type": "tool_call", "call_id": "call_0123456789", "name": "read", "arguments": {"path": "a"}}
HISTORY = [
    user(images=(PICTURE,)),
    PromptMessage("assistant", calls=(CALL,)),
    PromptMessage("tool", "print(1)", images=(PICTURE,), call_id=CALL["call_id"]),
]
PYDANTIC = {"detail": [{"loc": ["body", "stream_options"], "msg": "Extra inputs", "input": {"max_tokens": 1}}]}
EVERYTHING = {
    "tools": [READ, LIST],
    "uses": (3, 2),
    "search_tool": "gateway:web_search",
    "fetch_tool": "gateway:web_fetch",
    "cache": "1h",
    "max_output_tokens": 20_000,
    "parameters": {"reasoning_effort": "low", "temperature": 0.5, "provider": {"zdr": True}},
}


def holding(text):
    return lambda request: text in request.text


def lacking(text):
    return lambda request: text not in request.text


def bad(words, **error):
    return Refuse(400, words, **error)


# the protocol, which requests are refused, how, and the quirk
REFUSALS = [
    ("openai", holding("stream_options"), Raw(json.dumps(PYDANTIC), status=422), "stream_options"),
    ("openai", holding("stream_options"), Fail("include_usage is unknown"), "stream_options"),
    ("openai", holding('"stream"'), bad("Your organization must be verified", param="stream"), "stream"),
    (
        "openai",
        lacking("max_completion_tokens"),
        bad("'max_tokens' is not supported. Use 'max_completion_tokens'"),
        "max_tokens",
    ),
    (
        "openai",
        holding("cache_control"),
        bad("Unknown parameter: messages[0].content[0].cache_control"),
        "cache_control",
    ),
    ("openai", holding("20000"), bad("max_tokens is too large: 20000. At most 4096 are allowed"), "output_limit:4096"),
    ("openai", holding('"tool'), Refuse(500, "tools param requires --jinja flag"), "tools"),
    ("openai", holding('"tool'), bad('"auto" tool choice requires --enable-auto-tool-choice'), "tools"),
    ("openai", holding('"tool'), bad("library/gemma:2b does not support tools"), "tools"),
    ("openai", holding('"tool'), Refuse(404, "No endpoints found that support tool use"), "tools"),
    ("openai", holding("image_url"), Refuse(500, "image input is not supported"), "images"),
    (
        "openai",
        holding("image_url"),
        bad("Invalid content type. image_url is only supported by certain models."),
        "images",
    ),
    ("openai", holding("image_url"), bad("messages[1]: unknown variant `image_url`, expected `text`"), "images"),
    ("openai", holding("image_url"), Refuse(404, "No endpoints found that support image input"), "images"),
    ("openai", holding("image_url"), bad("Model does not support images. Please use a model that does."), "images"),
    ("openai", holding('"tool'), bad("Function calling is not enabled for models/gemma-3"), "tools"),
    ("openai", holding('"tool'), bad("`tool calling` is not supported with this model"), "tools"),
    ("openai", holding('"tool'), bad("Unrecognized request argument supplied: tools"), "tools"),
    (
        "openai",
        holding("20000"),
        Refuse(429, "output tokens per minute: Limit 4000, Requested 20000"),
        "output_limit:4000",
    ),
    ("openai", holding('"system"'), bad("System role not supported"), "system_role"),
    (
        "openai",
        holding("call_0123"),
        bad("Tool call id was x but must be a-z, A-Z, 0-9, with a length of 9"),
        "short_ids",
    ),
    ("openai", lacking("I have the results"), bad("Unexpected role 'user' after role 'tool'"), "user_after_tool"),
    ("openai", holding('"content": null'), bad("messages[2].content: expected a string, got null"), "null_content"),
    ("openai", lacking("reasoning_content"), bad("The `reasoning_content` must be passed back"), "blank_reasoning"),
    ("openai", lacking("thought_signature"), bad("Function call is missing a thought_signature"), "unsigned_calls"),
    (
        "openai",
        holding('"messages"'),
        bad("Tools with reasoning_effort are not supported. Use /v1/responses"),
        "responses",
    ),
    ("anthropic", holding('"ttl"'), bad("system.0.cache_control.ephemeral.ttl: Extra inputs are not permitted"), "ttl"),
    ("anthropic", holding("cache_control"), bad("cache_control: Extra inputs are not permitted"), "cache_control"),
    (
        "anthropic",
        holding("20000"),
        bad("max_tokens: 20000 > 8192, the maximum for model-20241022"),
        "output_limit:8192",
    ),
    ("anthropic", holding("web_fetch"), Refuse(403, "No right", code="web_fetch_not_enabled"), "web_fetch"),
    ("anthropic", holding("web_search"), bad("tools.2: tag 'gateway:web_search' is not expected"), "web_search"),
    ("anthropic", lambda r: "x-api-key" in r.headers, Refuse(401, "Missing Authorization header"), "bearer"),
    ("responses", holding('"include"'), bad("Encrypted content is not supported", param="include"), "include"),
    ("responses", holding('"store"'), bad("Unrecognized request argument supplied: store"), "store"),
    ("responses", holding('"store"'), bad("store: Extra inputs are not permitted"), "store"),
    ("responses", holding("max_tool_calls"), bad("Unknown parameter: 'max_tool_calls'"), "max_tool_calls"),
]


@pytest.mark.parametrize(("protocol", "refused", "refusal", "quirk"), REFUSALS, ids=[row[3] for row in REFUSALS])
def test_a_refusal_is_learnt_from(ask, model, protocol, refused, refusal, quirk):
    model.default = lambda request: refusal if refused(request) else "ok"
    ask(*HISTORY, protocol=protocol, **EVERYTHING)
    assert (list(ask.heard.quirks), len(model.requests)) == ([quirk], 2)
    assert "print(1)" in model.requests[1].text
    ask(*HISTORY, protocol=protocol, quirks=[quirk], **EVERYTHING)
    assert (ask.heard.quirks, len(model.requests)) == ({}, 3)


def test_several_options_are_dropped_one_after_another(ask, model):
    names = ["stream_options", "max_tokens", "max_completion_tokens"]
    model.default = lambda request: next((bad(f"Unknown: {name}") for name in names if name in request.body), "ok")
    ask(max_output_tokens=100)
    assert list(ask.heard.quirks) == names


def test_an_adjustment_that_did_not_help_is_not_remembered(ask, model):
    model.default = bad("Something about stream_options")
    assert "Something about" in str(ask.failure())
    assert (ask.heard.quirks, len(model.requests)) == ({}, 2)


@pytest.mark.parametrize(
    "reply",
    [
        Refuse(503, "tools are not available"),
        Refuse(429, "max_tokens per minute"),
        bad("Unsupported image format"),
        bad("Animated GIF images are not supported"),
        bad("This model does not support images larger than that"),
        bad("Role tool: images are not supported"),
        bad("Image is not supported"),
        bad("Tool use is not supported for this model when an image is attached"),
        bad("More than 128 tools are not supported"),
        bad("This model does not support tools with recursive definitions"),
        bad("Invalid schema for function 'read': property `temperature` is not supported"),
        bad("messages.1.content.0: invalid `encrypted_content` in web_search_tool_result"),
        bad("Rate limit: 1000 tokens per minute, requested 2000"),
        bad("Failed to call a function"),
        bad("Provider returned error: the stream broke"),
        ["Half", Fail("stream_options is not supported")],
    ],
)
def test_other_failures_cost_no_ability(ask, model, reply):
    model.will(reply)
    ask.failure(*HISTORY, **EVERYTHING)
    assert (ask.heard.quirks, len(model.requests)) == ({}, 1)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_profile_without_tools_reads_earlier_calls_as_text(ask, model, protocol):
    ask(*HISTORY, user("And?"), protocol=protocol, takes_tools=False)
    assert [(message.role, message.text) for message in model.requests[0].messages[1:]] == [
        ("assistant", '[Called read with {"path": "a"}]'),
        ("user", "[The tool returned]\nprint(1)\n\nAnd?"),
    ]


@pytest.mark.parametrize(
    ("refused", "words"),
    [
        ("cache_control", "cache_control cannot be set for empty text blocks"),
        ('"system"', "The system prompt contains words that are not allowed"),
        ("20000", "max_tokens must be at most 5120, the remaining room"),
    ],
)
def test_a_refusal_of_what_one_request_holds_changes_that_request_alone(ask, model, refused, words):
    model.default = lambda request: bad(words) if refused in request.text else "ok"
    ask(*HISTORY, **EVERYTHING)
    assert (ask.heard.quirks, len(ask.heard.warnings)) == ({}, 1)


def test_only_the_adjustment_that_helped_is_remembered(ask, model):
    words = "Request {}: stream_options or cache_control is wrong"
    model.default = lambda r: bad(words.format(len(model.requests))) if "cache_control" in r.text else "ok"
    ask(**EVERYTHING)
    assert list(ask.heard.quirks) == ["cache_control"]


def test_an_error_that_quotes_a_tool_teaches_nothing(ask, model):
    model.will(bad("Bad description: This model does not support tools."))
    ask.failure(tools=[ToolDefinition("read", "This model does not support tools.", READ.parameters)])
    assert len(model.requests) == 1


@pytest.mark.parametrize("name", ["reasoning", "reasoning_content"])
def test_reasoning_goes_back_under_its_own_name_unless_that_is_refused(ask, model, name):
    options = {"parameters": {"reasoning": {"effort": "low"}}}
    model.will(Raw(delta(**{name: "Plan"}), delta("stop", content="Hi"), DONE))
    answer = ask(**options)
    model.will(bad(f"'messages.2' : for 'role:assistant' property '{name}' is unsupported"))
    ask(user(), *replied(answer), user(), **options)
    assert len(ask.heard.quirks) == 1
    ask(user(), *replied(answer, same_issuer=False), user(), **options)
    plain = {"role": "assistant", "content": "Hi"}
    assert [request.body["messages"][2] for request in model.requests[1:]] == [plain | {name: "Plan"}, plain, plain]
    assert all("reasoning" in request.body for request in model.requests)
