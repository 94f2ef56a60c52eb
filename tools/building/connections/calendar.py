"""Dealing the cycle of Connections dailies.

A board that the bank still allows stays on its day, so mending a category changes only a few days.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, islice
from random import Random

from engines.connections.bank import Bank, Category
from engines.connections.generator import (
    Hand,
    fair_hands,
    few_giveaways,
    herrings,
    is_fair,
    mixes_kinds,
    puzzle_of,
    repeats_a_word,
    shuffled,
    solutions,
)
from engines.connections.puzzle import GROUP_SIZE, Puzzle
from engines.connections.schedule import CALENDAR_FILE, board_line, parse_board
from engines.game import Refusal
from engines.shipped import DATA, read_lines
from tools.building.connections.closeness import close_tiles
from tools.building.files import write_lines

PLAYED_FILE = "connections/played-2026.txt"  # what servers had from the first, smaller bank
YEAR, WEEK = 365, 7
THEMED_EVERY, FIRST_THEMED = 14, 3  # every second Sunday; day 0 is #1, a Thursday
CYCLE = 130 * THEMED_EVERY  # five years
MOST_SHARED_TILES = 2  # by two boards within a year
SHORTLISTS = (60, 120, None)  # how many of a level's free categories to try, until a board is found
SHUFFLE_DAYS = 300  # by which a category may jump the queue; with no queue, the cycle cannot close
FAR = 900  # days; a longer rest counts for no more
MOST_SETBACKS, DAYS_EMPTIED = 50, 6  # for days that no board fits, as where the cycle closes
RIVALS = 8  # boards dealt for a day, of which the least like the rest of its week is kept
# What a likeness to another day of the week costs, divided by the days between.
SAME_TILE, SAME_THEME, SAME_KIND = 6, 2, 1
# Kinds that are one trick to a player. Each other kind is a trick of its own.
TRICKS = {
    **dict.fromkeys(("starts", "ends", "hidden"), "a word inside"),
    **dict.fromkeys(("added", "dropped", "changed"), "one letter off"),
}


@dataclass(frozen=True)
class Board:
    puzzle: Puzzle

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(group.name for group in self.puzzle.groups)

    @cached_property
    def tiles(self) -> frozenset[str]:
        return frozenset(self.puzzle.words)


Around = list[tuple[int, Board]]  # other days' boards, by how many days later they are


def build_calendar(bank: Bank) -> None:
    before = read_lines(CALENDAR_FILE) if (DATA / CALENDAR_FILE).exists() else ()
    header = "# Computed by `build`: a daily a line, from #1. After the last comes the first."
    write_lines(DATA / CALENDAR_FILE, [header, *deal_calendar(bank, before)])


def deal_calendar(bank: Bank, before: Sequence[str]) -> list[str]:
    calendar = Calendar(bank, before)
    for day in range(FIRST_THEMED, CYCLE, THEMED_EVERY):
        if day not in calendar.boards:
            calendar.place_themed(day)
    to_deal = [day for day in reversed(range(CYCLE)) if day not in calendar.boards]
    rng, setbacks = Random("Parlour setbacks"), 0
    while to_deal:
        if calendar.deal(day := to_deal.pop()):
            continue
        if (setbacks := setbacks + 1) > MOST_SETBACKS:
            raise Refusal(f"No board fits daily #{day + 1}. Add categories.")
        to_deal += [*calendar.make_room(day, rng), day]
    return [board_line(calendar.boards[day].puzzle) for day in range(CYCLE)]


class Calendar:
    def __init__(self, bank: Bank, before: Sequence[str]) -> None:
        self.bank = bank
        self.themed = [_themed_board(bank, categories) for categories in bank.themed_boards]
        self.played = [Board(parse_board(line)) for line in read_lines(PLAYED_FILE)]
        boards = enumerate(Board(parse_board(line)) for line in before)
        self.boards = {day: board for day, board in boards if self._still_stands(board)}

    def place_themed(self, day: int) -> None:
        """The longest rested that may go here. With none, the day has an ordinary board."""
        year, (since, _) = self._within_a_year(day), self._gaps(day)
        taken = {name for board in year for name in board.names}
        free = [
            each for each in self.themed if taken.isdisjoint(each.names) and _is_fresh(each, year)
        ]
        if free:
            self.boards[day] = max(free, key=lambda board: since.get(board.names[0], FAR))

    def make_room(self, day: int, rng: Random) -> list[int]:
        """Empty a few ordinary days of the year before, which frees their categories."""
        earlier = shuffled(((day - gap) % CYCLE for gap in range(1, YEAR)), rng)
        dealt = (one for one in earlier if one in self.boards)
        emptied = [one for one in dealt if self.boards[one] not in self.themed][:DAYS_EMPTIED]
        for one in emptied:
            del self.boards[one]
        return emptied

    def deal(self, day: int) -> bool:
        """False if no board fits."""
        rng, year = Random(f"Parlour day {day}"), self._within_a_year(day)
        levels = self._free_categories(day, year, rng)
        week = self._around(day, WEEK - 1)
        # The stable sort leaves a predictable hardest group for when nothing else fits.
        levels[-1].sort(key=lambda category: self._is_predictable(category, week))

        def fresh_hands() -> Iterator[Hand]:
            for size in SHORTLISTS:
                choices = [level[:size] for level in levels]
                for hand in fair_hands(self.bank, choices, rng, mixes_kinds):
                    if self._is_clear(hand) and _is_fresh(Board(puzzle_of(hand)), year):
                        yield hand

        rivals = list(islice(fresh_hands(), RIVALS))
        if not rivals:
            return False

        def faults(hand: Hand) -> tuple[bool, bool, float]:
            hardest = max(hand, key=lambda category: category.level)
            predictable = self._is_predictable(hardest, week)
            return not herrings(hand), predictable, self._likeness(hand, week)

        self.boards[day] = Board(puzzle_of(min(rivals, key=faults)))
        return True

    def _around(self, day: int, reach: int) -> Around:
        gaps = range(-reach, reach + 1)
        return [(gap, board) for gap in gaps if (board := self.boards.get((day + gap) % CYCLE))]

    def _within_a_year(self, day: int) -> list[Board]:
        played = self.played[day - YEAR :] if day >= YEAR else []
        return [board for _, board in self._around(day, YEAR)] + played

    def _gaps(self, day: int) -> tuple[dict[str, int], dict[str, int]]:
        """For each category, the days since it was last dealt, and until it next is."""
        nearest_last = sorted(self._around(day, FAR), key=lambda entry: -abs(entry[0]))
        since = {name: -gap for gap, board in nearest_last if gap < 0 for name in board.names}
        until = {name: gap for gap, board in nearest_last if gap > 0 for name in board.names}
        return since, until

    def _free_categories(self, day: int, year: list[Board], rng: Random) -> list[list[Category]]:
        """Each level's, roughly the longest rested first; at the cycle's end, the soonest due."""
        since, until = self._gaps(day)

        def turn(category: Category) -> float:
            name = category.name
            return until.get(name, FAR) - since.get(name, FAR) + SHUFFLE_DAYS * rng.random()

        taken = {name for board in year for name in board.names}
        return [
            sorted((category for category in level if category.name not in taken), key=turn)
            for level in self.bank.levels
        ]

    def _is_predictable(self, hardest: Category, week: Around) -> bool:
        """Whether it has the trick of the next or last day's hardest, or a theme of the week's."""
        return any(
            (abs(gap) == 1 and trick(hardest) == trick(other))
            or not self.bank.themes_of(hardest).isdisjoint(self.bank.themes_of(other))
            for gap, board in week
            for other in [self.bank.named[board.names[-1]]]
        )

    def _is_clear(self, hand: Hand) -> bool:
        return is_fair(self.bank, hand, close_tiles(hand))

    def _likeness(self, hand: Hand, week: Around) -> float:
        tiles, cost = set(puzzle_of(hand).words), 0.0
        for gap, board in week:
            others = filter(None, map(self.bank.named.get, board.names))
            pairs = [(one, other) for other in others for one in hand]
            themes = sum(self.bank.share_theme(*pair) for pair in pairs)
            kinds = sum((one.level, one.kind) == (other.level, other.kind) for one, other in pairs)
            shared = len(tiles & board.tiles)
            cost += (SAME_TILE * shared + SAME_THEME * themes + SAME_KIND * kinds) / abs(gap)
        return cost

    def _still_stands(self, board: Board) -> bool:
        hand: Hand = {}
        for group in board.puzzle.groups:
            category = self.bank.named.get(group.name)
            if not category or category.themed or category.level != group.level:
                return board in self.themed
            hand[category] = [word.lower() for word in group.words]
        return (
            all(set(tiles) <= set(category.members) for category, tiles in hand.items())
            and not any(self.bank.share_theme(*pair) for pair in combinations(hand, 2))
            and mixes_kinds(hand)
            and not repeats_a_word(hand)
            and few_giveaways(self.bank, hand)
            and self._is_clear(hand)
        )


def trick(category: Category) -> str:
    return TRICKS.get(category.kind, category.kind)


def _themed_board(bank: Bank, categories: Iterable[Category]) -> Board:
    """It is meant to be muddy, and about one thing, so only the proof and the words are checked."""
    hand = {category: list(category.members[:GROUP_SIZE]) for category in categories}
    board = Board(puzzle_of(hand))
    if repeats_a_word(hand):
        raise Refusal(f"The themed board of {board.names[0]} repeats a word in its tiles or names.")
    meant = set(map(frozenset, hand.values()))
    for solution in solutions(bank, [tile for tiles in hand.values() for tile in tiles]):
        if others := [", ".join(sorted(group)) for group in solution if group not in meant]:
            raise Refusal(
                f"The themed board of {board.names[0]} also sorts as {' / '.join(others)}."
            )
    return board


def _is_fresh(board: Board, others: Iterable[Board]) -> bool:
    return all(len(board.tiles & other.tiles) <= MOST_SHARED_TILES for other in others)
