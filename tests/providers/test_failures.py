"""Each failure has its kind, the endpoint's own words and no secret."""

import itertools
import json
import time
from email.utils import formatdate
from urllib.parse import quote

import pytest
from support.asking import DONE, KEY, PROTOCOLS, delta
from support.model import Drop, Model, Raw, Refuse, sse


def body(status, document):
    return Raw(json.dumps(document), status=status, content_type="application/json")


UPSTREAM = json.dumps({"error": {"message": "prompt is too long: 210000 tokens > 200000 maximum"}})
KINDS = [
    (Refuse(401, "Incorrect API key provided"), "auth", False),
    (Refuse(403, "Project does not have access to this model"), "auth", False),
    (
        body(400, [{"error": {"code": 400, "message": "API key not valid. Please pass a valid API key."}}]),
        "auth",
        False,
    ),
    (Refuse(429, "You exceeded your current quota", code="insufficient_quota"), "quota", False),
    (Refuse(400, "Your credit balance is too low to access the API"), "quota", False),
    (Refuse(402, "This request requires more credits, or fewer max_tokens"), "quota", False),
    (Refuse(429, "Rate limit reached. Add a payment method under billing to raise it"), "rate_limit", True),
    (Refuse(429, "You exceeded your current quota. Please retry in 20.5s."), "rate_limit", True),
    (body(400, {"message": "Too many tokens, please wait before trying again."}), "rate_limit", True),
    (Refuse(413, "Request too large on tokens per minute (TPM): Limit 6000"), "context_overflow", False),
    (Refuse(400, "Too long", code="context_length_exceeded"), "context_overflow", False),
    (Refuse(400, "request (4031 tokens) exceeds the available context size (2048 tokens)"), "context_overflow", False),
    (Refuse(400, "input length and `max_tokens` exceed context limit: 199000 + 8192"), "context_overflow", False),
    (Refuse(400, "The input token count (1200000) exceeds the maximum number"), "context_overflow", False),
    (Refuse(400, "Provider returned error", metadata={"raw": UPSTREAM}), "context_overflow", False),
    (Raw("<h1>413 Request Entity Too Large</h1>", status=413), "context_overflow", False),
    (Refuse(400, "The prompt was filtered", code="content_filter"), "content_filter", False),
    (Refuse(403, "Your input was flagged by moderation"), "content_filter", False),
    (Refuse(404, "The model `x` does not exist"), "provider", False),
    (Refuse(529, "Overloaded", type="overloaded_error"), "provider", True),
    (Raw("<html>Bad gateway</html>", status=502), "provider", True),
    (Raw("<html>Blocked by the firewall</html>", status=403), "provider", False),
    (Raw("<html>Not found. See: Authentication, Rate limits</html>", status=404), "provider", False),
    (Raw("<html>Slow down</html>", status=429), "rate_limit", True),
    (Raw("{", Drop(), status=503), "provider", True),
    (Raw("<html>Sign in: authentication required</html>", content_type="text/html"), "provider", False),
    (Raw(sse({"error": {"code": 429, "message": "Busy"}})), "rate_limit", True),
    (Raw(sse({"type": "error", "error": {"type": "overloaded_error"}}, "error")), "provider", True),
    (Raw(), "provider", True),
    (Raw(Drop()), "network", True),
]

SHAPES = [
    sse({"error": "Out of memory"}),
    sse({"error": {"message": "Out of memory"}, "choices": []}),
    sse({"choices": [{"finish_reason": "error", "error": {"message": "Out of memory"}}]}),
    sse({"object": "error", "message": "Out of memory"}) + DONE,
    sse({"detail": "Out of memory"}),
    sse({"message": "Out of memory"}, "error"),
    sse("Out of memory", "error"),
    sse([{"error": {"message": "Out of memory"}}]),
    'error: {"message": "Out of memory"}\n\n',
    json.dumps([{"error": {"message": "Out of memory"}}], indent=2),
    json.dumps({"error": {"message": "Out of memory"}}) + "\n\n" + DONE,
    "<html><style>p {}</style><p>Out of&#32;memory</p></html>",
    "<html><title>Out of memory</title><script>reload()",
    "<Error><Code>Out of</Code><Message>memory</Message></Error>",
]


@pytest.mark.parametrize(("reply", "kind", "passing"), KINDS)
def test_kinds(ask, model, reply, kind, passing):
    model.default = reply
    for protocol in PROTOCOLS:
        error = ask.failure(protocol=protocol)
        assert (error.kind, error.passing) == (kind, passing), error
    assert len(model.requests) == len(PROTOCOLS)


