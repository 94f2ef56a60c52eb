"""The proof and the generator, on banks small enough to check by eye."""

from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.connections.bank import Bank, Category, parse_category
from engines.connections.generator import deal, herrings, is_fair, mixes_kinds, solutions
from tools.building.connections.closeness import close_tiles

GROUPS = {
    "FISH": "bass cod pike carp",
    "TREES": "oak elm fir yew",
    "METALS": "tin zinc gold lead",
    "TOOLS": "axe hoe awl rake",
}
TILES = " ".join(GROUPS.values()).split()


def bank_of(groups=GROUPS, near=None, fits=None, themes=None, bases=None, one_meaning=()):
    categories = [
        Category(
            level % 4,
            "kind",
            name,
            tuple(members.split()),
            tuple((near or {}).get(name, "").split()),
            bases or {},
        )
        for level, (name, members) in enumerate(groups.items())
    ]
    return Bank(categories, fits or {}, themes or {}, one_meaning)


def hand_of(bank):
    return {category: list(category.members) for category in bank.categories[:4]}


def count(bank):
    return len(list(solutions(bank, TILES)))


def dealt(bank, seed=0):
    return deal(bank, bank.levels, Random(seed))


def test_a_red_herring_leaves_one_solution():
    bank = bank_of(near={"TOOLS": "pike"})
    assert count(bank) == 1
    assert herrings(hand_of(bank)) == ["pike"]
    assert is_fair(bank, hand_of(bank))


def test_two_tiles_that_can_swap_make_a_second_solution():
    bank = bank_of(near={"TOOLS": "pike", "FISH": "rake"})
    assert count(bank) == 2
    assert dealt(bank) is None


def test_a_ring_of_three_is_found_though_one_step_is_only_a_computed_fit():
    near = {"TOOLS": "pike", "TREES": "rake"}
    assert dealt(bank_of(near=near))
    assert dealt(bank_of(near=near, fits={"FISH": ["oak"]})) is None


def test_a_solution_by_categories_that_were_not_dealt_counts():
    assert count(bank_of({**GROUPS, "ONE": "bass cod oak elm"})) == 1
    assert count(bank_of({**GROUPS, "ONE": "bass cod oak elm", "TWO": "pike carp fir yew"})) == 2


@given(st.lists(st.sets(st.sampled_from(TILES[:8]), min_size=4), max_size=6))
def test_the_search_agrees_with_trying_every_split(fitting):
    bank = bank_of({str(number): " ".join(sorted(words)) for number, words in enumerate(fitting)})
    tiles = frozenset(TILES[:8])
    splits = {frozenset({frozenset(half), tiles - set(half)}) for half in combinations(tiles, 4)}
    valid = {s for s in splits if all(any(half <= words for words in fitting) for half in s)}
    found = [frozenset(solution) for solution in solutions(bank, sorted(tiles))]
    assert len(found) == len(valid)
    assert set(found) == valid


def test_a_board_with_one_solution_may_still_be_too_muddy():
    for near in (
        {"TOOLS": "pike oak tin"},  # seven tiles fit one group
        {"TOOLS": "pike cod"},  # two are torn between the same groups
        {"TOOLS": "pike", "TREES": "cod", "METALS": "carp"},  # FISH has one plain tile
        {"TOOLS": "pike oak", "METALS": "cod elm", "TREES": "carp"},
    ):
        bank = bank_of(near=near)
        assert count(bank) == 1
        assert not is_fair(bank, hand_of(bank))


def test_a_red_herring_is_dealt_on_purpose():
    groups = {**GROUPS, "FISH": "bass cod pike carp eel trout tuna", "BIRDS": "owl hen jay emu"}
    bank = bank_of(groups, near={"TOOLS": "pike"})
    assert all("PIKE" in dealt(bank, seed).words for seed in range(20))


def test_a_board_is_dealt_without_a_red_herring_when_none_can_be_had():
    assert sorted(dealt(bank_of()).words) == sorted(tile.upper() for tile in TILES)


def test_two_categories_of_one_theme_never_meet():
    assert dealt(bank_of(themes={"nature": ["fish", "trees"]})) is None


def test_no_tile_is_a_form_of_a_tile_a_base_or_a_name():
    assert dealt(bank_of({**GROUPS, "TOOLS": "axe hoe awl oaks"})) is None
    assert dealt(bank_of({**GROUPS, "TOOLS": "axe hoe awl tree"})) is None
    assert dealt(bank_of(bases={"hoe": "oak"})) is None


@pytest.mark.parametrize("twins", ["oops whoops", "toothbrush hairbrush", "nightcap nightgown"])
def test_two_tiles_that_look_like_one_word_never_share_a_group(twins):
    assert dealt(bank_of({**GROUPS, "TOOLS": f"axe hoe {twins}"})) is None
    assert dealt(bank_of({**GROUPS, "TOOLS": f"axe hoe awl {twins}"}))


def test_puns_are_dealt_on_purpose_and_only_one_list_may_give_itself_away():
    groups = {**GROUPS, "FISH": "bass cod pike carp eel trout tuna"}
    plain = ["cod", "carp", "eel", "trout", "tuna", "oak", "elm", "fir"]
    bank = bank_of(groups, one_meaning=plain)
    assert all({"BASS", "PIKE"} <= set(dealt(bank, seed).words) for seed in range(10))
    assert dealt(bank_of(groups, one_meaning=[*plain, "pike"])) is None


def test_tiles_that_swap_by_meaning_are_found_though_no_category_lists_them():
    lines = (
        "kind | PETS | hamster, poodle, kitten, goat, gerbil | -",
        "kind | LIVESTOCK | cow, sheep, pig, rabbit, donkey | -",
        "kind | MONTHS | june, july, april, october, january | -",
        "kind | VIRTUES | honesty, patience, courage, humility, prudence | -",
    )
    bank = Bank(map(parse_category, lines, range(4)), {}, {})
    hand = {category: list(category.members[:4]) for category in bank.categories}
    close = close_tiles(hand)
    assert "rabbit" in close[bank.named["PETS"]]
    assert close[bank.named["MONTHS"]] == hand[bank.named["MONTHS"]]
    assert is_fair(bank, hand)
    assert not is_fair(bank, hand, close)


def test_the_small_words_of_a_name_rule_out_no_tile():
    groups = {"THEY CAN SWIM": GROUPS["FISH"], "TREES": GROUPS["TREES"], "METALS": GROUPS["METALS"]}
    assert "CAN" in dealt(bank_of({**groups, "THEY CAN HOLD SOUP": "can pot mug bowl"})).words
    assert dealt(bank_of({**groups, "DIVES": "swim plunge dip dunk"})) is None


def test_a_board_of_one_kind_can_be_refused():
    bank = bank_of()
    assert deal(bank, bank.levels, Random(0), mixes_kinds) is None
