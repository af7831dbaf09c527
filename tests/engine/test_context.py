import copy
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st
from support.histories import IMAGE, ISSUER, messages, texts

from jupyter_hosted_chat.chat.conversation import Checkpoint
from jupyter_hosted_chat.chat.exchange import ToolDefinition
from jupyter_hosted_chat.chat.images import attachment_id
from jupyter_hosted_chat.chat.message import Message
from jupyter_hosted_chat.chat.profile import ProfileSettings
from jupyter_hosted_chat.chat.tokens import clip, history_tokens, tokens, tool_tokens
from jupyter_hosted_chat.engine.context import prompts
from jupyter_hosted_chat.engine.context.assemble import Frame, assemble


def frame(window, **fields):
    profile = ProfileSettings(name="p", base_url="u", model="m", context_window=window, takes_images=True)
    return Frame(
        profile, ISSUER, window, window, prompts.SYSTEM, "2026-01-02", images={attachment_id(IMAGE): IMAGE}, **fields
    )


def user(text):
    return Message("user", [{"type": "text", "text": text}])


def check_valid(prompt):
    assert prompt.messages[0].role == "user"
    for before, after in pairwise(prompt.messages):
        assert before.role != after.role or after.role == "tool"
        assert (before.role, after.role) != ("tool", "user")
    waiting, seen = [], set()
    for message in prompt.messages:
        assert message.text.strip() or message.calls or message.images
        if message.role == "tool":
            assert message.call_id == waiting.pop(0)
        else:
            assert not waiting
            waiting = [call["call_id"] for call in message.calls]
            assert all(waiting) and len(seen | set(waiting)) == len(seen) + len(waiting)
            seen |= set(waiting)
    assert not waiting


@settings(max_examples=300)
@given(
    earlier=st.lists(messages, max_size=25),
    running=st.lists(messages.filter(lambda message: message.role != "user"), max_size=25),
    window=st.sampled_from([8192, 8192, 32_768]),
    summary=st.none() | texts,
    memory=st.sampled_from(["", "m" * 4000]),
    tool_size=st.sampled_from([0, 7900]),
)
def test_any_history_gives_a_valid_request_within_the_window(earlier, running, window, summary, memory, tool_size):
    history = [*earlier, user("The question"), *running]
    stored = copy.deepcopy(history)
    tools = [ToolDefinition("run", "d" * tool_size, {})] * bool(tool_size)
    checkpoint = None if summary is None else Checkpoint(summary, "id", 1, 1)
    prompt = assemble(frame(window, tools=tools, memory=memory, checkpoint=checkpoint), history).prompt
    check_valid(prompt)
    assert tokens(prompt.system) + tool_tokens(prompt.tools) + history_tokens(prompt.messages) <= window * 7 / 8
    assert any("The question" in message.text for message in prompt.messages)
    assert history == stored


@given(st.lists(messages, max_size=12), st.lists(messages, max_size=6))
def test_a_request_begins_with_the_one_before(earlier, later):
    history, roomy = [*earlier, user("Question")], frame(1_000_000, memory="- A fact")
    answer = Message("assistant", [{"type": "text", "text": "Answer"}])
    before, after = assemble(roomy, history).prompt, assemble(roomy, [*history, answer, *later]).prompt
    assert (after.system, after.messages[: len(before.messages)]) == (before.system, before.messages)


def test_reasoning_and_replay_data_go_back_to_their_issuer_alone():
    parts = [{"type": "reasoning", "text": "Hm"}, {"type": "text", "text": "Yes"}]
    history = []
    for issuer in (ISSUER, "another"):
        history += [user("Well?"), Message("assistant", parts, replay={"issuer": issuer, "data": {"signature": "s"}})]
    answers = assemble(frame(8192), history).prompt.messages[1::2]
    assert [(answer.reasoning, answer.replay) for answer in answers] == [("Hm", {"signature": "s"}), ("", None)]


@given(texts, st.integers(40, 2000))
def test_clipping_keeps_to_the_size_and_says_what_is_missing(text, size):
    clipped = clip(text, size, "call_1")
    assert tokens(clipped) <= size
    assert clipped == text or "characters were left out" in clipped
