"""The exact odds of how a turn goes, for many clues at once.

The guesser picks cards one after another in proportion to their weights (Plackett-Luce), until the
count is reached or a card is wrong. A *subset* is a bit mask of the team's cards found so far.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Payoffs:
    """By subset, the worth of a turn that ends there: by stopping, or on a wrong card."""

    stop: Array
    wrong: Array  # a row for each kind


@cache
def members(cards: int) -> NDArray[np.bool_]:
    """A row for each subset, saying which cards are in it."""
    return (np.arange(2**cards)[:, None] >> np.arange(cards) & 1).astype(bool)


@cache
def layer(cards: int, size: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The subsets of one size, and the cards in each."""
    subsets = np.flatnonzero(members(cards).sum(axis=1) == size)
    return subsets, np.nonzero(members(cards)[subsets])[1].reshape(len(subsets), size)


def expected_payoffs(own: Array, wrong: Array, payoffs: Payoffs, most: int) -> Array:
    """A row for each count from 1 to `most`, a column for each clue.

    `own` has a row of weights for each of the team's cards, and `wrong` a row for each kind of
    wrong card, with the sum of their weights.
    """
    cards, clues = own.shape
    # The chance of getting to a subset, over the weight that is then left on the board.
    flow = np.zeros((2**cards, clues))
    reach, went_wrong, values = np.ones((1, clues)), np.zeros(clues), []
    subsets, _ = layer(cards, 0)
    for count in range(1, most + 1):
        flow[subsets] = reach / (~members(cards)[subsets] @ own + wrong.sum(axis=0))
        went_wrong = went_wrong + (payoffs.wrong[:, subsets] @ flow[subsets] * wrong).sum(axis=0)
        subsets, last = layer(cards, count)
        reach = (flow[subsets[:, None] ^ 1 << last] * own[last]).sum(axis=1)
        values.append(went_wrong + payoffs.stop[subsets] @ reach)
    return np.array(values)
