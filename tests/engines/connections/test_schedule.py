"""The calendar's guarantees, over years of the shipped bank."""

import datetime
import hashlib
import json
from itertools import combinations
from random import Random

import pytest

from engines.connections.bank import shipped_bank
from engines.connections.generator import herrings, solutions
from engines.connections.puzzle import check_puzzle
from engines.connections.schedule import casual_puzzle, daily_number, daily_puzzle
from engines.words.forms import english_forms

TODAY = datetime.date(2026, 12, 25)


def day(offset):
    return TODAY + datetime.timedelta(offset)


def names(puzzle):
    return [group.name for group in puzzle.groups]


def hand_of(puzzle):
    by_name = {category.name: category for category in shipped_bank().categories}
    return {by_name[group.name]: [word.lower() for word in group.words] for group in puzzle.groups}


def assert_sound(puzzle):
    check_puzzle(puzzle)
    bank, hand = shipped_bank(), hand_of(puzzle)
    tiles = [word.lower() for word in puzzle.words]
    assert [category.level for category in hand] == [0, 1, 2, 3]
    assert all(set(group) <= set(category.members) for category, group in hand.items())
    assert [set(found) for found in solutions(bank, tiles)] == [set(map(frozenset, hand.values()))]
    assert not any(english_forms().are_forms(*pair) for pair in combinations(tiles, 2))
    assert not any(bank.share_theme(*pair) for pair in combinations(hand, 2))
    assert all(word.isupper() for word in puzzle.words)


@pytest.fixture(scope="module")
def years():
    """Seven years, the first of them before puzzle #1."""
    return [daily_puzzle(day(offset)) for offset in range(-2 * 365, 5 * 365)]


def test_puzzles_are_numbered_from_new_year_2026():
    assert daily_number(datetime.date(2026, 1, 1)) == 1
    assert (daily_puzzle(TODAY).id, daily_puzzle(TODAY).date) == ("359", TODAY)


def test_every_daily_is_sound(years):
    for puzzle in years:
        assert_sound(puzzle)


def test_nearly_every_daily_has_a_red_herring(years):
    assert sum(bool(herrings(hand_of(puzzle))) for puzzle in years) >= 0.99 * len(years)


def test_no_category_returns_within_90_days(years):
    last = {}
    for today, puzzle in enumerate(years):
        for name in names(puzzle):
            assert today - last.get(name, -91) > 90
            last[name] = today
    assert len(last) == len(shipped_bank().categories)


def test_no_four_categories_meet_again_within_a_year(years):
    last = {}
    for today, puzzle in enumerate(years):
        assert today - last.get(tuple(names(puzzle)), -366) > 365
        last[tuple(names(puzzle))] = today


def test_the_dailies_are_the_same_on_every_machine():
    """A change to the bank or the generator changes this digest. Nothing else may."""
    year = json.dumps([daily_puzzle(day(offset)).dump() for offset in range(365)])
    assert hashlib.sha256(year.encode()).hexdigest()[:16] == "d6474fdef8ceaa73"


@pytest.mark.parametrize("date", [datetime.date.min, datetime.date.max])
def test_the_ends_of_the_calendar_have_puzzles(date):
    assert_sound(daily_puzzle(date))
    assert_sound(casual_puzzle(date, [], Random(0)))


def test_a_channel_gets_fresh_categories_then_its_oldest_and_never_a_dailys():
    reserved = {name for offset in range(-8, 33) for name in names(daily_puzzle(day(offset)))}
    free = [{each.name for each in level} - reserved for level in shipped_bank().levels]
    seen, rng = ["A GROUP OF AN IMPORTED PUZZLE"], Random(0)
    repeats = oldest_first = 0
    for _ in range(300):
        puzzle = casual_puzzle(TODAY, seen, rng)
        assert_sound(puzzle)
        last_seen = {name: turn for turn, name in enumerate(seen)}
        for name, level in zip(names(puzzle), free, strict=True):
            assert name in level
            if name in last_seen:
                assert level <= last_seen.keys()
                repeats += 1
                oldest_first += name == min(level, key=last_seen.get)
        seen += names(puzzle)
    assert oldest_first >= 0.9 * repeats > 0  # the four oldest sometimes clash


def test_a_casual_board_depends_on_the_random_source_alone():
    first, again, other = (casual_puzzle(TODAY, [], Random(seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert (first.id, first.date) == ("", None)
