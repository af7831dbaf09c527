from hypothesis import example, given
from hypothesis import strategies as st

from jupyter_hosted_chat.chat.memory import LIMIT, MOST_ORIGINS, Memory

ORIGIN = ["conversation", "message"]


def test_facts_that_differ_in_case_or_punctuation_merge():
    facts = ["uses POLARS.", "Knows C", "Knows C++", "Knows C#", "knows  c#!", "住在上海。", "住在上海", "…"]
    learned = Memory("# About me\n* Uses polars").learn(facts, ORIGIN, confirm=False)
    assert learned.text == "# About me\n* Uses polars\n- Knows C\n- Knows C++\n- Knows C#\n- 住在上海。"


def test_a_fact_without_room_waits_and_displaces_nothing():
    full = Memory("x" * (LIMIT - 5))
    assert full.learn(["Likes tea"], ORIGIN, confirm=False) == Memory(
        full.text, pending=["Likes tea"], origins={"Likes tea": [ORIGIN]}
    )


@given(st.lists(st.text(max_size=400), max_size=40), st.booleans())
@example([">100 GB of data", "1. Asks first"], False)
def test_the_memory_is_bounded_and_learning_twice_changes_nothing(facts, confirm):
    memory = Memory().learn(facts, ORIGIN, confirm=confirm)
    assert len(memory.text.encode()) <= LIMIT
    assert memory.learn(facts, ORIGIN, confirm=confirm) == memory


def test_markdown_does_not_hide_a_duplicate_and_a_decimal_point_counts():
    memory = Memory("1. Uses `polars`\n2. Has 15 TB")
    assert memory.learn(["Uses polars", "Has 1.5 TB"], ORIGIN, confirm=True).pending == ["Has 1.5 TB"]


def learned(*conversations, text=""):
    memory = Memory(text)
    for conversation_id in conversations:
        memory = memory.learn(["Likes tea"], [conversation_id, "m"], confirm=False)
    return memory


def test_a_fact_goes_with_the_last_of_its_origins():
    memory = learned("a", "b", text="# Me")
    assert memory.forget("a").text == memory.forget("a").forget("b", {"other"}).text == "# Me\n- Likes tea"
    assert memory.forget("a").forget("b", {"m"}) == Memory("# Me")


def test_a_line_is_the_users_if_they_wrote_or_changed_it_and_not_if_they_only_left_it():
    assert learned("a", text="likes TEA\n").forget("a").text == "likes TEA\n"
    assert learned("a").edited("- Likes green tea").forget("a").text == "- Likes green tea"
    assert learned("a").edited("").edited("- Likes tea").forget("a").text == "- Likes tea"
    assert learned("a").edited("Above\r\n- Likes tea \r\nBelow").forget("a").text == "Above\r\nBelow"
    waiting = Memory().learn(["Likes tea"], ORIGIN, confirm=True)
    assert waiting.edited("- Likes tea") == Memory("- Likes tea")


def test_the_origins_are_bounded_and_hold_no_fact_that_is_gone():
    assert len(learned(*map(str, range(100))).origins["Likes tea"]) == MOST_ORIGINS
    assert learned("a").edited("").origins == {}
    crowded = Memory().learn([f"Fact {number}" for number in range(80)], ORIGIN, confirm=True)
    assert list(crowded.origins) == crowded.pending
