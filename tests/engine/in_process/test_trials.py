"""The search for a refused part costs no good part, and works where the refusal is disguised or in a summary."""

import itertools

import pytest
from support.asking import PROTOCOLS
from support.model import Call, Fail, Finish, Raw, Refuse, Think
from support.model_talk import OWNER, Talk, picture, warnings

NO = Refuse(400, "Zorblax says no")
FILTERED = Refuse(400, "The prompt was filtered", code="content_filter")


def refusing(*marks, refusal=NO):
    return lambda request: refusal if any(mark in request.text for mark in marks) else "ok"


async def talk_of(start, model, turns, *images, **profile):
    talk = await Talk.open(start, model, **profile)
    for number in range(turns):
        await talk.ask(f"<{number}>", *images[number : number + 1])
    return talk


def missing(talk, turns):
    return [number for number in range(turns) if f"<{number}>" not in talk.requests[-1].text]


@pytest.mark.parametrize(
    "refusal",
    [NO, FILTERED, Finish("content_filter"), Refuse(400, "Could not process image"), Refuse(400, "division by zero")],
)
@pytest.mark.parametrize("pattern", ["x", "xx", "x.x", "x.xx", "x..x", "x.x.x.x.x.x.x.x.x.x.x.x.x.x.x"])
async def test_refusals_that_come_and_go_cost_nothing_of_the_conversation(start, model, refusal, pattern):
    images = picture((8, 1)), picture((8, 2))
    talk, replies = await talk_of(start, model, 6, *images), iter(pattern)
    model.default = lambda _: refusal if next(replies, ".") == "x" else "ok"
    assert warnings(await talk.ask(ends=None)) == []
    model.default = "ok"
    await talk.ask()
    assert (missing(talk, 6), "left out" in talk.requests[-1].text) == ([], False)
    assert all(image.base64 in talk.requests[-1].text for image in images)


@pytest.mark.parametrize("words", ["Timeout while processing the image", "No provisioned capacity"])
async def test_a_passing_error_does_not_cost_the_only_image(start, model, words):
    talk = await talk_of(start, model, 2, image := picture())
    model.will(Refuse(400, words))
    assert (warnings(await talk.ask()), image.base64 in talk.requests[-1].text) == ([], True)


async def test_an_outage_that_begins_during_the_search_ends_it(start, model):
    talk, model.default = await talk_of(start, model, 20), NO
    model.will(NO, "ok")
    await talk.ask(ends="failed")
    assert len(talk.requests) < 20


async def test_a_question_that_is_filtered_in_its_context_is_not_asked_without_it(start, model):
    talk = await talk_of(start, model, 3)
    model.default = lambda r: FILTERED if "<1>" in r.text and "step by step" in r.text else "ok"
    turn = await talk.ask("Now step by step", ends="failed")
    assert (turn["error"]["kind"], warnings(turn)) == ("content_filter", [])
    await talk.ask("Never mind")


async def test_several_refused_parts_of_a_long_conversation_cost_no_others(start, model):
    talk = await talk_of(start, model, 2)
    model.will("What came first")
    await talk.process.services.chat.compact(OWNER, talk.process.conversation_id)
    for number in range(60):
        await talk.ask(f"<{number}>")
    model.default = refusing("<7>", "<20>", "<33>", "<48>")
    await talk.ask()
    assert (missing(talk, 60), "What came first" in talk.requests[-1].text) == ([7, 20, 33, 48], True)


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize(
    "refusal",
    [
        Raw("Internal Server Error", status=500, content_type="text/plain"),
        Refuse(502, "Provider returned error"),
        Refuse(404, "No endpoints found matching your data policy"),
        Raw('{"message": "Forbidden"}', status=403, content_type="application/json"),
        Raw(status=403),
        Fail("The server had an error while processing your request"),
        Raw(),
    ],
)
async def test_a_refusal_that_reads_like_any_failure_is_looked_for_once_it_outlasts_a_message(
    start, model, protocol, refusal
):
    talk, model.default = await talk_of(start, model, 3, protocol=protocol), refusing("poison", refusal=refusal)
    await talk.ask("poison", ends="failed")
    assert len({request.text for request in talk.requests}) == 1
    assert "the message “poison”" in warnings(await talk.ask())[0]
    assert missing(talk, 3) == []


async def test_a_tool_that_is_refused_in_vague_words_is_found_by_the_next_message(start, model):
    talk = await Talk.open(start, model)
    model.default = lambda r: Refuse(400, "Request contains an invalid argument.") if "write" in r.tools else "ok"
    await talk.ask(ends="failed")
    assert "left out for it: the tool write. " in warnings(await talk.ask())[0]
    assert "look" in talk.requests[-1].tools


