"""A program never takes the answer to a prompt that was cut for the reply."""

import pytest
from support.model import Gate, Pause, Tokens

from jupyter_hosted_chat import ChatError

PROSE = "Quarterly revenue by region, with returns netted out. "


@pytest.mark.parametrize("how", ["ask", "stream"])
def test_a_cut_that_was_foreseen_never_shows(client, model, how):
    model.will(["Noted", Tokens(2000, 1)], ["From a part", Pause(0.2), Tokens(2048, 3)])
    model.default = "Whole"
    conversation = client.new("Revenue")
    conversation.ask(PROSE * 140)
    with pytest.warns(match="cuts prompts at 2,048"):
        assert "".join(getattr(conversation, how)(PROSE * 30)) == "Whole"


def test_a_stream_that_has_yielded_the_first_answer_raises(client, model):
    model.will("Noted, with no count", ["From a part", gate := Gate(), Tokens(2048, 3)])
    model.default = "Whole"
    conversation = client.new("Revenue")
    conversation.ask(PROSE * 400)
    pieces = conversation.stream("In short?")
    assert next(pieces) == "From a part"
    gate.open()
    with pytest.warns(match="cuts prompts"), pytest.raises(ChatError, match="asked again") as caught:
        list(pieces)
    assert caught.value.partial == "Whole"
