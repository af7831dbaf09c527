"""Whatever an endpoint refuses in one part of a conversation, the next message gets an answer."""

import asyncio
import json
import random

import pytest
from support.asking import PROTOCOLS, event
from support.mcp_scripted import listed, said
from support.model import Call, Fail, Finish, Raw, Refuse, Silence, Think
from support.model_talk import OWNER, Talk, picture, warnings
from support.model_wire import SIGNATURE

from jupyter_hosted_chat.chat.errors import Objection
from jupyter_hosted_chat.engine.context import trials
from jupyter_hosted_chat.engine.context.omissions import Piece

REFUSALS = [
    Refuse(400, "Zorblax says no"),
    Refuse(422, "E4711"),
    Refuse(400, "请求无效"),
    Refuse(500, "failed to frobnicate"),
    Refuse(400, "The prompt was filtered", code="content_filter"),
    Fail("That will not do", code="nope"),
    Finish("content_filter"),
    Raw("<html>Blocked</html>", status=403, content_type="text/html"),
    Refuse(403, "Stopped by rule 7"),
]


def refusing(*marks, refusal=REFUSALS[0]):
    return lambda request: refusal if any(mark in request.text for mark in marks) else "ok"


def shown(image):
    return {"type": "image", "mimeType": image.media_type, "data": image.base64}


@pytest.fixture
def tools(mcp):
    """Each call gets what `results` holds for its `at`."""
    results, answer = {}, mcp.answer

    def scripted(method, params):
        usual = answer(method, params)
        return results.get(params["arguments"].get("at"), usual) if method == "tools/call" else usual

    mcp.answer = scripted
    return results


async def any_history(talk, model, tools, chance):
    """Returns a mark for each part that requests now hold."""
    marks = []

    def word():
        marks.append(f"<{len(marks)}-{chance.randrange(10**6)}>")
        return marks[-1]

    def image():
        marks.append((made := picture((8, 1 + len(marks)), chance.randrange(256))).base64)
        return made

    for _ in range(chance.randint(1, 5)):
        for _ in range(chance.choice([0, 0, 1, 2])):
            calls = []
            for _ in range(chance.randint(1, 2)):
                result = said(word(), isError=chance.random() < 0.3)
                result["content"] += [shown(image()) for _ in range(chance.random() < 0.3)]
                tools[at := word()] = result
                calls.append(Call("look", at=at))
            model.will([*[Think("Hm")] * chance.randint(0, 1), *calls])
        model.will(word())
        attached = [{"type": "context", "label": "A cell", "text": word()} for _ in range(chance.random() < 0.3)]
        await talk.ask(word(), *(image() for _ in range(chance.random() < 0.4)), parts=attached)
    return marks


@pytest.mark.parametrize("protocol", PROTOCOLS)
async def test_any_one_part_refused_in_any_words_is_found_and_left_out(start, model, tools, protocol):
    first = await Talk.open(start, model, protocol=protocol, context_window=200_000)
    for seed in range(2 * len(REFUSALS)):
        chance, talk, model.default = random.Random(f"{protocol} {seed}"), await first.another(), "ok"
        marks = await any_history(talk, model, tools, chance)
        stored = (await talk.process.page()).messages
        culprit = chance.choice(marks)
        model.default = refusing(culprit, refusal=REFUSALS[seed % len(REFUSALS)])

        turn = await talk.ask("And now?")
        assert [mark for mark in marks if mark not in talk.requests[-1].text] == [culprit], seed
        assert len(warnings(turn)) == 1 and "left out" in warnings(turn)[0], seed
        assert len(talk.requests) <= 18, seed
        assert [event.data["text"] for event in talk.events if event.kind == "delta"] == ["ok"], seed

        turn = await talk.ask("Look", good := picture((9, 9)))
        [request] = talk.requests
        assert (good.base64 in request.text, warnings(turn)) == (True, []), seed
        assert (await talk.process.page()).messages[: len(stored)] == stored, seed
    assert await first.learned() == []


