import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jupyter_hosted_chat.chat.cuts import REACH, end_of, start_of
from jupyter_hosted_chat.chat.tokens import clip

NUMBERS = ["1234567890", "-12.5e-10", "1,234,567.89", "1 234 567", "2026-12-29", "12:30:45", "1_000_000"]


@pytest.mark.parametrize("number", NUMBERS)
@pytest.mark.parametrize("around", ["The total is {} in all", '{{"a":{},"b":true}}', "总数是{}元整", "{}", "a\n{}\nb"])
def test_a_number_is_whole_or_absent(number, around):
    text = around.format(number)
    for most in range(len(text) + 1):
        for kept in (start_of(text, most), end_of(text, most)):
            assert len(kept) <= most
            assert number in kept or not re.search(r"\d", kept)


def test_a_line_is_preferred_unless_it_costs_over_half():
    assert start_of("one two\nthree four", 15) == "one two\n"
    assert start_of("one\ntwo three four", 16) == "one\ntwo three "
    assert end_of("one two\nthree four", 15) == "three four"
    assert end_of("one two three\nfour", 16) == "two three\nfour"


def test_an_endless_row_is_cut_between_its_numbers():
    row = ",".join(["123456"] * 1000)
    assert start_of(row, 500).endswith(",123456,") and end_of(row, 500).startswith("123456,")


@given(st.text("a1 ,.\n字", max_size=8), st.integers(0, 200), st.integers(-1, 500))
def test_what_fits_is_whole_and_a_reader_always_advances(unit, times, most):
    text = unit * times
    start, end = start_of(text, most), end_of(text, most)
    assert text.startswith(start) and text.endswith(end)
    if len(text) <= most:
        assert start == end == text
    else:
        assert max(len(start), len(end)) <= max(0, most)
        assert most < REACH or (start and end)


@pytest.mark.parametrize("between", ["\n", " ", ", ", ",", "\\n", "\\t", "x", "-"])
def test_a_clipped_result_shows_no_part_of_a_number(between):
    text = between.join(["1234567890"] * 500)
    for size in range(300, 320):
        assert set(re.findall(r"\d+", re.sub(r"\[.*\]", "", clip(text, size, "call")))) == {"1234567890"}
