"""Endpoints that give their model less than they were sent, and say so only by their count. And those that seem to."""

import json
import re

import pytest
from support.asking import PROTOCOLS
from support.model import Call, Refuse, Think, Tokens
from support.model_talk import OWNER, POLICY, Talk, picture, warnings

from jupyter_hosted_chat.chat.errors import TooLarge
from jupyter_hosted_chat.engine.context import prompts

PROSE = "Quarterly revenue by region, with returns netted out. "


def sizes(request, count=lambda text: len(text) // 4):
    """Of the system prompt with the tools, and of each message."""
    tools = json.dumps(list(request.tools.values())) if request.tools else ""
    return count(request.system + tools), [4 + count(message.text) for message in request.messages]


def whole(request, **options):
    fixed, messages = sizes(request, **options)
    return fixed + sum(messages)


def truncating(request, window):
    return min(whole(request), window)


def dropping(request, window, overlong=lambda window: window):
    """As Ollama does: the oldest messages go, and the last one is cut if it is too long by itself."""
    fixed, messages = sizes(request)
    while len(messages) > 1 and fixed + sum(messages) > window:
        del messages[0]
    return count if (count := fixed + sum(messages)) <= window else overlong(window)


def halving(request, window):
    return dropping(request, window, lambda window: window // 2 + 2)


def cutting(counter, window, when_cut="From a part"):
    def reply(request):
        return [when_cut if whole(request) > window else "Whole", Tokens(counter(request, window), 1)]

    return reply


def purposes(turns):
    return [step["purpose"] for turn in turns for step in turn["steps"]]


@pytest.mark.parametrize(
    ("protocol", "counter", "window", "sentences"),
    [
        *((protocol, truncating, 4096, 40) for protocol in PROTOCOLS),
        ("openai", truncating, 2048, 25),
        ("openai", truncating, 6000, 60),
        ("openai", dropping, 4096, 40),
        ("openai", dropping, 4096, 160),
        ("openai", dropping, 8192, 90),
        ("openai", dropping, 2048, 15),
    ],
)
async def test_the_window_is_learnt_and_no_answer_to_a_part_is_kept(start, model, protocol, counter, window, sentences):
    talk, model.default = await Talk.open(start, model, protocol=protocol), cutting(counter, window)
    turns = [await talk.ask(PROSE * sentences) for _ in range(10)]
    assert (await talk.process.texts())[1::2] == ["Whole"] * 10
    [warning] = [warning for turn in turns for warning in warnings(turn)]
    assert f"cuts prompts at {window:,} tokens" in warning and "OLLAMA_CONTEXT_LENGTH" in warning
    assert (purposes(turns).count("answer"), await talk.learned()) == (11, ["window"])
    assert "summary" in purposes(turns)


async def test_watchers_are_told_to_drop_the_answer_and_its_calls_do_not_run(start, model, mcp):
    talk, cut = await Talk.open(start, model), cutting(truncating, 2048)
    await talk.ask("Hello")
    model.will([Call("look", at=PROSE * 200)], lambda request: [*cut(request), Call("write", at="blindly")])
    model.default = cut
    turn = await talk.ask()
    told = [event.data.get("text", event.kind) for event in talk.events if event.kind in ("delta", "discard")]
    assert (told, len(mcp.reached)) == (["From a part", "discard", "Whole"], 1)
    assert "message_id" in turn["steps"][-1] and "From a part" not in await talk.process.texts()


@pytest.mark.parametrize("counter", [truncating, halving])
@pytest.mark.parametrize("text", [PROSE * 800, "各地区的季度收入，已扣除退货。" * 1300], ids=["prose", "chinese"])
async def test_a_message_that_cannot_fit_fails_until_the_window_is_raised(start, model, counter, text):
    talk, model.default = await Talk.open(start, model), cutting(counter, 4096)
    error = (await talk.ask(text, ends="failed"))["error"]
    assert (
        error["kind"] == "context_overflow" and "at 4,096 tokens" in error["message"] and "num_ctx" in error["message"]
    )
    assert await talk.process.texts() == [text]
    with pytest.raises(TooLarge, match="num_ctx"):
        await (await talk.another()).ask(text)

    model.default = cutting(counter, 32_768)
    await talk.process.services.profile_editor.forget(OWNER, talk.profile_id)
    assert (warnings(await talk.resume()), await talk.process.texts()) == ([], [text, "Whole"])


async def test_counts_and_the_lesson_outlast_the_process(start, model):
    talk, model.default = await Talk.open(start, model), cutting(dropping, 4096)
    for _ in range(4):
        talk.process.services = (await start(policy=POLICY)).services
        await talk.ask(PROSE * 120)
    assert ((await talk.process.texts())[1::2], await talk.learned()) == (["Whole"] * 4, ["window"])
    assert "cuts prompts" in warnings(await (await talk.another()).ask())[0]


async def test_a_history_that_another_model_wrote_is_not_cut_either(start, model):
    talk = await Talk.open(start, model)
    await talk.ask(PROSE * 400)
    model.default = cutting(dropping, 4096)
    await talk.ask("And in short?")
    assert ((await talk.process.texts())[-1], await talk.learned()) == ("Whole", ["window"])


async def test_a_summary_is_not_made_of_a_part(start, model):
    talk = await Talk.open(start, model)
    for _ in range(4):
        await talk.ask(PROSE * 300)
    model.default = cutting(halving, 4096)
    checkpoint = await talk.process.services.chat.compact(OWNER, talk.process.conversation_id)
    assert (checkpoint.summary, await talk.learned()) == ("Whole", ["window"])


async def test_a_doubt_that_cannot_be_tested_is_told_or_settled_by_a_round_count(start, model):
    talk, model.default = await Talk.open(start, model), cutting(truncating, 3000)
    model.when(prompts.GAUGE, Refuse(402))
    assert "may have cut" in warnings(await talk.ask(PROSE * 800))[0]
    model.default = cutting(truncating, 4096)
    assert (await (await talk.another()).ask(PROSE * 330, ends="failed"))["error"]["kind"] == "context_overflow"


def runs(text):
    return len(re.findall(r"\w+|[^\w\s]+", text))


def uncached():
    seen = set()

    def count(request):
        new = [text for text in (request.system, *(message.text for message in request.messages)) if text not in seen]
        tools = 0 if seen else sizes(request)[0]
        seen.update(new)
        return tools + sum(4 + len(text) // 4 for text in new)

    return count


@pytest.mark.parametrize(
    ("counter", "text", "tests"),
    [
        (lambda: whole, PROSE * 60, 0),
        (lambda: lambda request: whole(request, count=lambda text: len(text) // 6), PROSE * 60, 0),
        (lambda: lambda request: whole(request, count=runs), f"a{' ' * 900}{'-' * 900}", 0),
        (lambda: lambda request: whole(request, count=lambda text: len(text) // 3), "季度收入" * 400, 0),
        (lambda: lambda request: 0, PROSE * 60, 0),
        (lambda: lambda request: 10, PROSE * 60, 0),
        (lambda: lambda request: 1000, PROSE * 60, 0),
        (lambda: lambda request: 1500, PROSE * 60, 2),
        (lambda: lambda request: 4096, PROSE * 30, 0),
        (uncached, PROSE * 30, 0),
        (uncached, PROSE * 120, 1),
    ],
)
async def test_a_count_that_is_only_low_raises_no_alarm(start, model, counter, text, tests):
    talk, count = await Talk.open(start, model), counter()
    model.default = lambda request: ["ok", Tokens(count(request), 1)]
    turns = [await talk.ask(f"{number} {text}") for number in range(8)]
    assert ([turn["notices"] for turn in turns], await talk.learned()) == ([[]] * 8, [])
    assert (purposes(turns).count("answer"), purposes(turns).count("gauge")) == (8, tests)


async def test_a_small_constant_is_not_tested_after_a_long_first_message(start, model):
    talk, model.default = await Talk.open(start, model), ["ok", Tokens(100, 1)]
    turns = [await talk.ask(text) for text in (PROSE * 500, "And?", "More")]
    assert (purposes(turns), [turn["notices"] for turn in turns]) == (["answer"] * 3, [[]] * 3)


async def test_a_true_count_that_hits_a_window_is_tested_once_and_briefly(start, model):
    talk, model.default = await Talk.open(start, model), lambda request: ["ok", Tokens(whole(request, count=runs), 1)]
    model.when("Quarterly", ["ok", Tokens(4096, 1)])
    turns = [await (await talk.another()).ask(PROSE * 300) for _ in range(3)]
    assert (purposes(turns).count("gauge"), [turn["notices"] for turn in turns]) == (1, [[]] * 3)
    assert 4096 < turns[0]["steps"][1]["usage"]["input_tokens"] < 1.5 * 4096


async def test_a_count_below_one_that_the_endpoint_has_given_is_not_tested(start, model):
    talk = await Talk.open(start, model)
    model.will(["ok", Tokens(6010, 1)], ["ok", Tokens(4096, 1)])
    turns = [await (await talk.another()).ask(PROSE * sentences) for sentences in (440, 300)]
    assert purposes(turns) == ["answer"] * 2


async def test_a_window_too_large_to_test_is_taken_from_the_counts_or_told(start, model):
    for count, learned, told in ((65_000, ["window"], "cuts prompts at 65,536"), (50_001, [], "may have cut")):
        talk = await Talk.open(start, model, name=str(count), context_window=200_000)
        model.will(["ok", Tokens(count, 1)], ["ok", Tokens(count, 1)])
        turns = [await talk.ask(PROSE * sentences) for sentences in (4000, 400)]
        assert told in warnings(turns[1])[0]
        assert ("gauge" in purposes(turns), await talk.learned()) == (False, learned)


@pytest.mark.parametrize(
    ("window", "text"), [(6000, PROSE * 700), (2500, "各地区的季度收入，已扣除退货。" * 600)], ids=["prose", "chinese"]
)
async def test_one_long_message_shows_an_unusual_window(start, model, window, text):
    talk, model.default = await Talk.open(start, model), cutting(truncating, window)
    assert f"at {window:,} tokens" in (await talk.ask(text, ends="failed"))["error"]["message"]


async def test_a_count_that_falls_with_reasoning_or_images_raises_no_alarm(start, model):
    talk = await Talk.open(start, model)
    model.will(
        [Think(PROSE * 200), Call("look", at="a"), Tokens(3000, 1)], ["ok", Tokens(5600, 1)], ["ok", Tokens(2100, 1)]
    )
    turns = [await talk.ask(PROSE * 90, picture()), await talk.ask(PROSE * 30)]
    assert purposes(turns) == ["answer"] * 3


def without_tools(request):
    return len(request.system) // 4 + sum(sizes(request)[1])


@pytest.mark.parametrize("protocol", PROTOCOLS)
async def test_an_endpoint_that_ignores_tools_is_reported_once_and_is_no_window(start, model, protocol):
    talk = await Talk.open(start, model, protocol=protocol)
    model.default = lambda request: ["I cannot read files", Tokens(without_tools(request), 5)]
    first, *later = [await talk.ask(text) for text in ("Read a.txt", PROSE * 200, PROSE * 200)]
    [warning] = warnings(first)
    assert "ignores tools" in warning and "--chat-template-file" in warning
    assert ([turn["notices"] for turn in later], len(model.requests), await talk.learned()) == ([[], []], 3, [])


async def test_a_model_that_calls_a_tool_has_seen_them_whatever_the_count(start, model):
    talk = await Talk.open(start, model)
    model.will(lambda request: [Call("look", at="a"), Tokens(without_tools(request), 5)])
    model.default = lambda request: ["ok", Tokens(without_tools(request), 5)]
    assert warnings(await talk.ask()) == []
