"""The earth mover's distance between every two sets of captions.

A set's captions weigh the same, and moving one onto another costs one less their cosine. Sets of
one size are taken a block at a time, by an exact shortcut where there is one and by POT otherwise.
"""

import math
import os
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np

from engines.vectors import Doubles, Floats, Indexes

BLOCK = 128  # sets a side: a block's costs stay in the processor's cache
BLOCK_CAPTIONS = 2048  # a side, however many a set has
MOST_MATCHED = 10  # captions a side, for matching by subsets
MOST_CELLS = 20  # for trying every plan: four captions by five have 3,000
PAIRS_AT_ONCE = 512
MOST_STEPS = 10_000_000  # of the simplex, which needs far fewer


def all_pairs(sets: Sequence[Floats]) -> Iterator[tuple[Indexes, Indexes, Floats]]:
    """Blocks of distances, each with its rows and columns. Their mirror images are left out."""
    sizes = np.array([len(vectors) for vectors in sets])
    blocks: list[Indexes] = []
    for size in np.unique(sizes):
        same, step = np.flatnonzero(sizes == size), max(1, min(BLOCK, BLOCK_CAPTIONS // size))
        blocks += [same[start : start + step] for start in range(0, len(same), step)]
    stacks = [np.stack([sets[row] for row in block], axis=1) for block in blocks]
    for first, rows in enumerate(blocks):
        for second in range(first, len(blocks)):
            yield rows, blocks[second], _distances(stacks[first], stacks[second])


def _by_pot(costs: Doubles) -> float:
    """By the solver inside `ot.emd2`, whose checks take far longer than so small a problem."""
    ours, theirs = map(_even_weights, costs.shape)
    return float(pot().lp.emd_wrap.emd_c(ours, theirs, costs, MOST_STEPS, 1)[1])


def _distances(ours: Floats, theirs: Floats) -> Floats:
    """Each side is indexed by caption, set and dimension."""
    (few, rows, width), (many, columns, _) = ours.shape, theirs.shape
    cosines = ours.reshape(-1, width) @ theirs.reshape(-1, width).T
    by_pair = cosines.reshape(few, rows, many, columns).transpose(0, 2, 1, 3)
    costs = np.subtract(1, by_pair, order="C").reshape(few, many, -1)
    if few == many <= MOST_MATCHED:
        cheapest = _cheapest_matching(costs)
    elif few == 1:
        cheapest = costs[0].mean(axis=0)
    elif few * many <= MOST_CELLS:
        cheapest = _cheapest_plan(costs)
    else:
        pairs = np.ascontiguousarray(costs.transpose(2, 0, 1), float)
        cheapest = np.array([_by_pot(pair) for pair in pairs], np.float32)
    return cheapest.reshape(rows, columns)


def _cheapest_matching(costs: Floats) -> Floats:
    """With as many on each side, the best plan pairs captions off (Birkhoff's theorem)."""
    size = len(costs)
    # By the bit mask of their captions that are taken: the least cost of matching our first few.
    least = {0: np.zeros(costs.shape[2], np.float32)}
    for ours in costs:
        before, least = least, {}
        for taken, so_far in before.items():
            for theirs in range(size):
                if (after := taken | 1 << theirs) != taken:
                    total = so_far + ours[theirs]
                    np.minimum(least.setdefault(after, total), total, out=least[after])
    return least[2**size - 1] / np.float32(size)


def _cheapest_plan(costs: Floats) -> Floats:
    plans = _plans(*costs.shape[:2])
    cells = costs.reshape(plans.shape[1], -1)
    starts = range(0, cells.shape[1], PAIRS_AT_ONCE)
    return np.concatenate([(plans @ cells[:, n : n + PAIRS_AT_ONCE]).min(axis=0) for n in starts])


@cache
def _plans(few: int, many: int) -> Floats:
    """The corners of the transport polytope, one of which is the cheapest plan.

    Each can be reached by choosing cell after cell, and moving all that can go through it.
    """
    units = math.lcm(few, many)

    @cache
    def corners(left: tuple[int, ...]) -> set[int]:
        """`left` has our captions' units, then theirs. A plan has a byte for each cell."""
        found: set[int] = set()
        for cell, (ours, theirs) in enumerate(np.ndindex(few, many)):
            if moved := min(left[ours], left[few + theirs]):
                after = tuple(n - moved * (i in (ours, few + theirs)) for i, n in enumerate(left))
                found.update(rest | moved << 8 * cell for rest in corners(after))
        return found or {0}

    packed = corners((units // few,) * few + (units // many,) * many)
    plans = [list(plan.to_bytes(few * many, "little")) for plan in packed]
    return np.array(plans, np.float32) / np.float32(units)


@cache
def _even_weights(size: int) -> Doubles:
    return np.full(size, 1 / size)


@cache
def pot() -> Any:
    os.environ.setdefault("POT_BACKEND_DISABLE_PYTORCH", "1")  # else importing it imports torch
    import ot

    return ot
