"""A turn under the rules of real vendors: allowances, balances, rejected calls, endings and bound thinking."""

import asyncio
import json
from itertools import pairwise

import pytest
from support.asking import DONE, PROTOCOLS, delta, event
from support.model import Call, Fail, Gate, Raw, Refuse, Think, Tokens
from support.model_talk import OWNER, Talk, warnings
from support.model_wire import SIGNATURE

from jupyter_hosted_chat.chat.errors import TooLarge

LIMITS = ("max_tokens", "max_completion_tokens", "max_output_tokens")
GROQ = "Request too large for model `m` on tokens per minute (TPM): Limit 8000, Requested {}, please reduce it."
ANTHROPIC = "This request would exceed your organization's rate limit of 8,000 input tokens per minute."
BAD_CALL = "Tool call validation failed: parameters for tool look did not match schema: missing properties: 'at'"


def limit_of(request):
    return next((request.body[name] for name in LIMITS if name in request.body), None)


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize(("status", "words"), [(413, GROQ), (429, GROQ), (429, ANTHROPIC)])
async def test_a_minutes_allowance_becomes_the_window_after_one_refusal(start, model, protocol, status, words):
    refused = []

    def answer(request):
        size = len(request.text) // 4
        if (counted := size + (words is GROQ and (limit_of(request) or 0))) <= 8000:
            return ["ok", Tokens(size, 1)]
        refused.append(request)
        return Refuse(status, words.format(counted), code="rate_limit_exceeded", headers={"Retry-After": "20"})

    talk, model.default = await Talk.open(start, model, protocol=protocol, context_window=131_072), answer
    notices = [notice["type"] for _ in range(16) for notice in (await talk.ask("word " * 600))["notices"]]
    assert (len(refused), notices.count("warning"), await talk.learned()) == (1, 1, ["allowance"])
    assert 1 <= notices.count("compaction") <= 4
    with pytest.raises(TooLarge, match="8,000 tokens a minute"):
        await talk.ask("word " * 8000)


async def test_a_summary_that_meets_the_allowance_first_is_made_to_fit_it(start, model):
    talk = await Talk.open(start, model, protocol="anthropic", context_window=131_072)
    for _ in range(8):
        await talk.ask("word " * 8000)

    def size(request):
        return len(request.text) // 4 + limit_of(request)

    refused = model.when(lambda request: size(request) > 8000, lambda request: Refuse(413, GROQ.format(size(request))))
    await talk.process.services.chat.compact(OWNER, talk.process.conversation_id)
    assert len(refused) == 1


async def test_an_allowance_that_is_only_used_up_is_waited_for(start, model):
    talk = await Talk.open(start, model)
    model.will(Refuse(429, "Rate limit on tokens per minute (TPM): Limit 8000, Used 7900, Requested 400. Retry in 1ms"))
    await talk.ask()
    assert ([event.kind for event in talk.events].count("retry"), await talk.learned()) == (1, [])


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("profile", [{}, {"max_output_tokens": 9000}, {"parameters": {"max_tokens": 9000}}])
async def test_a_small_balance_limits_one_reply_and_is_not_remembered(start, model, protocol, profile):
    def answer(request):
        if max([request.body[name] for name in LIMITS if name in request.body] or [65_536]) <= balance:
            return "ok"
        return Refuse(402, f"This requires more credits, or fewer max_tokens. You can only afford {balance}.")

    talk, model.default = await Talk.open(start, model, protocol=protocol, **profile), answer
    for balance in (3010, 120):
        assert "balance is low" in warnings(await talk.ask())[0]
        assert (len(talk.requests), limit_of(talk.requests[-1])) == (2, balance)
    balance = 3
    assert ((await talk.ask(ends="failed"))["error"]["kind"], len(talk.requests)) == ("quota", 1)
    balance = 100_000
    assert (warnings(await talk.ask()), await talk.learned()) == ([], [])


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize(
    ("rejection", "kept"),
    [
        (Refuse(400, BAD_CALL, code="tool_use_failed"), []),
        (Fail(BAD_CALL, code="tool_use_failed"), []),
        ([Think("Hm"), "Let me look", Fail(BAD_CALL, code="tool_use_failed")], ["Let me look"]),
    ],
)
async def test_a_call_that_the_endpoint_rejects_gets_another_try(start, model, mcp, protocol, rejection, kept):
    talk = await Talk.open(start, model, protocol=protocol)
    model.will(rejection, Call("look", at="a"), "Done")
    await talk.ask()
    assert ["missing properties" in request.text for request in talk.requests] == [False, True, False]
    assert (mcp.reached, await talk.process.texts(), await talk.learned()) == (["a"], ["Go", *kept, "Done"], [])
    assert talk.requests[1].tools == talk.requests[0].tools


async def test_tries_at_a_rejected_call_end(start, model):
    talk, model.default = await Talk.open(start, model), Refuse(400, BAD_CALL, code="tool_use_failed")
    turn = await talk.ask(ends="failed")
    assert ("missing properties" in turn["error"]["message"], len(talk.requests)) == (True, 3)


