"""Every way to sort a board into groups of the bank, found by exhaustive search."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import combinations

from engines.connections.bank import Bank, Category
from engines.connections.puzzle import GROUP_SIZE

Solution = tuple[frozenset[str], ...]


def fitting_tiles(bank: Bank, tiles: Sequence[str]) -> dict[Category, list[str]]:
    fitting: dict[Category, list[str]] = {}
    for tile in tiles:
        for category in bank.fitted_by(tile):
            fitting.setdefault(category, []).append(tile)
    return fitting


def solutions(bank: Bank, tiles: Sequence[str]) -> Iterator[Solution]:
    """A group is any four tiles that fit one category, be it one that was not dealt."""
    groups = {
        frozenset(four)
        for fitting in fitting_tiles(bank, tiles).values()
        for four in combinations(fitting, GROUP_SIZE)
    }
    options = Counter(tile for group in groups for tile in group)
    # Starting from the tiles with fewest options meets the dead ends soonest.
    return _partitions(sorted(tiles, key=options.__getitem__), groups)


def _partitions(tiles: Sequence[str], groups: Set[frozenset[str]]) -> Iterator[Solution]:
    if not tiles:
        yield ()
        return
    for group in groups:
        if tiles[0] in group:  # it must be in some group, so each partition is met once
            apart = {other for other in groups if other.isdisjoint(group)}
            for rest in _partitions([tile for tile in tiles if tile not in group], apart):
                yield (group, *rest)
