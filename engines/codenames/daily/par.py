"""Par: the number of clues that a good player needs about half the time."""

from collections import Counter
from dataclasses import dataclass
from random import Random

import numpy as np

from engines.codenames.ai.expected import GUESSERS
from engines.codenames.daily.script import next_clue
from engines.codenames.daily.spymaster import Spymaster
from engines.codenames.daily.state import AGENTS

GAMES = 200
SHARPNESS = sum(sharpness * share for sharpness, share in GUESSERS)  # as fitted to people


@dataclass(frozen=True)
class Par:
    clues: int
    made: float  # the share of simulated games won in as few


def par_of(spymaster: Spymaster) -> Par:
    rng = Random(0)
    wins = Counter(_clues_needed(spymaster, rng) for _ in range(GAMES))
    made = np.cumsum([wins[clues] for clues in range(1, AGENTS + 1)]) / GAMES
    nearest = int(np.abs(made - 0.5).argmin())
    return Par(nearest + 1, float(made[nearest]))


def _clues_needed(spymaster: Spymaster, rng: Random) -> int | None:
    """The listener guesses up to each count, and takes no bonus guess. None if it loses."""
    hidden, left = list(range(len(spymaster.cards))), spymaster.agents
    given: list[str | None] = []
    while left and len(given) < AGENTS:
        clue = next_clue(spymaster.clues_for, left, given)
        given.append(clue.word)
        weights = np.exp(SHARPNESS * spymaster.scores_for(clue)).tolist()
        for _ in clue.targets:
            [card] = rng.choices(hidden, [weights[card] for card in hidden])
            hidden.remove(card)
            if card == spymaster.assassin:
                return None
            if card not in left:
                break
            left = tuple(agent for agent in left if agent != card)
    return None if left else len(given)
