import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.codenames.clue_rule import Taboo, check_clue
from engines.codenames.standard import standard_deck
from engines.game import IllegalMove
from engines.semantics.lexicon import clue_words

FORMS = [
    *[("teeth", "tooth"), ("mice", "mouse"), ("geese", "goose"), ("leaves", "leaf")],
    *[("wolves", "wolf"), ("children", "child"), ("men", "man"), ("ran", "run"), ("feet", "foot")],
    *[("boxing", "boxer"), ("baking", "bake"), ("swimming", "swim"), ("cherries", "cherry")],
    *[("sunny", "sun"), ("magical", "magic"), ("golden", "gold"), ("icy", "ice")],
    *[("driver", "drive"), ("broken", "break"), ("unlock", "lock"), ("zorgs", "zorg")],
    *[("knives", "knife"), ("caught", "catch"), ("cacti", "cactus"), ("painting", "paint")],
]
COMPOUNDS = [
    *[("snow", "snowman"), ("man", "snowman"), ("bow", "rainbow"), ("fly", "butterfly")],
    *[("horse", "horseshoe"), ("shoes", "horseshoe"), ("ear", "earring"), ("ice", "ice cream")],
    *[
        ("sun", "sunflowers"),
        ("cake", "cupcake"),
        ("dragon", "dragonbone"),
        ("fire", "firefighter"),
    ],
]
LOOKALIKES = [
    *[("ear", "heart"), ("corn", "corner"), ("car", "carpet"), ("bow", "elbow"), ("ant", "plant")],
    *[("ant", "elephant"), ("moth", "mother"), ("cat", "catch"), ("pen", "penguin")],
    *[("rain", "train"), ("king", "kin"), ("flow", "flower"), ("ham", "hammer"), ("win", "wing")],
    *[("rat", "pirate"), ("ring", "spring"), ("bus", "business"), ("butt", "butter")],
]


@pytest.mark.parametrize(("one", "other"), FORMS + COMPOUNDS)
def test_forms_and_parts_are_refused_either_way_round(one, other):
    for clue, card in ((one, other), (other, one)):
        with pytest.raises(IllegalMove, match=f"{card.upper()}, which is on the board"):
            check_clue(clue, ["zebra", card], relaxed=True)


@pytest.mark.parametrize(("one", "other"), LOOKALIKES)
def test_lookalikes_are_fine_either_way_round(one, other):
    assert check_clue(one, [other], relaxed=False) == one
    assert check_clue(other, [one], relaxed=False) == other


@pytest.mark.parametrize(
    "clue", ["CAFÉ", "cafe\u0301", " Cafe ", "ca\u200bfe", "ｃａｆｅ", "cafe's", "c.a.f.e"]
)
def test_a_visible_word_cannot_be_disguised(clue):
    with pytest.raises(IllegalMove, match="on the board"):
        check_clue(clue, ["café"], relaxed=False)


@pytest.mark.parametrize("clue", ["new york", "big-red-dog", "ice\u00a0cream", "dog.cat"])
def test_a_phrase_needs_the_relaxed_rule(clue):
    with pytest.raises(IllegalMove, match="one word"):
        check_clue(clue, ["zebra"], relaxed=False)
    assert check_clue(clue, ["zebra"], relaxed=True)


@pytest.mark.parametrize(
    "clue", ["yo-yo", "o’clock", "R&B", "T-Rex", "sci-fi", "007", "кошка", "แมว", "piñata"]
)
def test_these_are_one_word(clue):
    assert check_clue(clue, ["zebra"], relaxed=False)


def test_a_phrase_may_share_only_small_words_with_a_card():
    assert check_clue("lord of the rings", ["statue of liberty"], relaxed=True)
    with pytest.raises(IllegalMove, match="contains RING"):
        check_clue("lord of the rings", ["ring"], relaxed=True)


@pytest.mark.parametrize(
    "clue", ["", " ", "---", "\u3164", "@everyone", "**bold**", "<@1>", "a_b", "x" * 41, "🐶"]
)
def test_what_is_no_word_is_refused(clue):
    with pytest.raises(IllegalMove):
        check_clue(clue, ["zebra"], relaxed=True)


@given(st.text(max_size=50), st.lists(st.text(min_size=1, max_size=20), max_size=3), st.booleans())
def test_any_text_is_refused_or_accepted_as_it_will_be_shown(text, cards, relaxed):
    try:
        shown = check_clue(text, cards, relaxed)
    except IllegalMove:
        return
    assert check_clue(shown, cards, relaxed) == shown
    assert not set(shown) & set("@*_`<>\n")


@given(st.sampled_from(standard_deck()))
def test_whatever_the_ai_may_say_a_person_may(card):
    taboo = Taboo([card], [])
    for clue in clue_words():
        if (clue[:2] == card[:2] or clue[-3:] == card[-3:]) and taboo.allows(clue):
            assert check_clue(clue, [card], relaxed=False) == clue


def test_the_ai_also_avoids_lookalikes_and_forms_of_earlier_clues():
    taboo = Taboo(["heart", "snowman"], ["Swimming", "mice"])
    assert not any(map(taboo.allows, ["ear", "snowball", "swim", "swimmer", "mouse"]))
    assert taboo.allows("love")
