"""The odds of winning from a position, and the exact odds of how a turn goes for many clues.

The guesser picks cards one after another in proportion to their weights (Plackett-Luce), until the
count is reached or a card is wrong. A *subset* is a bit mask of the team's cards found so far.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from engines.vectors import Doubles, Flags, Floats, Indexes

# The chances of a team finding 0, 1, 2 or 3 of its cards in a turn: 1.5 on average.
PACE = (0.15, 0.35, 0.35, 0.15)
FURTHEST = 12  # a longer race is judged as one of this length, with the same lead
FURTHEST_MISSION = 15
BLIND_GUESS = 0.3  # of an agent in sudden death, when earlier clues are all there is to go on


def win_chance(ours: Floats, theirs: int) -> Floats:
    """With the other team to play. `ours` may be fractions: some cards are easier than others."""
    if theirs == 0:
        return np.array(ours == 0, np.float32)
    excess = max(0, min(theirs, int(ours.min())) - FURTHEST // 2)
    column = _chances()[:, min(theirs - excess, FURTHEST)]
    chance: Floats = np.interp(ours - excess, range(FURTHEST + 1), column).astype(np.float32)
    return chance


def finish_chance(cards: Floats, turns: int) -> Floats:
    """In Duet, of finding this many agents in so many turns and the sudden death after them."""
    needed = np.arange(FURTHEST_MISSION + 1)
    chances = BLIND_GUESS**needed
    for _ in range(turns):
        chances = np.dot(PACE, [chances[np.maximum(needed - n, 0)] for n in range(len(PACE))])
    chance: Floats = np.interp(cards, needed, chances).astype(np.float32)
    return chance


@cache
def _chances() -> np.ndarray:
    """By our cards left and theirs, with them to play."""
    waiting = np.zeros((FURTHEST + 1, FURTHEST + 1))
    waiting[0] = 1
    playing = waiting.copy()  # with us to play
    stall = PACE[0]
    for ours in range(1, FURTHEST + 1):
        for theirs in range(1, FURTHEST + 1):
            gains = list(enumerate(PACE))[1:]
            we_gain = sum(chance * waiting[max(ours - n, 0), theirs] for n, chance in gains)
            they_gain = sum(chance * playing[ours, max(theirs - n, 0)] for n, chance in gains)
            # A turn with no gain hands the same position over, so the two are solved together.
            playing[ours, theirs] = (we_gain + stall * they_gain) / (1 - stall**2)
            waiting[ours, theirs] = they_gain + stall * playing[ours, theirs]
    return waiting


@dataclass(frozen=True)
class Payoffs:
    """By subset, the worth of a turn that ends there: by stopping, or on a wrong card."""

    stop: Doubles
    wrong: Doubles  # a row for each kind


@cache
def members(cards: int) -> Flags:
    """A row for each subset, saying which cards are in it."""
    return (np.arange(2**cards)[:, None] >> np.arange(cards) & 1).astype(bool)


@cache
def subsets_of_size(cards: int, size: int) -> tuple[Indexes, Indexes]:
    """The subsets of one size, and the cards in each."""
    subsets = np.flatnonzero(members(cards).sum(axis=1) == size)
    return subsets, np.nonzero(members(cards)[subsets])[1].reshape(len(subsets), size)


def expected_payoffs(own: Doubles, wrong: Doubles, payoffs: Payoffs, most: int) -> Doubles:
    """A row for each count from 1 to `most`, a column for each clue.

    `own` has a row of weights for each of the team's cards, and `wrong` a row for each kind of
    wrong card, with the sum of their weights.
    """
    cards, clues = own.shape
    # The chance of getting to a subset, over the weight that is then left on the board.
    flow = np.zeros((2**cards, clues))
    reach, went_wrong, values = np.ones((1, clues)), np.zeros(clues), []
    subsets, _ = subsets_of_size(cards, 0)
    for count in range(1, most + 1):
        flow[subsets] = reach / (~members(cards)[subsets] @ own + wrong.sum(axis=0))
        went_wrong = went_wrong + (payoffs.wrong[:, subsets] @ flow[subsets] * wrong).sum(axis=0)
        subsets, last = subsets_of_size(cards, count)
        reach = (flow[subsets[:, None] ^ 1 << last] * own[last]).sum(axis=1)
        values.append(went_wrong + payoffs.stop[subsets] @ reach)
    return np.array(values)
