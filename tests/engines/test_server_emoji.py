import json

import pytest

from engines.codenames.card_names import find_card
from engines.codenames.packs.reader import read_pack_text
from engines.connections.files.group_lines import parse_group_line
from engines.connections.files.reader import read_puzzles
from engines.connections.solver.knowledge import tile_text
from engines.connections.typed import sixteen_words, tiles_mentioned, tiles_named
from engines.game import Refusal
from engines.words.emoji import reading
from engines.words.spelling import capitals
from render.text import clip, escape, shorten

PARROT = "<a:party_parrot:1100000000000000001>"
CAT = "<:GrumpyCat:1100000000000000002>"
SLICE = "<:slice:1100000000000000003>"
LONGEST = f"<a:{'x' * 32}:11000000000000000004>"
CARDS = [PARROT, CAT, f"{SLICE} pizza", f"two {LONGEST}{PARROT}"]
CARDS += [
    f"<:blob_{letter}:12000000000000000{n:02}>"
    for n, letter in enumerate("abcdefghijklmnopqrstuvwxyz")
]
GROUPS = {f"{CAT} SET {n}": CARDS[4 * n : 4 * n + 4] for n in range(4)}

PACKS = {
    "lines": "\n".join(CARDS),
    "one line": ", ".join(CARDS),
    "bullets": "\n".join(f"- {card}" for card in CARDS),
    "numbered table": "\n".join(f"{n},{card}" for n, card in enumerate(CARDS)),
    "glossary": "\n".join(f"{card}: what we post when it rains" for card in CARDS),
    "JSON": json.dumps({"cards": CARDS, "tags": ["fun"]}),
    "YAML": "words:\n" + "".join(f"  - {card}\n" for card in CARDS),
}
PUZZLES = {
    "colons": "\n".join(f"{name}: {', '.join(tiles)}" for name, tiles in GROUPS.items()),
    "dashes": "\n".join(f"{name} - {', '.join(tiles)}" for name, tiles in GROUPS.items()),
    "brackets": "\n".join(f"{name} ({', '.join(tiles)})" for name, tiles in GROUPS.items()),
    "bullets": "\n".join("\n- ".join([name, *tiles]) for name, tiles in GROUPS.items()),
    "CSV": "Group,Word 1,Word 2,Word 3,Word 4\n"
    + "\n".join(",".join([name, *tiles]) for name, tiles in GROUPS.items()),
    "JSON": json.dumps({"groups": [{"name": n, "words": w} for n, w in GROUPS.items()]}),
}


@pytest.mark.parametrize("layout", PACKS)
def test_a_pack_keeps_its_emoji_whole_in_any_layout(layout):
    loaded = read_pack_text(PACKS[layout])
    assert (list(loaded.words), loaded.skipped) == (CARDS, ())


def test_a_renamed_emoji_is_a_duplicate_and_three_are_too_many_for_a_card():
    extra = [PARROT.replace("party", "sad"), PARROT.replace("01>", "99>"), CAT * 3]
    loaded = read_pack_text("\n".join([*CARDS, *extra]))
    assert loaded.words[-1] == extra[1]
    assert [(skip.text, skip.reason) for skip in loaded.skipped] == [
        (extra[0], f"a duplicate of “{PARROT}” on line 1"),
        (extra[2], "longer than 40 characters"),
    ]


def test_a_refusal_quotes_the_emoji_itself():
    with pytest.raises(Refusal, match=f"begins “{PARROT} hello"):
        read_puzzles(f"{PARROT} hello".encode())


@pytest.mark.parametrize("layout", PUZZLES)
def test_a_puzzle_keeps_its_emoji_whole_in_any_layout(layout):
    [puzzle] = read_puzzles(PUZZLES[layout].encode()).puzzles
    assert {group.name: list(group.words) for group in puzzle.groups} == GROUPS


@pytest.mark.parametrize("between", [": ", ":", " - "])
def test_the_colons_of_an_emoji_do_not_end_a_groups_name_in_the_form(between):
    group = parse_group_line(f"{CAT} PETS{between}{', '.join(CARDS[:4])}", 0)
    assert (group.name, list(group.words)) == (f"{CAT} PETS", CARDS[:4])


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        (PARROT, 0),
        (PARROT.replace("party_parrot", "renamed"), 0),
        (":party_parrot:", 0),
        ("Party Parrot", 0),
        ("grumpy cat", 1),
        ("pizza", 2),
        (SLICE, 2),
        (":slice: PIZZA", 2),
        ("blob_a", 3),
        (":blob_a:", 4),
        ("blob", None),
        ("1100000000000000001", None),
    ],
)
def test_a_card_is_guessed_by_its_emoji_or_its_name_and_a_word_comes_first(typed, card):
    assert find_card([*CARDS[:3], "BLOB_A", CARDS[4], CARDS[5]], typed) == card


def test_tiles_are_guessed_by_their_emoji_or_their_names():
    tiles = [*CARDS[:3], *CARDS[4:17]]
    for typed in (
        f"{PARROT}{CAT} {SLICE} pizza {tiles[3]}",
        ":party_parrot: :grumpycat: :slice: :blob_a:",
        "party parrot, grumpy cat, pizza and blob_a",
    ):
        assert list(tiles_named(typed, tiles)) == tiles[:4]
        assert tiles_mentioned(typed, tiles) == 4
    assert list(sixteen_words(", ".join(tiles))) == [capitals(tile) for tile in tiles]


def test_the_ais_read_a_cards_words_or_else_its_emojis_name():
    for read in (reading, tile_text):
        assert [read(card) for card in CARDS[:3]] == ["party parrot", "grumpy cat", "pizza"]


def test_capitals_and_escaping_change_only_what_is_beside_an_emoji():
    assert capitals(f"iyi {SLICE} {PARROT}", "tr") == f"İYİ {SLICE} {PARROT}"
    assert escape(f"\\{PARROT}_<@1100000000000000001>") == (
        f"\\\\{PARROT}\\_\\<@\u200b1100000000000000001\\>"
    )
    assert escape("<:__loud__:1100000000000000001>") == "<:loud:1100000000000000001>"
    assert escape("<:a*b*:1100000000000000001>") == r"\<\:a\*b\*\:1100000000000000001\>"


def test_text_is_never_cut_inside_an_emoji():
    text = f"a {PARROT} b {CAT} and more"
    cuts = {clip(text, limit) for limit in range(3, len(text) - 8)}
    assert all(cut.count("<") == cut.count(">") for cut in cuts)
    assert all(len(clip(text, limit)) <= limit for limit in range(3, len(text)))
    assert shorten(LONGEST, 30) == LONGEST
    assert shorten(text, 30) == f"a {PARROT} b …"
