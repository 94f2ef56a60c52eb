"""The calendar's guarantees, over years of the shipped bank."""

import datetime
import json
from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise
from random import Random

import pytest

from engines.connections.bank import FITS_FILE, THEMES_FILE, Bank, read_table, shipped_bank
from engines.connections.game import Connections, Options
from engines.connections.generator import herrings, shuffled, solutions
from engines.connections.puzzle import check_puzzle
from engines.connections.schedule import calendar_lines, casual_puzzle, daily_puzzle, parse_board
from engines.days import DAY, FIRST_DAY, daily_number
from engines.shipped import read_lines
from engines.words.forms import english_forms
from tools.building.connections.calendar import CYCLE, PLAYED_FILE, deal_calendar, trick

TODAY = datetime.date(2026, 12, 25)


def day(offset):
    return TODAY + datetime.timedelta(offset)


def names(puzzle):
    return [group.name for group in puzzle.groups]


def hand_of(puzzle):
    by_name = shipped_bank().named
    return {by_name[group.name]: [word.lower() for word in group.words] for group in puzzle.groups}


def is_themed(puzzle):
    return any(category.themed for category in hand_of(puzzle))


def with_a_recent_category(puzzles):
    """The places of the boards that have a category of the 365 days before."""
    last, found = {}, []
    for today, puzzle in enumerate(puzzles):
        if any(today - last[name] <= 365 for name in names(puzzle) if name in last):
            found.append(today)
        last |= dict.fromkeys(names(puzzle), today)
    return found


def with_three_recent_tiles(puzzles):
    """The places of those that share three tiles with one board of the 365 days before."""
    boards = [set(puzzle.words) for puzzle in puzzles]
    return [
        today
        for today, tiles in enumerate(boards)
        if any(len(tiles & earlier) >= 3 for earlier in boards[max(0, today - 365) : today])
    ]


def assert_sound(puzzle):
    check_puzzle(puzzle)
    bank, hand = shipped_bank(), hand_of(puzzle)
    tiles = [word.lower() for word in puzzle.words]
    assert [category.level for category in hand] == [0, 1, 2, 3]
    assert all(set(group) <= set(category.members) for category, group in hand.items())
    assert [set(found) for found in solutions(bank, tiles)] == [set(map(frozenset, hand.values()))]
    assert not any(english_forms().are_forms(*pair) for pair in combinations(tiles, 2))
    if not is_themed(puzzle):
        assert not any(bank.share_theme(*pair) for pair in combinations(hand, 2))
        assert max(Counter(category.kind for category in hand).values()) <= 2
        assert sum(bank.gives_away(*group) for group in hand.items()) <= 1
    assert all(word.isupper() for word in puzzle.words)


@pytest.fixture(scope="module")
def years():
    """The whole cycle from #1, and a year more, in which it starts again."""
    return [daily_puzzle(FIRST_DAY + offset * DAY) for offset in range(CYCLE + 365)]


def test_puzzles_are_numbered_from_new_year_2026():
    assert daily_number(datetime.date(2026, 1, 1)) == 1
    assert (daily_puzzle(TODAY).id, daily_puzzle(TODAY).date) == ("359", TODAY)


def test_every_daily_is_sound(years):
    assert [puzzle.groups for puzzle in years[CYCLE:]] == [puzzle.groups for puzzle in years[:365]]
    for puzzle in years[:CYCLE]:
        assert_sound(puzzle)


def test_nearly_every_daily_has_a_red_herring(years):
    mixed = [puzzle for puzzle in years if not is_themed(puzzle)]
    assert sum(bool(herrings(hand_of(puzzle))) for puzzle in mixed) >= 0.99 * len(mixed)


def test_every_category_is_dealt_and_none_returns_within_365_days(years):
    assert with_a_recent_category(years) == []
    assert {name for puzzle in years for name in names(puzzle)} == shipped_bank().named.keys()


def test_no_two_boards_within_365_days_share_three_tiles(years):
    assert with_three_recent_tiles(years) == []


def test_2027_repeats_nothing_that_servers_played_in_the_year_before(years):
    played = [parse_board(line) for line in read_lines(PLAYED_FILE)]
    assert len(played) == 365
    assert len(with_three_recent_tiles(played)) == 219
    upgraded = played + years[365:730]
    assert max(with_three_recent_tiles(upgraded)) < 365
    assert max(with_a_recent_category(upgraded)) < 365