def test_the_search_ends_with_an_answer_within_its_bound_whatever_is_refused():
    for seed in range(600):
        chance = random.Random(seed)
        pieces = [Piece(frozenset([str(number)]), "") for number in range(chance.choice([1, 2, 3, 10, 50, 1000]))]
        bad = set(chance.sample(pieces, min(len(pieces), chance.choice([1, 1, 2, 3, 40]))))
        search, verdict, count = trials.search(pieces), None, 0
        while True:
            trial, count = search.send(verdict), count + 1
            if not (verdict := None if bad <= set(trial.left_out) else Objection()) and trial.final:
                break
        assert count <= trials.MOST_STEPS + 15, seed
        if len(bad) == 1 or (len(bad) <= 3 and len(pieces) <= 10):
            assert set(trial.left_out) == bad, seed


@pytest.mark.parametrize(
    ("refusal", "kind", "requests"),
    [
        (Refuse(401, "Their words"), "auth", 1),
        (Refuse(403, "Their words: no access"), "auth", 1),
        (Refuse(403, "Their words"), "auth", 2),
        (Refuse(402, "Their words"), "quota", 1),
        (Refuse(404, "Their words"), "provider", 1),
        (Refuse(429, "Their words", headers={"Retry-After": "600"}), "rate_limit", 1),
        (Refuse(429, "Their words"), "rate_limit", 3),
        (Refuse(503, "Their words"), "provider", 3),
        (Refuse(500, "Their words: internal server error"), "provider", 3),
        (Refuse(500, "Their words"), "provider", 4),
        (Refuse(400, "Their words on a parameter"), "provider", 2),
        (Refuse(400, "Their words on tools and images"), "provider", 3),
        (Refuse(400, "Their words", code="content_filter"), "content_filter", 2),
    ],
)
async def test_a_failure_that_no_part_causes_is_neither_hidden_nor_hammered(start, model, refusal, kind, requests):
    talk = await Talk.open(start, model)
    for _ in range(3):
        await talk.ask("Earlier", picture())
    model.default = refusal
    turn = await talk.ask(ends="failed")
    assert (turn["error"]["kind"], "Their words" in turn["error"]["message"]) == (kind, True)
    assert (len(talk.requests), warnings(turn)) == (requests, [])


async def test_a_rate_limit_during_the_search_is_the_turns_error(start, model):
    talk = await Talk.open(start, model)
    await talk.ask()
    model.will(REFUSALS[0], Refuse(429, headers={"Retry-After": "600"}))
    assert ((await talk.ask(ends="failed"))["error"]["kind"], len(talk.requests)) == ("rate_limit", 2)


async def test_stop_ends_the_search_and_shows_nothing_of_a_trial(start, model):
    talk = await Talk.open(start, model)
    await talk.ask("Earlier")
    model.will(REFUSALS[0], silence := Silence())
    turn = await talk.process.send()
    await asyncio.to_thread(silence.reached)
    await talk.process.stop(turn)
    assert ((await talk.process.ended(turn))["status"], len(model.requests)) == ("stopped", 3)
    assert await talk.process.texts() == ["Earlier", "ok", "Work"]


async def test_each_side_of_the_arena_finds_its_own_refusal(start, model):
    talk = await Talk.open(start, model)
    rival = await Talk.open(start, model, process=talk.process, model_name="other")
    await talk.ask("Something rude")
    model.default = lambda request: refusing("rude")(request) if request.body["model"] == "other" else "ok"
    turn = await talk.process.ended(await talk.process.send(rival_profile_id=rival.profile_id))
    assert ([side["error"] for side in turn["arena"]["sides"]], len(warnings(turn))) == ([None, None], 1)


async def test_a_refusal_by_chance_costs_nothing_of_the_conversation(start, model):
    talk = await Talk.open(start, model)
    for number in range(10):
        await talk.ask(f"Question {number}")
    model.will(REFUSALS[0])
    turn = await talk.ask()
    assert (warnings(turn), talk.requests[-1].body, len(talk.requests)) == ([], talk.requests[0].body, 3)
    assert turn["usage"]["requests"] == 2  # the trial that was accepted is billed


