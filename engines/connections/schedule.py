"""Which puzzle falls on which day, and which categories a casual board may use.

The calendar is cut into seasons, and each level of the bank into pools. A season deals from one
pool and uses no category twice; the pools take turns, and a turn of them all is a lap. So any
date's puzzle follows from its own season alone, with no history kept.
"""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

from engines.connections.bank import Category, shipped_bank
from engines.connections.generator import deal, shuffled
from engines.connections.puzzle import Puzzle
from engines.days import daily_number
from engines.game import Refusal

SEASON_DAYS = 30
POOLS = 4  # a pool rests for three seasons, which is 90 days
LAPS_APART = 4  # before the same four categories may meet again: at least 451 days
# A week back and a month ahead, and a day more each way for servers in other time zones.
RESERVED_DAYS = range(-8, 33)
CACHED_SEASONS = 8


def daily_puzzle(day: datetime.date) -> Puzzle:
    number = daily_number(day)
    return replace(_numbered(number), id=str(number), date=day)


def casual_puzzle(today: datetime.date, seen: Sequence[str], rng: Random) -> Puzzle:
    """A board that gives no daily away. `seen` names the channel's groups so far, oldest first."""
    bank = shipped_bank()
    dailies = (_numbered(daily_number(today) + offset) for offset in RESERVED_DAYS)
    reserved = {group.name for puzzle in dailies for group in puzzle.groups}
    last_seen = {name.upper(): turn for turn, name in enumerate(seen)}
    fresh, stale = [], []
    for level in bank.levels:
        free = [category for category in level if category.name not in reserved]
        fresh.append([category for category in free if category.name not in last_seen])
        used = (category for category in free if category.name in last_seen)
        stale.append(sorted(used, key=lambda category: last_seen[category.name]))
    for choices in _freshest_first(fresh, stale):
        if puzzle := deal(bank, choices, rng):
            return puzzle
    raise Refusal("The bank has too few categories left to deal a puzzle.")


def _freshest_first(
    fresh: Sequence[list[Category]], stale: Sequence[list[Category]]
) -> Iterator[list[list[Category]]]:
    """Each level's fresh categories, or else its oldest; then, in case those clash, a few more."""
    levels = range(len(fresh))

    def widened(level: int, more: int) -> list[Category]:
        return fresh[level] + stale[level][: more + (not fresh[level])]

    yield [widened(level, 0) for level in levels]
    for more in range(1, max(map(len, stale)) + 1):
        # A level that must repeat anyway gives way before one that need not.
        for yielding in sorted(levels, key=lambda level: len(fresh[level])):
            yield [widened(level, more if level == yielding else 0) for level in levels]
        yield [widened(level, more) for level in levels]


def _numbered(number: int) -> Puzzle:
    season, day = divmod(number - 1, SEASON_DAYS)
    return _season(season)[day]


@lru_cache(CACHED_SEASONS)
def _season(season: int) -> tuple[Puzzle, ...]:
    bank = shipped_bank()
    lap, pool = divmod(season, POOLS)
    rng = Random(f"Parlour season {season}")

    def belong_to_lap(categories: Sequence[Category]) -> bool:
        return (
            sum(category.place // POOLS for category in categories) % LAPS_APART == lap % LAPS_APART
        )

    unused = [list(level[pool::POOLS]) for level in bank.levels]
    puzzles = []
    for _ in range(SEASON_DAYS):
        if (puzzle := deal(bank, unused, rng, belong_to_lap)) is None:
            raise Refusal("The bank has too few categories to deal the daily puzzles.")
        puzzles.append(puzzle)
        names = {group.name for group in puzzle.groups}
        unused = [[each for each in level if each.name not in names] for level in unused]
    # The last to be dealt had the least choice, and should not all fall in the same week.
    return tuple(shuffled(puzzles, rng))
