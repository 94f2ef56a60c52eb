import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.codenames.card_names import find_card
from engines.codenames.clue_rule import Taboo, check_clue
from engines.codenames.standard import standard_deck
from engines.game import IllegalMove
from engines.meaning.lexicon import clue_words
from engines.words.scripts import NAMES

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


@pytest.mark.parametrize("clue", ["new shoes", "big-red-dog", "ice\u00a0cream", "dog.cat"])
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


def cases(text):
    return [tuple(case.split()) for case in text.split(",")]


RELATED = cases("""ru КОШКИ кошка, ru кошек кошка, ru елка ёлка, ru луной луна, es gatos GATO,
    es gatito gato, es peces pez, es canciones canción, es LIMON limón, de STRASSE Straße,
    de Häuser Haus, de Schnee Schneemann, de Haus Krankenhaus, fr chevaux cheval, fr l'eau eau,
    el ΚΟΣΜΟΣ κόσμος, el γάτες γάτα, tr KIZ kız, tr KEDİ kedi, tr KEDI kedi, tr kediler kedi,
    zh 火 火山, ja ねこ ネコ, ja パン パン屋, th น้ำ น้ำตก, th ปลา ปลาวาฬ, ar كِتَاب كتاب,
    ar الكتاب كتاب, hi लड़के लड़का, ko 사과 사과나무, en 火 火山, ru mice mouse""")
UNRELATED = cases("""es año ano, es casa caso, es papá papa, es bonito bono, es red ring,
    es pan panel, es once one, es pies pier, tr kır kir, tr KIR kir, de Maße Masse, de schön schon,
    de Wand Wanderung, de Sport Transport, de Tisch praktisch, de Eis Eisen, de Men Man,
    el ποτέ πότε, ru зайка заика, ru кот котлета, ru стол столица, zh 火车 火山, ja パン パンダ,
    ja かき かぎ, th หมา หมายเลข, th มา หมา, th ข้าว ข่าว, hi कम काम, sv får far""")


@pytest.mark.parametrize(("language", "one", "other"), RELATED)
def test_other_languages_forms_and_parts_are_refused_either_way_round(language, one, other):
    for clue, card in ((one, other), (other, one)):
        with pytest.raises(IllegalMove, match="on the board"):
            check_clue(clue, [card], False, language)


@pytest.mark.parametrize(("language", "one", "other"), UNRELATED)
def test_other_languages_lookalikes_are_accepted_as_typed(language, one, other):
    assert check_clue(one, [other], False, language) == one
    assert check_clue(other, [one], False, language) == other


def test_phrases_in_other_languages_may_share_only_small_words():
    assert check_clue("casa de papel", ["estrella de mar"], True, "es")
    with pytest.raises(IllegalMove, match="part of ESTRELLA DE MAR"):
        check_clue("mares", ["estrella de mar"], False, "es")


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("clue", ["dog", "1", "i", "tm", "น้ำ"])
def test_an_emoji_card_stands_in_no_clues_way(clue, language):
    assert check_clue(clue, ["🐶", "❤️", "1️⃣", "ℹ️", "™️", "👨‍👩‍👧", "🇫🇷"], False, language) == clue


def test_an_invisible_selector_is_neither_a_clue_nor_a_disguise():
    for clue in ("\ufe0f", "dog\ufe0f"):
        with pytest.raises(IllegalMove):
            check_clue(clue, ["🐶 dog"], relaxed=False)


@given(st.text(max_size=8), st.text(min_size=1, max_size=8), st.sampled_from([*NAMES, "und"]))
def test_any_text_in_any_language_is_refused_or_accepted(text, card, language):
    with contextlib.suppress(IllegalMove):
        shown = check_clue(text, [card], True, language)
        assert check_clue(shown, [card], True, language) == shown


CARDS = ["año", "ano", "Ёлка", "ice cream", "كِتَاب", "❤️", "👍", "κόσμος", "Straße", "kız", "Bär"]


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        *[("AÑO", "año"), ("an\u0303o", "año"), ("ANO", "ano"), ("елка", "Ёлка"), ("❤", "❤️")],
        *[("Ice-Cream!", "ice cream"), ("icecream", "ice cream"), ("كتاب", "كِتَاب"), ("👍🏽", "👍")],
        *[("ΚΟΣΜΟΣ", "κόσμος"), ("STRASSE", "Straße"), ("KIZ", "kız"), ("baer", "Bär")],
    ],
)
def test_a_typed_guess_finds_its_card(typed, card):
    assert CARDS[find_card(CARDS, typed)] == card


@pytest.mark.parametrize("typed", ["", "!", "ice", "áno", "🐶"])
def test_a_guess_that_names_no_card_or_several_finds_none(typed):
    assert find_card(CARDS, typed) is None