async def test_a_refused_result_fails_its_turn_and_a_retry_goes_on_without_it(start, model, mcp, tools):
    talk, tools["w"] = await Talk.open(start, model), said("poison")
    model.will(Call("write", at="w"))
    model.default = refusing("poison")
    assert "Zorblax" in (await talk.ask(ends="failed"))["error"]["message"]
    assert len(talk.requests) == 2
    [warning] = warnings(await talk.resume())
    assert "a result of write" in warning and "Zorblax" in warning
    assert ("outcome: ok" in talk.requests[-1].last_text, mcp.reached) == (True, ["w"])


async def test_one_message_that_is_too_long_is_left_out_when_compacting_does_not_help(start, model):
    talk = await Talk.open(start, model)
    await talk.ask("word " * 3000)
    await talk.ask("Endless")
    model.default = refusing("Endless", refusal=Refuse(400, "messages[3].content: input is too long"))
    assert "the message “Endless”" in warnings(await talk.ask())[-1]


async def test_a_filtered_message_and_its_repeats_stay_out_of_requests_and_summaries(start, model):
    talk = await Talk.open(start, model)
    model.default = refusing("rude", refusal=REFUSALS[4])
    await talk.ask("I am Ann")
    for _ in range(3):
        assert (await talk.ask("Something rude", ends="failed"))["error"]["kind"] == "content_filter"
    await talk.ask("Sorry")
    assert "I am Ann" in talk.requests[-1].text
    for _ in range(4):
        await talk.ask()
    await talk.process.services.chat.compact(OWNER, talk.process.conversation_id)
    assert "I am Ann" in model.requests[-1].last_text and "left out" in model.requests[-1].last_text


async def test_a_refused_summary_is_left_out_and_the_next_one_does_without_it(start, model):
    talk = await Talk.open(start, model)
    compact = talk.process.services.chat.compact
    for _ in range(2):
        await talk.ask()
    model.will("A rude summary")
    await compact(OWNER, talk.process.conversation_id)
    model.default = refusing("rude")
    assert "the summary" in warnings(await talk.ask())[0]
    assert (await compact(OWNER, talk.process.conversation_id)).summary == "ok"


async def test_another_endpoint_is_sent_what_one_refused(start, model):
    talk = await Talk.open(start, model)
    model.default = lambda request: refusing("rude")(request) if request.body["model"] == "scripted" else "ok"
    await talk.ask("Something rude", ends="failed")
    await talk.ask()
    other = await Talk.open(start, model, process=talk.process, model_name="other")
    await talk.process.ended(await talk.process.send(profile_id=other.profile_id))
    assert "rude" in model.requests[-1].text


async def test_calls_whose_form_is_refused_are_told_in_a_note(start, model):
    talk = await Talk.open(start, model)
    model.will(Call("look", "odd-id", at="a"))
    await talk.ask()
    model.default = refusing("odd-id")
    assert "a step that called look" in warnings(await talk.ask())[0]
    assert "Tools were called here" in talk.requests[-1].text


@pytest.mark.parametrize(
    ("protocol", "words"),
    [
        ("anthropic", "messages.1.content.0: Invalid `signature` in `thinking` block"),
        ("responses", "The encrypted content could not be verified"),
    ],
)
async def test_a_stale_signature_is_left_out_within_the_turn(start, model, protocol, words):
    talk = await Talk.open(start, model, protocol=protocol, parameters={"thinking": {"type": "adaptive"}})
    model.will([Think("Hm"), Call("look", at="a")], Refuse(400, words), [Think("So"), Call("look", at="b")])
    assert "reasoning" in warnings(await talk.ask())[0]
    assert [request.text.count(SIGNATURE) for request in talk.requests] == [0, 1, 0, 1]
    assert await talk.learned() == []


@pytest.mark.parametrize("words", ["Zorblax", "messages.1.content.1: invalid web_search_tool_result"])
async def test_a_refused_block_of_the_endpoints_own_tool_does_not_cost_the_tool(start, model, words):
    talk = await Talk.open(start, model, protocol="anthropic", search_tool="web_search_20250305")
    blocks = [
        {"type": "server_tool_use", "id": "s1", "name": "web_search", "input": {"query": "joins"}},
        {"type": "web_search_tool_result", "tool_use_id": "s1", "content": [{"encrypted_content": "stale"}]},
        {"type": "text", "text": "Found it"},
    ]
    model.will(Raw(*(event("content_block_start", index=0, content_block=b) for b in blocks), event("message_stop")))
    await talk.ask()
    model.default = refusing("stale", refusal=Refuse(400, words))
    [warning] = warnings(await talk.ask())
    assert "own searches" in warning and "Found it" in talk.requests[-1].text
    assert ("web_search" in talk.requests[-1].tools, await talk.learned()) == (True, [])