async def test_a_fault_of_the_endpoint_during_the_search_is_not_taken_for_the_refusal(start, model):
    talk, count = await talk_of(start, model, 6), itertools.count()
    refuses = refusing("<1>")
    model.default = lambda r: Refuse(500, "Internal server error") if next(count) % 3 == 1 else refuses(r)
    await talk.ask()
    assert missing(talk, 6) == [1]


async def test_a_search_waits_out_the_rate_limit_that_it_meets(start, model):
    talk, model.default = await talk_of(start, model, 3), refusing("<1>")
    model.will(NO, Refuse(429, headers={"Retry-After": "55"}))
    turn = await talk.process.send()
    assert (await talk.process.events(turn, until="retry"))[-1].data["kind"] == "rate_limit"
    await talk.process.stop(turn)


async def test_an_item_that_is_not_found_is_left_out_and_nothing_is_stored_for_it(start, model):
    talk = await Talk.open(start, model, protocol="responses")
    model.will([Think("Hm"), "So"])
    await talk.ask()
    words = "Item with id 'rs_0496' not found. Items are not persisted when `store` is set to false."
    model.default = refusing('"type": "reasoning"', refusal=Refuse(404, words))
    assert "reasoning" in warnings(await talk.ask())[0]
    assert ({request.body.get("store") for request in talk.requests}, await talk.learned()) == ({False}, [])


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("refusal", [NO, FILTERED, Finish("content_filter")])
async def test_a_part_that_only_the_summariser_meets_is_left_out_of_the_summary(start, model, protocol, refusal):
    talk = await talk_of(start, model, 8, protocol=protocol)
    model.default = refusing("<1>", refusal=refusal)
    checkpoint = await talk.process.services.chat.compact(OWNER, talk.process.conversation_id)
    assert [f"<{number}>" in model.requests[-1].text for number in range(4)] == [True, False, True, True]
    assert checkpoint.summary.startswith("ok") and "refused" in checkpoint.summary


async def test_a_history_that_no_longer_fits_is_summarised_around_a_refused_part(start, model):
    talk = await talk_of(start, model, 2, context_window=8192)
    await talk.ask("word " * 1500)
    model.default = refusing("<1>")
    turn = await talk.ask("word " * 3000)
    assert [notice["type"] for notice in turn["notices"]].count("compaction") == 1


@pytest.mark.parametrize("protocol", ["anthropic", "responses"])
async def test_an_image_that_is_refused_in_a_result_says_nothing_of_other_images(start, model, mcp, protocol):
    talk, plot, answer = await Talk.open(start, model, protocol=protocol), picture((9, 9)), mcp.answer
    shown = {"content": [{"type": "image", "mimeType": "image/png", "data": plot.base64}]}
    mcp.answer = lambda method, params: shown if method == "tools/call" else answer(method, params)
    model.will(Call("look", at="a"))
    model.default = refusing(plot.base64, refusal=Refuse(400, "Image content is not supported."))
    await talk.ask("Look", own := picture())
    assert (own.base64 in talk.requests[-1].text, await talk.learned()) == (True, [])


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("gif", "Image input is not supported."),
        ("png", "Tools are not supported for this model in combination with image input."),
        ("png", "`stream` is not supported when the request has image input"),
    ],
)
async def test_what_is_refused_of_or_beside_one_image_is_no_lesson(start, model, kind, words):
    talk = await Talk.open(start, model)
    model.will(Refuse(400, words))
    await talk.ask("Look", picture(kind=kind))
    assert await talk.learned() == []


async def test_an_output_limit_that_depends_on_the_prompt_is_no_lesson(start, model):
    talk = await Talk.open(start, model, max_output_tokens=9000)
    model.will(Refuse(400, "max_tokens must be at most 2768 for a prompt of this size"))
    await talk.ask()
    assert (talk.requests[-1].body["max_tokens"], await talk.learned()) == (2768, [])


@pytest.mark.parametrize("refusal", [NO, FILTERED])
async def test_a_refused_passage_that_every_message_retrieves_is_left_out_at_once(start, model, refusal):
    talk, model.default = await Talk.open(start, model), refusing("poison", refusal=refusal)
    passages = [{"type": "passage", "path": f"{word}.md", "text": word, "score": 1.0} for word in ("poison", "honey")]
    for _ in range(2):
        assert "a passage of poison.md." in warnings(await talk.ask(parts=passages))[0]
    assert talk.requests[-1].text.count("honey.md") == 2