@pytest.mark.parametrize(
    ("reply", "kind", "cause"),
    [
        (Refuse(401, "You lack permission"), "auth", None),
        (Refuse(403, "Your API key was reported as leaked"), "auth", None),
        (Refuse(403, "The security token included in the request is invalid"), "auth", None),
        (Refuse(403, "Your API key does not have permission to use this resource"), "auth", "access"),
        (Refuse(403, "Stopped by rule 7"), "auth", "access"),
        (Raw("<html>Blocked by the firewall</html>", status=403), "provider", "access"),
        (Refuse(403, "No", code="unsupported_country_region_territory"), "provider", "region"),
        (Refuse(403, "This model is not available in your region."), "provider", "region"),
        (Refuse(400, "User location is not supported for the API use."), "provider", "region"),
        (Refuse(451, "Unavailable for legal reasons"), "provider", "region"),
        (Refuse(403, "Your input was flagged by moderation"), "content_filter", None),
        (Refuse(404, "The model `x` does not exist"), "provider", "not_found"),
    ],
)
def test_only_a_refusal_of_the_key_blames_the_key(ask, model, reply, kind, cause):
    model.default = reply
    error = ask.failure()
    assert (error.kind, error.cause) == (kind, cause)
    assert ("did not accept the API key" in str(error)) == (kind == "auth" and not cause)
    assert cause != "region" or not (error.objection and error.objection.likely)


@pytest.mark.parametrize("before", ["", "Half"])
@pytest.mark.parametrize("shape", SHAPES)
def test_an_error_inside_a_200_in_any_shape(ask, model, shape, before):
    model.will(Raw(before and delta(content=before), shape))
    assert "“Out of memory”. " in str(ask.failure())
    assert ask.heard.said == before


@pytest.mark.parametrize("event", ['data: {"choices": [{"delta"\n\n', delta(content=7), sse({"choices": "a"})])
def test_a_garbled_event_is_not_passed_over(ask, model, event):
    model.will(Raw(event, DONE))
    assert ask.failure().kind == "provider"


@pytest.mark.parametrize(
    ("headers", "words", "seconds"),
    [
        ({"Retry-After": "7"}, "", 7),
        ({"Retry-After": "1", "retry-after-ms": "250"}, "", 0.25),
        ({"Retry-After": formatdate(0, usegmt=True)}, "", 0),
        ({"Retry-After": "nan"}, "Please try again in 1m2.5s.", 62.5),
        ({}, "Retry after 20 seconds", 20),
        ({"Retry-After": "soon"}, "", None),
    ],
)
def test_when_to_retry(ask, model, headers, words, seconds):
    model.will(Refuse(429, words, headers=headers))
    assert ask.failure().retry_after == seconds


def test_a_date_to_retry_at(ask, model):
    model.will(Refuse(503, headers={"Retry-After": formatdate(time.time() + 3600, usegmt=True)}))
    assert ask.failure().retry_after == pytest.approx(3600, abs=300)


@pytest.mark.parametrize(
    "quoted",
    [
        KEY,
        f"{KEY[:10]}****{KEY[-4:]}",
        f"sk-...{KEY[-4:]}",
        KEY[-4:],
        KEY[5:20],
        "t0k/en+Value99",
        quote("t0k/en+Value99", ""),
        "pin7",
    ],
)
def test_secrets_are_taken_out_of_the_endpoints_words(ask, model, quoted):
    model.will(Refuse(401, f"The key {quoted} is unknown."))
    error = ask.failure(headers={"X-Gateway": "Bearer t0k/en+Value99", "X-Pin": "pin7"})
    assert "“The key [secret] is unknown.”" in str(error)


def test_a_placeholder_key_leaves_words_alone(ask, model):
    model.will(Refuse(404, "The model does not exist"))
    assert "does not exist" in str(ask.failure(key="x"))


def test_half_a_surrogate_pair_in_a_complaint_is_replaced(ask, model):
    model.will(Refuse(400, "Bad \ud83d"))
    assert "“Bad \ufffd”" in str(ask.failure())


@pytest.mark.parametrize("status", [301, 307])
def test_a_redirect_is_not_followed(ask, model, status):
    with Model() as elsewhere:
        model.will(Raw(status=status, headers={"Location": f"{elsewhere.url}/chat/completions?state=1"}))
        assert f"“{elsewhere.url}/chat/completions”" in str(ask.failure())
        assert elsewhere.requests == elsewhere.gets == []


@pytest.mark.parametrize(("status", "start"), [(500, ""), (200, "data: {"), (200, "<html>\n")])
def test_an_endless_body_is_given_up(ask, model, status, start):
    model.will(Raw(start, (piece for piece in itertools.repeat("x" * 2**16)), status=status))
    error = ask.failure()
    assert (error.kind, len(str(error)) < 1000, model.requests[0].hung_up()) == ("provider", True, True)