@pytest.mark.parametrize(
    "refusal",
    [
        Refuse(400, "Animated GIF images are not supported"),
        Refuse(400, "This model does not support images of this kind"),
        Refuse(400, "Could not process image"),
        Refuse(413, "image exceeds 1 MB maximum"),
        Raw("<h1>Request Entity Too Large</h1>", status=413),
        Refuse(400, "Zorblax"),
    ],
)
async def test_one_refused_image_is_left_out_at_once_and_costs_no_other(start, model, refusal):
    talk, good, bad = await Talk.open(start, model), picture(), picture(kind="gif")
    model.default = refusing(bad.base64, refusal=refusal)
    assert "“picture 2”" in warnings(await talk.ask("Look", good, bad))[0]
    assert good.base64 in talk.requests[-1].text
    await talk.ask("And this", later := picture((9, 9)))
    assert [later.base64 in request.text for request in talk.requests] == [True]
    assert await talk.learned() == []


async def test_where_images_are_too_many_the_oldest_go(start, model):
    talk, images = await Talk.open(start, model), [picture((8, height)) for height in range(1, 6)]
    model.default = lambda r: Refuse(400, "Too many images") if sum(m.images for m in r.messages) > 3 else "ok"
    for image in images:
        await talk.ask("Look", image)
    assert [image.base64 in talk.requests[-1].text for image in images] == [False, False, True, True, True]


def strict_tools(mcp):
    field = {"type": "integer", "exclusiveMinimum": 0, "description": "Rows"}
    schema = {"type": "object", "properties": {"rows": field}, "required": ["rows"]}
    mcp.tools += [listed(f"strict_{number}", inputSchema=schema) for number in range(7)]


def strict(request):
    return [(n, name) for n, (name, tool) in enumerate(request.tools.items()) if "exclusiveMin" in json.dumps(tool)]


@pytest.mark.parametrize(
    ("protocol", "line"),
    [
        ("openai", "* GenerateContentRequest.tools[0].function_declarations[{0}].parameters: unknown name" + "." * 700),
        ("responses", "Invalid schema for function '{1}': not supported."),
        ("anthropic", "tools.{0}.custom.input_schema: JSON schema is invalid."),
    ],
    ids=PROTOCOLS,
)
async def test_every_schema_that_an_error_names_is_mended_in_one_retry(start, model, mcp, protocol, line):
    strict_tools(mcp)
    talk = await Talk.open(start, model, protocol=protocol)
    model.default = lambda r: Refuse(400, "\n".join(line.format(*one) for one in strict(r))) if strict(r) else "ok"
    assert "strict_6" in warnings(await talk.ask())[0]
    refused, mended = talk.requests
    assert list(mended.tools) == list(refused.tools) and '"description": "Rows"' in mended.text
    await talk.ask()
    assert (len(talk.requests), await talk.learned()) == (1, [])


async def test_a_tool_that_is_refused_even_when_plain_is_left_out(start, model, mcp):
    strict_tools(mcp)
    talk = await Talk.open(start, model)
    model.default = refusing("strict_3", refusal=Refuse(400, "Invalid schema for function 'strict_3'"))
    await talk.ask()
    assert (len(talk.requests), set(talk.requests[0].tools) - set(talk.requests[-1].tools)) == (3, {"strict_3"})


async def test_a_refused_tool_that_is_not_named_is_found(start, model, mcp):
    strict_tools(mcp)
    talk = await Talk.open(start, model)
    model.default = refusing("strict_3", refusal=Refuse(400, "Tools with such long enums are not supported"))
    assert "the tool strict_3." in warnings(await talk.ask())[0]
    assert await talk.learned() == []
