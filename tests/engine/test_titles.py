import pytest
from support.jupyter import until
from support.model import Finish, Gate, Refuse, Think, Tokens

from jupyter_hosted_chat.chat.conversation import provisional_title

ASKING = "Write a title"


@pytest.fixture
def untitled(user, model):
    model.default = "An answer"
    return user.chat(user.profile(model), title=None)


def settled(chat):
    """The title, once its request is on the bill."""
    until(lambda: chat.get()["totals"]["requests"] == 2)
    return chat.get()["title"]


def test_the_start_of_the_message_stands_until_the_model_has_written_one(untitled, model):
    titles = model.when(ASKING, [gate := Gate(), "按地区汇总收入"])
    untitled.ask("  如何按地区\n汇总收入？")  # the turn ends without waiting for the title
    gate.reached()
    assert untitled.get()["title"] == "如何按地区 汇总收入？"
    gate.open()
    assert settled(untitled) == "按地区汇总收入"
    assert "汇总收入？" in titles[0].last_text and "An answer" in titles[0].last_text
    assert untitled.user.ids(q="按地区汇总收入") == [untitled.id]
    untitled.ask("More")
    untitled.ask("And more")
    assert len(titles) == 1


@pytest.mark.parametrize(
    ("answer", "title"),
    [
        ('**Title:** "Pandas joins".\n', "Pandas joins"),
        ([Think("Let me see"), "《收入》。"], "收入"),
        ("标题：“北区销售”", "北区销售"),
        ("Learning C#", "Learning C#"),
        (".NET and `pd.merge`", ".NET and pd.merge"),
        ('What "NaN" means', 'What "NaN" means'),
        ("Sure! Here are some ideas:\n1. Joins\n2. Merges", "My question"),
        ("word " * 40, "My question"),
        (["Half a tit", Finish("length")], "My question"),
        ('""', "My question"),
    ],
)
def test_the_models_answer_is_tidied_or_passed_over(untitled, model, answer, title):
    model.when(ASKING, [*(answer if isinstance(answer, list) else [answer]), Tokens(10, 2)])
    untitled.ask("My question")
    assert settled(untitled) == title


def test_a_refusal_leaves_the_start_of_the_message(untitled, model):
    titles = model.when(ASKING, Refuse(401, "No"))
    untitled.ask("My question")
    until(lambda: titles)
    assert untitled.ask("More").turn["notices"] == []
    assert untitled.get()["title"] == "My question"


def test_a_title_that_the_user_gives_meanwhile_wins(untitled, model):
    model.when(ASKING, [gate := Gate(), "The model's"])
    untitled.ask("My question")
    gate.reached()
    untitled.user.patch(untitled.path, title="Mine")
    gate.open()
    assert settled(untitled) == "Mine"


def test_a_given_title_is_not_asked_for(chat, model):
    titles = model.when(ASKING, "The model's")
    model.will("One", "Two")
    chat.ask("My question")
    chat.ask("More")
    assert (titles, chat.get()["title"]) == ([], "A test")


def test_a_failed_first_turn_leaves_the_title_to_the_next(untitled, model):
    model.when(ASKING, "At last")
    model.will(Refuse(401, "No"))
    untitled.ask("My question", ends="failed")
    untitled.ask(regenerate=True)
    until(lambda: untitled.get()["title"] == "At last")


@pytest.mark.parametrize(
    ("message", "title"),
    [("x" * 60, "x" * 60), ("x" * 61, "x" * 59 + "…"), ("\n" * 9000 + "Late", "Late"), ("a\0b \ufffd", "ab \ufffd")],
    ids=["fits", "long", "late", "odd"],
)
def test_the_provisional_title_is_one_short_line(message, title):
    assert provisional_title(message) == title
