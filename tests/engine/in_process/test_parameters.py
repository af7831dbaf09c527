"""A profile's parameters are in every request that it makes. One that is refused fails the turn, by name."""

import pytest
from support.asking import PROTOCOLS
from support.model import Fail, Model, Refuse
from support.model_talk import OWNER, Talk, warnings

from jupyter_hosted_chat.chat.errors import ModelError

TYPO = {"provider": {"zdr": True, "onlyy": []}}


@pytest.fixture
def spare():
    with Model() as model:
        yield model


async def with_fallback(start, model, spare, spare_parameters=None, **profile):
    other = await Talk.open(start, spare, parameters=spare_parameters or {})
    return await Talk.open(start, model, process=other.process, fallback_profile_id=other.profile_id, **profile)


@pytest.mark.parametrize(
    ("protocol", "parameters", "refusal"),
    [
        *((protocol, TYPO, Refuse(400, "provider: Unrecognized key: 'onlyy'")) for protocol in PROTOCOLS),
        ("openai", TYPO, Refuse(400, "Unrecognized key(s) in object: 'onlyy'")),
        ("openai", TYPO, Refuse(422, "Bad value", param="provider.onlyy")),
        ("openai", TYPO, Refuse(500, "Unknown field `provider`")),
        ("openai", TYPO, Fail("Unknown field `provider`", "invalid_request")),
        ("openai", {"moderation": "strict"}, Refuse(400, "Unknown parameter: 'moderation'")),
        ("openai", {"stream_options": {"x": 1}}, Refuse(400, "Unknown: stream_options")),
        ("openai", {"max_tokens": 9000}, Refuse(400, "'max_tokens' is not supported. Use 'max_completion_tokens'")),
        ("openai", {"tool_choice": "auto"}, Refuse(400, "`tool_choice` requires --enable-auto-tool-choice")),
        ("anthropic", {"max_tokens": 9000}, Refuse(400, "max_tokens: 9000 > 8192, the maximum")),
        ("anthropic", {"thinking": {"type": "on"}}, Refuse(400, "thinking.type: Input should be 'enabled'")),
        ("responses", {"store": False}, Refuse(400, "Unknown parameter: 'store'")),
    ],
)
async def test_a_refused_parameter_fails_the_turn(start, model, spare, protocol, parameters, refusal):
    talk = await with_fallback(start, model, spare, protocol=protocol, parameters=parameters)
    await talk.ask()
    model.default = refusal
    for _ in range(2):  # the second would search the history for the cause
        error = (await talk.ask(ends="failed"))["error"]
        assert (error["kind"], len(talk.requests)) == ("provider", 1)
        assert f"refused the profile's parameter `{next(iter(parameters))}`" in error["message"]
    assert (spare.requests, await talk.learned()) == ([], [])


async def test_a_summary_is_not_asked_for_without_a_parameter(start, model):
    talk = await Talk.open(start, model, parameters=TYPO)
    for _ in range(2):
        await talk.ask()
    model.will(Refuse(400, "Unknown parameter: provider"))
    with pytest.raises(ModelError, match="parameter `provider`"):
        await talk.process.services.chat.compact(OWNER, talk.process.conversation_id)
    assert len(model.requests) == 3


@pytest.mark.parametrize("refusal", [Refuse(400, "Bad request"), Refuse(404, "No endpoints match your data policy")])
async def test_after_a_refusal_without_a_cause_only_a_fallback_with_the_parameters_takes_over(
    start, model, spare, refusal
):
    talk = await with_fallback(start, model, spare, parameters=TYPO)
    await talk.ask()
    model.default = refusal
    turn = await talk.ask(ends="failed")
    assert "`provider`" in turn["error"]["message"] and "did not take over" in warnings(turn)[0]
    assert all(request.body["provider"] == TYPO["provider"] for request in model.requests) and not spare.requests
    await (await with_fallback(start, model, spare, TYPO, parameters=TYPO)).ask()
    assert len(spare.requests) == 1


@pytest.mark.parametrize("refusal", [Refuse(502, "Provider returned error"), Refuse(400, "The model is retired")])
async def test_other_failures_still_go_to_the_fallback(start, model, spare, refusal):
    talk, model.default = await with_fallback(start, model, spare, parameters=TYPO), refusal
    await talk.ask()
    assert len(spare.requests) == 1


async def test_our_own_option_of_the_same_name_is_still_dropped(start, model):
    mark = {"type": "ephemeral"}
    talk = await Talk.open(start, model, cache="5m", parameters={"cache_control": mark})
    model.will(Refuse(400, "cache_control is not permitted here"))
    await talk.ask()
    assert (talk.requests[1].text.count("cache_control"), talk.requests[1].body["cache_control"]) == (1, mark)


async def test_a_stored_lesson_takes_no_parameter_away(start, model):
    talk = await Talk.open(start, model, parameters=TYPO | {"max_tokens": 9000})
    editor = talk.process.services.profile_editor

    def learn(db):
        profile = editor.profiles.get(db, OWNER, talk.profile_id)
        editor.profiles.set_quirks(db, OWNER, profile, {"scripted": ["provider", "output_limit:4096"]})

    await editor.database.write(learn)
    await talk.ask()
    assert (talk.requests[0].body["provider"], talk.requests[0].body["max_tokens"]) == (TYPO["provider"], 9000)
    assert await talk.learned() == ["output_limit"]
