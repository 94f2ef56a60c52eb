"""`NAME: A, B, C, D`, in a form and in a file."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.connections.files.group_lines import parse_group_line
from engines.connections.puzzle import Group, tile_key
from engines.game import Refusal
from tests.engines.connections.puzzle_samples import (
    DATED,
    UNDATED,
    assert_reads,
    only_skipped,
    read,
    sample,
)

TYPED = sample("typed.txt")
FIRST, SECOND = TYPED.split("\n\n")


@pytest.mark.parametrize(
    ("line", "name", "words"),
    [
        (" pets :cat,dog ,  guinea  pig,rat, ", "pets", "cat|dog|guinea pig|rat"),
        ("BOOKS, ETC.: 1984,20,000 LEAGUES,IT,EMMA", "BOOKS, ETC.", "1984|20,000 LEAGUES|IT|EMMA"),
        ("ROUND: 100,200,300,400", "ROUND", "100|200|300|400"),
        ("BIG: 1,000, 2,500, 10,000, 1,000,000", "BIG", "1,000|2,500|10,000|1,000,000"),
        ("FILMS: I, ROBOT; UP; JAWS; HER", "FILMS", "I, ROBOT|UP|JAWS|HER"),
        ('FILMS: "ALIEN: 3", “I, ROBOT”, UP, HER', "FILMS", "ALIEN: 3|I, ROBOT|UP|HER"),
        ("FILMS: UP, ALIEN: 3, IT, HER", "FILMS", "UP|ALIEN: 3|IT|HER"),
        ("STAR TREK: CREW: KIRK, DATA, ODO, KES", "STAR TREK: CREW", "KIRK|DATA|ODO|KES"),
        ("TIMES: 9:15, 9:30, NOON, TEN", "TIMES", "9:15|9:30|NOON|TEN"),
        ('"GO" WORDS: 12", A, B, C', '"GO" WORDS', '12"|A|B|C'),
        ("🎨: 👩‍🎨, ✈️, 🇫🇷, 1️⃣", "🎨", "👩‍🎨|✈️|🇫🇷|1️⃣"),
        ("FOOD: 🍕 🍔 🌮 🍣", "FOOD", "🍕|🍔|🌮|🍣"),
        ("FACES: :cry:, :), ;), :D", "FACES", ":cry:|:)|;)|:D"),
        ("季節：春、夏、秋、冬", "季節", "春|夏|秋|冬"),
        ("PETS - CAT, DOG, RAT, FISH", "PETS", "CAT|DOG|RAT|FISH"),
    ],
)
def test_a_group_is_read_as_typed(line, name, words):
    assert parse_group_line(line, 2) == Group(name, 2, tuple(words.split("|")))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("CAT, DOG, RAT, FISH", "a colon"),
        (": CAT, DOG, RAT, FISH", "name must have"),
        ("PETS:", "0 words"),
        ("PETS: CAT, DOG, RAT", "3 words"),
        ("BOOKS: IT, EMMA, 20,000 LEAGUES", "3 words"),
        ("CITIES: ROME, NY; PARIS, TX; CAIRO, IL", "3 words"),
        ("FILMS: UP, ALIEN: 3, IT, HER, JAWS", "5 words.*semicolons"),
        ("PETS: CAT, , RAT, DOG", "empty tile"),
        ("PETS: CAT, cat, RAT, DOG", "repeated"),
        ("PETS: \ud83d, CAT, RAT, DOG", "damaged"),
        ("PETS: " + "CAT, " * 300, "1,000 characters"),
    ],
)
def test_a_bad_line_is_refused_with_the_reason(line, reason):
    with pytest.raises(Refusal, match=reason):
        parse_group_line(line, 0)


TILES = st.from_regex(r"[A-Zé🐝][A-Z’&.-]{0,5}( [A-Z]{1,5})?|[1-9],000", fullmatch=True)


@given(
    TILES,
    st.lists(TILES, min_size=4, max_size=4, unique_by=tile_key),
    st.sampled_from([", ", ",", " , ", "; ", ";", "\t", " | "]),
)
def test_any_separator_gives_back_the_tiles(name, words, separator):
    assert parse_group_line(f"{name}: {separator.join(words)}", 0) == Group(name, 0, tuple(words))


@pytest.mark.parametrize(
    "text",
    [
        TYPED.replace("\n\n", "\n"),
        TYPED.replace("\n", "\n\n"),
        TYPED.replace("\n\n", "\n-----\n"),
        TYPED.replace("ZIP\n", "ZIP\n\n"),
        TYPED.replace("ZIP\n", "ZIP\n# too easy: one, two, three, four\n"),
        "Our puzzles - the best of March\nAuthor: Ann, Bo\n" + TYPED,
        re.sub("(?m)^(?=.)", "  - ", TYPED),
        "".join(f"{c} {g}\n" for c, g in zip("🟪🟦🟩🟨", FIRST.split("\n")[::-1], strict=True))
        + SECOND,
    ],
)
def test_the_layout_of_a_typed_file_changes_nothing(text):
    assert_reads(text, UNDATED)


def test_headings_give_the_id_and_the_date():
    text = f"Puzzle #41, March 14, 2031\n{FIRST}\n\nId: 42\nDate: 15/03/2031\n{SECOND}"
    assert_reads(text, [replace(DATED[0], id="41"), replace(DATED[1], id="42")])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("MOVE: DART, BOLT, DASH\n", "Line 2: The group MOVE has 3 words"),
        ("DART, BOLT, DASH, ZIP\n", "Line 2: Write a group as"),
        ("MOVE: DART\n", "3 groups"),
        ("", "3 groups"),
    ],
)
def test_a_broken_puzzle_keeps_its_position_and_the_next_loads(line, reason):
    skipped = only_skipped(re.sub("MOVE.*\n", line, TYPED), ["2"])
    assert skipped.where == "line 1"
    assert reason in skipped.reason


def test_a_missing_line_never_mixes_two_puzzles():
    text = re.sub("MOVE.*\n", "", TYPED.replace("\n\n", "\n"))
    assert "7 groups" in only_skipped(text, []).reason


def test_a_group_is_not_mistaken_for_a_header_or_for_json():
    loaded = read("[BOOK] PARTS: PAGE, TITLE, WORD, INK\n" + TYPED.partition("\n")[2])
    assert loaded.puzzles[0].groups[0] == Group("[BOOK] PARTS", 0, ("PAGE", "TITLE", "WORD", "INK"))


def test_a_heading_in_another_language_gives_the_id_and_the_date():
    text = f"Rätsel 41, 14.03.2031\n{FIRST}\n\nÉnigme 42 (15/03/2031)\n{SECOND}"
    assert_reads(text, [replace(DATED[0], id="41"), replace(DATED[1], id="42")])


@pytest.mark.parametrize("form", [r"||\1: \2||", r"**\1**: ||\2||", r"||**\1**: \2||"])
def test_discords_spoilers_are_no_part_of_a_name_or_a_tile(form):
    assert_reads(re.sub(r"(?m)^(.+?): (.+)$", form, TYPED), UNDATED)
