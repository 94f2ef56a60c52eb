"""Users' text, as the Unicode bidirectional algorithm lays it out in a line of ours."""

import pytest
from bidi import get_display
from hypothesis import example, given
from hypothesis import strategies as st

from render.text import clip, escape

PIECES = ["דני", "مدرسة", "١٢", "Ann", "7", " ", "!", "(", ")", "*", "🐙", "\u05b4", "\u200c"]
CONTROLS = "\u200e\u200f\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u2029"
NAMES = st.lists(st.sampled_from([*PIECES, *CONTROLS]), max_size=8).map("".join)


def seen(line, of="123·→"):
    """These characters, from left to right on the screen."""
    return "".join(char for char in get_display(line) if char in of)


@given(NAMES, NAMES, st.integers(3, 30))
@example("דני", "مدرسة", 30)
@example("\u202eAnn", "Ben", 30)
@example("مدرسة مدرسة", "دني", 5)
def test_no_name_moves_what_stands_around_it_even_when_cut_short(first, second, limit):
    assert seen(f"{clip(escape(first), limit)} 1 · {escape(second)} 2 → 3") == "1·2→3"


def test_unescaped_the_same_names_do():
    assert seen("דני 1 · مدرسة 2 → 3") != "1·2→3"
    assert seen("\u202eAnn 1 · Ben 2 → 3") != "1·2→3"


def test_a_sentence_of_ours_that_starts_with_a_name_still_runs_left_to_right():
    assert seen(escape("דני left. مدرسة hosts now."), of="דlمh.") == "דl.مh."


@pytest.mark.parametrize("name", ["שלום, עולם", "دني 7", "Ann דני כהן"])
def test_a_name_itself_reads_as_its_owner_wrote_it(name):
    assert seen(escape(name), of=name) == get_display(name)


@given(NAMES, st.integers(3, 30))
def test_cutting_keeps_to_the_limit(name, limit):
    assert len(clip(escape(name), limit)) <= limit
