"""Pbatch's Monte-Carlo spymaster.

A clue's similarities to the cards, zeroed below a threshold, are taken as the chances of each
being guessed next. Its score is the mean number of right guesses over many simulated turns.
"""

from random import Random

import numpy as np

from engines.codenames.ai.board import Board, NoClue, Suggestion
from engines.meaning.space import Space
from engines.vectors import Floats

SIMULATED_TURNS = 300


def give_clue(board: Board, space: Space, rng: Random) -> Suggestion:
    own = len(board.team)
    similarity = space.clue_vectors @ space.vectors(board.words).T
    weights = np.where(similarity >= space.threshold, similarity, 0)
    # Every clue meets the same luck, so that differences between them are not noise.
    luck = np.random.default_rng(rng.getrandbits(64)).standard_exponential(
        (len(board.words), SIMULATED_TURNS), dtype=np.float32
    )
    # No clue can score more than the number of the team's cards that it reaches.
    ceilings = np.minimum(np.count_nonzero(weights[:, :own], axis=1), board.most)
    closeness = np.sort(similarity[:, :own], axis=1)[:, -1] + weights[:, :own].sum(axis=1)

    best, best_score = None, -1.0
    for clue in np.lexsort((-closeness, -ceilings)):
        if ceilings[clue] <= best_score:
            break
        score = float(np.minimum(right_guesses(weights[clue], own, luck), board.most).mean())
        if score > best_score and list(board.legal(space.clues, [clue])):
            best, best_score = clue, score
    if best is None:
        raise NoClue
    targets = np.argsort(-similarity[best, :own])[: max(1, int(best_score))]
    return Suggestion(space.clues[best], tuple(board.team[card] for card in targets))


def right_guesses(weights: Floats, own: int, luck: Floats) -> np.ndarray:
    """For each simulated turn, how many of the first `own` cards are drawn before any other.

    Giving each card an exponential waiting time, divided by its weight, and taking them in
    order is the same as drawing them one by one in proportion to their weights.
    """
    reached = np.flatnonzero(weights)
    waits = luck[reached] / weights[reached, None]
    first_wrong = waits[reached >= own].min(axis=0, initial=np.inf)
    counts: np.ndarray = (waits[reached < own] < first_wrong).sum(axis=0)
    return counts
