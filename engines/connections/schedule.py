"""Which puzzle falls on which day, and which categories a casual board may use.

The dailies are a cycle of boards that `build` deals ahead and ships, a line a day.
"""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from random import Random

from engines.connections.bank import Category, shipped_bank
from engines.connections.generator import deal, mixes_kinds
from engines.connections.puzzle import Group, Puzzle, short_name
from engines.days import daily_number
from engines.game import Refusal
from engines.shipped import read_lines

CALENDAR_FILE = "connections/calendar.txt"
# A week back and a month ahead, and a day more each way for servers in other time zones.
RESERVED_DAYS = range(-8, 33)


def daily_puzzle(day: datetime.date) -> Puzzle:
    number = daily_number(day)
    return replace(_numbered(number), id=str(number), date=day)


def casual_puzzle(today: datetime.date, seen: Sequence[str], rng: Random) -> Puzzle:
    """A board that gives no daily away. `seen` names the channel's groups so far, oldest first."""
    bank = shipped_bank()
    dailies = (_numbered(daily_number(today) + offset) for offset in RESERVED_DAYS)
    reserved = {group.name for puzzle in dailies for group in puzzle.groups}
    turns = {short_name(name): turn for turn, name in enumerate(seen)}
    last_seen = {
        each: turns[each.short_name] for each in bank.categories if each.short_name in turns
    }
    fresh, stale = [], []
    for level in bank.levels:
        free = [category for category in level if category.name not in reserved]
        fresh.append([category for category in free if category not in last_seen])
        stale.append(sorted(filter(last_seen.__contains__, free), key=last_seen.__getitem__))
    for choices in _freshest_first(fresh, stale):
        if puzzle := deal(bank, choices, rng, mixes_kinds):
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
    lines = calendar_lines()
    return parse_board(lines[(number - 1) % len(lines)])


@cache
def calendar_lines() -> tuple[str, ...]:
    return read_lines(CALENDAR_FILE)


def board_line(puzzle: Puzzle) -> str:
    return " | ".join(f"{group.name}: {','.join(group.words)}" for group in puzzle.groups)


def parse_board(line: str) -> Puzzle:
    parts = enumerate(part.rpartition(": ") for part in line.split(" | "))
    groups = (Group(name, level, tuple(tiles.split(","))) for level, (name, _, tiles) in parts)
    return Puzzle(tuple(groups))
