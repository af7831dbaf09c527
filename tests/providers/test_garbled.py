"""Whatever an endpoint puts in a field, the result is an answer that can be stored and sent back, or a clear error."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.asking import PROTOCOLS, READ, replied, user
from support.model import Raw, Tokens, sse
from support.model_wire import WRITERS

from jupyter_hosted_chat.chat.errors import ModelError

ODD = [None, True, -1, 1e308, "", "x", "\ud83d", [], ["x"], [{}], {}, {"type": None}, {"a": {"b": 1}}]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("protocol", PROTOCOLS)
@settings(max_examples=80)
@given(changes=st.lists(st.tuples(st.integers(0, 500), st.sampled_from(ODD)), min_size=1, max_size=3))
def test_any_value_in_any_field(ask, model, protocol, changes):
    writer, tokens = WRITERS[protocol](), Tokens(9, 3)
    stream = writer.start(tokens) + writer.think("Hm") + writer.text("Hi") + writer.call("read", "a", '{"path": "a"}')
    events = [json.loads(line[6:]) for line in (stream + writer.end("stop", tokens)).split("\n") if "data: {" in line]
    fields = list(places(events))
    for position, value in changes:
        holder, key = fields[position % len(fields)]
        holder[key] = value
    model.reset()
    model.will(Raw(*(sse(json.dumps(event)) for event in events)))
    try:
        answer = ask(protocol=protocol, tools=[READ])
    except ModelError as error:
        assert error.kind == "provider"
        return
    json.dumps([answer.parts, answer.replay], ensure_ascii=False, allow_nan=False).encode()
    try:
        ask(user(), *replied(answer), user("Next"), protocol=protocol, tools=[READ])
    except ModelError as error:  # the scripted model is strict about ids and signatures
        assert "HTTP 400" in str(error)
    model.reset()