def ending(protocol, reason):
    """Nothing but a call, with this finish reason."""
    arguments = json.dumps({"at": "w"})
    if protocol == "openai":
        call = {"index": 0, "id": "c", "function": {"name": "write", "arguments": arguments}}
        return Raw(delta(tool_calls=[call]), delta(reason), delta("stop"), DONE)
    if protocol == "anthropic":
        block = {"type": "tool_use", "id": "c", "name": "write", "input": {"at": "w"}}
        start = event("content_block_start", index=0, content_block=block)
        return Raw(start, event("message_delta", delta={"stop_reason": reason}), event("message_stop"))
    item = {"type": "function_call", "call_id": "c", "name": "write", "arguments": arguments}
    return Raw(event("response.completed", response={"status": reason, "output": [item]}))


@pytest.mark.parametrize("protocol", PROTOCOLS)
async def test_only_an_ending_that_is_known_to_be_good_runs_a_tool(start, model, mcp, protocol):
    talk = await Talk.open(start, model, protocol=protocol)
    for reason in ("network_error", "schema_enforcement_failed", "MALFORMED_FUNCTION_CALL", "cancelled", 7):
        model.will(ending(protocol, reason))
        turn = await talk.ask(ends="failed")
        assert (f"“{reason}”" in turn["error"]["message"], turn["finish"], len(talk.requests)) == (True, "cut_off", 1)
    model.will(ending(protocol, "model_context_window_exceeded"))
    assert ((await talk.ask(ends="failed"))["error"]["kind"], mcp.reached) == ("context_overflow", [])
    good = ("eos", "end_turn", "STOP", "function_call", "stop_sequence", "tool_use", "COMPLETE", "endTurn")
    for reason in good:
        model.will(ending(protocol, reason))
        await talk.ask()
    assert len(mcp.reached) == len(good)


def searching(number, *waits):
    """It thinks, searches once, and calls a tool."""
    blocks = [
        {"type": "thinking", "thinking": "Hm", "signature": SIGNATURE},
        {"type": "server_tool_use", "id": f"s{number}", "name": "web_search", "input": {"query": "joins"}},
        {"type": "web_search_tool_result", "tool_use_id": f"s{number}", "content": []},
        {"type": "tool_use", "id": f"c{number}", "name": "look", "input": {"at": "a"}},
    ]
    starts = [event("content_block_start", index=0, content_block=block) for block in blocks]
    signed = event("content_block_delta", index=0, delta={"signature": SIGNATURE})
    return Raw(*waits, starts[0], signed, *starts[1:], event("message_stop"))


async def test_thinking_outlasts_searches_until_the_model_goes_beyond_its_limit(start, model):
    talk = await Talk.open(start, model, protocol="anthropic", search_tool="web_search_20250305")
    model.will(*map(searching, range(4)))
    await talk.ask()
    assert [request.tools.get("web_search", {}).get("max_uses") for request in talk.requests] == [3, 3, 3, 3, None]
    assert [request.text.count(SIGNATURE) for request in talk.requests] == [0, 1, 2, 3, 0]


async def test_a_resumed_reply_sends_its_thinking_back(start, model):
    talk = await Talk.open(start, model, protocol="anthropic", search_tool="web_search_20250305")
    model.will(searching(0), Refuse(402))
    await talk.ask(ends="failed")
    await talk.resume()
    assert SIGNATURE in talk.requests[0].text and talk.requests[0].body == model.requests[1].body


@pytest.mark.parametrize("off", [{"web_search": False}, {"disabled_tools": ["web/web_search"]}])
async def test_the_endpoints_own_search_can_be_turned_off_during_a_reply(start, model, off):
    talk = await Talk.open(start, model, protocol="anthropic", search_tool="web_search_20250305")
    model.will(searching(0, gate := Gate()))
    turn = await talk.process.send()
    await asyncio.to_thread(gate.reached)
    await talk.process.services.conversations.change(OWNER, talk.process.conversation_id, {}, off)
    gate.open()
    await talk.process.ended(turn)
    assert ["web_search" in request.tools for request in model.requests] == [True, False]


async def test_a_resumed_reply_lists_its_questions_sources_once(start, model):
    talk, passage = await Talk.open(start, model), {"type": "passage", "path": "a.md", "text": "A", "score": 1.0}
    model.will(Refuse(402), Call("look", at="a"), Refuse(402))
    await talk.ask(parts=[passage], ends="failed")
    await talk.resume(ends="failed")
    await talk.resume()
    assert await talk.process.parts("source", "path") == ["a.md"]


@pytest.mark.parametrize(
    ("protocol", "fragment"),
    [
        ("openai", delta(tool_calls=[{"index": 0, "function": {"name": "look", "arguments": "{"}}])),
        ("anthropic", event("content_block_delta", index=0, delta={"signature": "s"})),
        ("responses", event("response.function_call_arguments.delta", delta="{")),
    ],
    ids=PROTOCOLS,
)
async def test_a_piece_that_shows_nothing_ends_a_silence_and_a_ping_does_not(start, model, until, protocol, fragment):
    talk = await Talk.open(start, model, protocol=protocol)
    gates = [Gate() for _ in range(3)]
    model.will(Raw(gates[0], ": ping\n\n", event("ping"), gates[1], fragment, gates[2]))
    turn = await talk.process.send()
    await asyncio.to_thread(gates[0].reached)
    partial = talk.process.services.turns.running[turn].replies[0].partial
    heard, partial.heard = [], lambda: heard.append(gates[1].opening.is_set())
    for gate, following in pairwise(gates):
        gate.open()
        await asyncio.to_thread(following.reached)
    await until(lambda: True in heard)
    await talk.process.stop(turn)
    assert False not in heard