def test_every_second_sunday_is_themed_and_a_week_is_varied(years):
    themed = [puzzle.date for puzzle in years if is_themed(puzzle)]
    assert {date.isoweekday() for date in themed} == {7}
    assert {(later - date).days for date, later in pairwise(themed)} == {14}
    weeks = [years[start : start + 7] for start in range(CYCLE)]
    hardest = [{list(hand_of(puzzle))[-1].kind for puzzle in week} for week in weeks]
    assert sum(len(kinds) >= 4 for kinds in hardest) >= 0.9 * CYCLE
    echoes = [any(set(last.words) & set(each.words) for each in rest) for *rest, last in weeks]
    assert sum(echoes) <= 0.06 * CYCLE


def test_the_hardest_group_seldom_has_yesterdays_trick_or_a_theme_of_the_week(years):
    hardest = [list(hand_of(puzzle))[-1] for puzzle in years[: CYCLE + 1]]
    assert sum(trick(one) == trick(other) for one, other in pairwise(hardest)) <= 0.04 * CYCLE
    themes = list(map(shipped_bank().themes_of, hardest))
    weeks = (themes[start : start + 7] for start in range(CYCLE - 6))
    assert sum(any(last & each for each in rest) for *rest, last in weeks) <= 0.04 * CYCLE


def test_mending_the_bank_deals_only_the_days_that_it_breaks():
    """So the shipped calendar is also the one that `build` leaves."""
    before, old = calendar_lines(), shipped_bank()
    renamed, cut = (old.named[group.name] for group in parse_board(before[400]).groups[:2])
    lost = parse_board(before[400]).groups[1].words[0].lower()
    changes = {
        renamed: replace(renamed, name=f"{renamed.name}!"),
        cut: replace(cut, members=tuple(word for word in cut.members if word != lost)),
    }
    categories = [changes.get(category, category) for category in old.categories]
    after = deal_calendar(Bank(categories, read_table(FITS_FILE), read_table(THEMES_FILE)), before)

    def is_broken(line):
        hand = hand_of(parse_board(line))
        return renamed in hand or lost in hand.get(cut, ())

    assert [one != other for one, other in zip(before, after, strict=True)] == [
        *map(is_broken, before)
    ]
    puzzles = [parse_board(line) for line in after + after[:365]]
    assert with_a_recent_category(puzzles) == with_three_recent_tiles(puzzles) == []


@pytest.mark.parametrize("date", [datetime.date.min, datetime.date.max])
def test_the_ends_of_the_calendar_have_puzzles(date):
    assert_sound(daily_puzzle(date))
    assert_sound(casual_puzzle(date, [], Random(0)))


def test_a_channel_gets_fresh_categories_then_its_oldest_and_never_a_dailys():
    reserved = {name for offset in range(-8, 33) for name in names(daily_puzzle(day(offset)))}
    free = [{each.name for each in level} - reserved for level in shipped_bank().levels]
    seen, rng = ["A GROUP OF AN IMPORTED PUZZLE"], Random(0)
    for level in shipped_bank().levels:  # it has had all but 50 of each
        seen += [category.name for category in shuffled(level, rng)[50:]]
    repeats = oldest_first = 0
    for _ in range(200):
        puzzle = casual_puzzle(TODAY, seen, rng)
        assert_sound(puzzle)
        last_seen = {name: turn for turn, name in enumerate(seen)}
        for name, level in zip(names(puzzle), free, strict=True):
            assert name in level
            if name in last_seen:
                assert len(level - last_seen.keys()) <= 2  # the last fresh ones may clash
                repeats += 1
                oldest_first += name == min(level & last_seen.keys(), key=last_seen.get)
        seen += names(puzzle)
    assert oldest_first >= 0.9 * repeats > 0  # the four oldest sometimes clash


def test_a_channels_memory_is_small_and_takes_in_the_full_names_of_an_older_one():
    game, rng = Connections(casual_puzzle, None), Random(0)
    options = Options(str(TODAY))
    had = [category.name for level in shipped_bank().levels for category in level[60:]]
    memory = {"seen": had}
    for _ in range(10):
        state = game.deal(options, memory, rng)
        assert set(names(state.puzzle)).isdisjoint(had)
        had, memory = had + names(state.puzzle), game.remember(state, memory)
    assert len(json.dumps(memory["seen"])) <= 10 * len(had)


def test_a_casual_board_depends_on_the_random_source_alone():
    first, again, other = (casual_puzzle(TODAY, [], Random(seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert (first.id, first.date) == ("", None)
