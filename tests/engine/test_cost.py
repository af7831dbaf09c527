"""A cost that rests on a guess is marked as an estimate, wherever it is shown."""

import json

import pytest
from support.commands import run
from support.model import Finish, Tokens

PRICES = {"input": 2, "output": 10}


@pytest.mark.parametrize(
    ("prices", "reply", "estimated"),
    [
        (PRICES, [Tokens(1000, 10)], False),
        (PRICES, [Tokens(1000, 10, cached=400)], True),
        (PRICES | {"cache_read": 0}, [Tokens(1000, 10, cached=400)], False),
        (PRICES | {"cache_read": 0.2}, [Tokens(1000, 10, cached=400, cache_write=100)], True),
        (PRICES, [Tokens(1000, 10, cached=400, cost=0.5)], False),
        (None, [Tokens(1000, 10, cached=400)], False),
    ],
)
def test_cached_tokens_without_a_price_make_every_sum_an_estimate(user, model, prices, reply, estimated):
    chat = user.chat(user.profile(model, prices=prices))
    model.will(["a", *reply], ["b", Tokens(1000, 10)])
    turn = chat.ask("One").turn
    assert chat.ask("Two").turn["usage"]["estimated"] is False
    sums = [turn["steps"][0]["usage"], turn["usage"], chat.get()["totals"], *user.get("usage")["items"]]
    assert [usage["estimated"] for usage in sums] == [estimated] * 4
    assert [usage["only_cost_estimated"] for usage in sums] == [estimated] * 4
    chat.ask("Three, with no count")
    for usage in (chat.get()["totals"], *user.get("usage")["items"]):
        assert (usage["estimated"], usage["only_cost_estimated"]) == (True, False)


def test_the_count_of_a_stream_that_broke_off_is_an_estimate(user, model):
    model.will(["word " * 300, Tokens(1000, 1), Finish("cut_off")])
    usage = user.chat(user.profile(model, protocol="anthropic")).ask("Go", ends="failed").turn["usage"]
    assert (usage["input_tokens"], usage["output_tokens"], usage["estimated"]) == (1000, 500, True)


def test_the_command_marks_an_estimate(server, user, model):
    model.will(["a", Tokens(1000, 10, cached=400)], "With no count")
    user.chat(user.profile(model, prices=PRICES)).ask("One")
    user.chat(user.profile(model, model="uncounted")).ask("Two")
    _, counted, *guessed = (line.split()[-6:] for line in run(server, "usage", "--user", user.token).splitlines())
    assert counted == ["1", "1,000", "400", "10", "~$0.0021", "0"]
    assert ["".join(cell[0] if "~" in cell else "." for cell in row) for row in guessed] == [".~.~..", ".~.~~."]
    assert json.loads(run(server, "usage", "--user", user.token, "--format", "json"))[0]["estimated"] is True
