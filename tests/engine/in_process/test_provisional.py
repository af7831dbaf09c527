"""Text that may be taken back waits on its way to programs, and other text does not."""

import asyncio
from contextlib import aclosing

from support.model import Gate, Tokens
from support.model_talk import OWNER, POLICY, Talk

from jupyter_hosted_chat.chat.turn import Event
from jupyter_hosted_chat.engine.turn.accept import Question
from jupyter_hosted_chat.engine.turn.provisional import confirmed

PROSE = "Quarterly revenue by region, with returns netted out. "


async def test_only_the_first_prompt_to_pass_a_usual_window_is_provisional(start, model):
    talk, marked = await Talk.open(start, model), []
    model.default = lambda request: ["ok", Tokens(sum(len(message.text) for message in request.messages) // 4, 1)]
    for sentences in (10, 160, 160, 200, 400, 160):
        await (other := await talk.another()).ask(PROSE * sentences)
        marked.append("provisional" in [event.kind for event in other.events])
    assert marked == [False, True, False, False, True, False]


async def test_a_slow_answer_streams_all_the_same(start, model):
    talk = await Talk.open(start, model, process=await start(policy=POLICY, provisional=0.05))
    model.will(["So far", Gate()])
    services, kinds = talk.process.services, []
    turn = await services.chat.send(
        OWNER, talk.process.conversation_id, Question([{"type": "text", "text": PROSE * 200}])
    )
    async with aclosing(await services.turns.follow(OWNER, turn.id, 0)) as batches:
        while "delta" not in kinds:
            kinds += [event.kind for event in await anext(batches)]
    assert kinds == ["turn", "delta"]
    assert (await talk.process.stop(turn.id)).status == "stopped"


async def test_only_the_discarded_text_of_that_side_is_left_out():
    said = [
        ("provisional", {}),
        ("delta", {"text": "A, cut"}),
        ("rival", {"type": "delta", "text": "B"}),
        ("discard", {}),
        ("delta", {"text": "A"}),
        ("message", {}),
        ("done", {}),
    ]

    async def batches():
        for number, (kind, data) in enumerate(said):
            yield [Event(number, kind, data)]

    assert [event.id async for batch in confirmed(batches(), 60) for event in batch] == [2, 3, 4, 5, 6]


async def test_a_watcher_that_leaves_while_text_waits_leaves_nothing_running():
    waiting, closed = asyncio.Event(), []

    async def batches():
        try:
            yield [Event(1, "provisional", {}), Event(2, "delta", {"text": "A"})]
            waiting.set()
            await asyncio.Event().wait()
        finally:
            closed.append(True)

    watcher = asyncio.ensure_future(anext(confirmed(batches(), 60)))
    await waiting.wait()
    watcher.cancel()
    await asyncio.wait([watcher])
    assert closed
