"""The contrastive method of *Codenames Spymaster*.

A clue's score for a set of targets is its mean distance to them, plus a hinge for each kind of
wrong card that is not a margin further away than the furthest target. Least is best.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from engines.codenames.ai.board import Board, NoClue, Suggestion
from engines.meaning.space import Space
from engines.vectors import Floats

METRICS = ("cosine", "euclidean")
TARGET_BONUS = 0.2  # without it the least score is nearly always one card's


class Margins(NamedTuple):
    neutral: float = 0.05
    enemy: float = 0.10
    assassin: float = 0.15


DEFAULT_MARGINS = Margins()


@dataclass(frozen=True)
class Scored(Suggestion):
    score: float


class Distances:
    """From every clue to every card of a board."""

    def __init__(self, board: Board, space: Space, margins: Margins, metric: str) -> None:
        cosine = 1 - space.vectors(board.words) @ space.clue_vectors.T
        # Between unit vectors the Euclidean distance follows from the cosine one.
        every = np.sqrt(2 * np.maximum(cosine, 0)) if metric == "euclidean" else cosine
        edges = np.cumsum([len(board.team), len(board.enemy), len(board.neutral)])
        team, enemy, neutral, assassin = np.split(every, edges)
        self.team: Floats = team
        wrong = zip((neutral, enemy, assassin), margins, strict=True)
        self._safe_within = [cards.min(axis=0) - margin for cards, margin in wrong if len(cards)]

    def scores(self, to_targets: Floats) -> Floats:
        """Every clue's score, given its distance to each target (one to a row)."""
        furthest = to_targets.max(axis=0)
        total: Floats = to_targets.mean(axis=0)
        for limit in self._safe_within:
            total = total + np.maximum(furthest - limit, 0)
        return total


def best_per_subset(
    board: Board, space: Space, margins: Margins = DEFAULT_MARGINS, metric: str = "cosine"
) -> Iterator[Scored]:
    """The best clue for each subset of the team's words, smallest subsets first."""
    distances = Distances(board, space, margins, metric)
    legal = np.fromiter(board.legal(space.clues, range(len(space.clues))), int)
    if not legal.size:
        raise NoClue
    for size in range(1, min(len(board.team), board.most) + 1):
        for subset in combinations(range(len(board.team)), size):
            scores = distances.scores(distances.team[list(subset)])
            best = legal[scores[legal].argmin()]
            targets = tuple(board.team[card] for card in subset)
            yield Scored(space.clues[best], targets, float(scores[best]))


def give_clue(board: Board, space: Space) -> Suggestion:
    """The clue and subset with the least score after the bonus for each target.

    Of all subsets of one size, a clue scores best on the cards nearest to it, so only those
    are tried.
    """
    distances = Distances(board, space, DEFAULT_MARGINS, "cosine")
    nearest_first = np.sort(distances.team, axis=0)
    sizes = range(1, min(len(board.team), board.most) + 1)
    values = np.array([distances.scores(nearest_first[:n]) - TARGET_BONUS * n for n in sizes])
    # The bonus alone would claim the whole team for any word that leans its way, however slightly.
    values[1:][nearest_first[1 : len(sizes)] > 1 - space.threshold] = np.inf
    best = next(board.legal(space.clues, values.min(axis=0).argsort(kind="stable")), None)
    if best is None:
        raise NoClue
    targets = distances.team[:, best].argsort()[: sizes[values[:, best].argmin()]]
    return Suggestion(space.clues[best], tuple(board.team[card] for card in targets))
