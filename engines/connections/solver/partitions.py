"""The 1,820 groups of four tiles, and the 2,627,625 partitions of a board into four of them.

A tile is a number from 0 to 15, and a group is a row of `MEMBERS`. A partition is two halves of
eight tiles, each split in two, which lets sums over all of them be taken half by half.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from engines.connections.puzzle import GROUP_SIZE, GROUPS
from engines.vectors import Doubles, Flags, Indexes

Partitions = NDArray[np.int16]  # four groups to a column

TILES = GROUPS * GROUP_SIZE
MEMBERS: Indexes = np.array(list(combinations(range(TILES), GROUP_SIZE)))
_BITS = (1 << MEMBERS).sum(axis=1)
_GROUP_OF_BITS = np.zeros(1 << TILES, np.intp)
_GROUP_OF_BITS[_BITS] = np.arange(len(MEMBERS))


def group_of(tiles: Iterable[int]) -> int:
    return int(_GROUP_OF_BITS[sum(1 << int(tile) for tile in tiles)])


def overlaps(group: int) -> NDArray[np.uint8]:
    """How many tiles each group has in common with this one."""
    counts: NDArray[np.uint8] = np.bitwise_count(_BITS & _BITS[group])
    return counts


@cache
def _splits() -> tuple[Indexes, Indexes]:
    """Each half's 35 splits into two groups. Read backwards, the halves are their complements."""
    halves = 1 << np.array(list(combinations(range(TILES), 2 * GROUP_SIZE)))
    others = combinations(range(1, 2 * GROUP_SIZE), GROUP_SIZE - 1)
    first = halves[:, [(0, *three) for three in others]].sum(axis=2)
    return _GROUP_OF_BITS[first], _GROUP_OF_BITS[halves.sum(axis=1, keepdims=True) - first]


def totals(weights: Doubles) -> Doubles:
    """For each group, the weight of the partitions that hold it. One weighs its groups' product."""
    first, second = _splits()
    splits = weights.take(first)
    splits *= weights.take(second)
    splits *= splits.sum(axis=1)[::-1, None]
    flat = splits.ravel()
    summed = sum(np.bincount(side.ravel(), flat, len(MEMBERS)) for side in (first, second))
    # A group shares a half with each of the other three.
    return np.asarray(summed / (GROUPS - 1), np.float64)


def partitions(allowed: Flags) -> Partitions:
    """Every partition into allowed groups."""
    first, second = (side.astype(np.int16) for side in _splits())
    usable = allowed[first] & allowed[second]
    count = len(first) // 2  # the halves that hold tile 0
    # So that each comes once, its second group holds the lowest tile that its first does not.
    lowest_left = ~_BITS & (_BITS + 1)
    front = usable[:count] & (_BITS[second[:count]] & lowest_left[first[:count]] > 0)
    half, split = np.nonzero(front)
    complement = len(first) - 1 - half
    kept = usable[complement]
    repeats = kept.sum(axis=1)
    return np.stack(
        [
            first[half, split].repeat(repeats),
            second[half, split].repeat(repeats),
            first[complement][kept],
            second[complement][kept],
        ]
    )
