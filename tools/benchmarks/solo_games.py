"""One team plays alone, with a guesser that shares nothing with the AI."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from tqdm import tqdm

from engines.codenames.ai.board import Board, Suggestion
from engines.vectors import Floats, unit
from tools.benchmarks import intervals

HUB_NEIGHBOURS = 200
HUB_PENALTY = 0.2

ClueGiver = Callable[[Board, str, Random], Suggestion]  # by the strategy of that name
Guesser = Callable[[Sequence[str], str, Random], list[str]]


class Judge:
    """Ranks cards by the cosine of mean-centred vectors, less a share of each card's hubness."""

    def __init__(self, words: Sequence[str], vectors: Floats) -> None:
        self._rows = {word: row for row, word in enumerate(words)}
        self._vectors = unit(vectors - vectors.mean(axis=0))
        self._hubness: dict[str, float] = {}

    def knows(self, word: str) -> bool:
        return word in self._rows

    def rank(self, cards: Sequence[str], clue: str, rng: Random) -> list[str]:
        if not self.knows(clue):
            return rng.sample(cards, len(cards))
        return sorted(cards, key=lambda card: -self._score(card, clue))

    def _score(self, card: str, clue: str) -> float:
        vector = self._vectors[self._rows[card]]
        if card not in self._hubness:
            nearest = np.sort(self._vectors @ vector)[-HUB_NEIGHBOURS - 1 : -1]  # but for itself
            self._hubness[card] = float(nearest.mean())
        return float(vector @ self._vectors[self._rows[clue]]) - HUB_PENALTY * self._hubness[card]


@dataclass(frozen=True)
class Result:
    won: bool
    assassin: bool
    turns: int


def play_boards(
    give_clue: ClueGiver, strategy: str, rank: Guesser, deck: Sequence[str], boards: int, seed: int
) -> tuple[str, str, str]:
    """The share of wins, the turns that a win takes, and the share lost to the assassin."""
    games = [
        _play(give_clue, strategy, rank, deck, Random(f"{seed}:{board}"))
        for board in tqdm(range(boards), desc=strategy, leave=False)
    ]
    turns = [game.turns for game in games if game.won]
    assassins = intervals.share(sum(game.assassin for game in games), boards)
    return intervals.share(len(turns), boards), intervals.mean(turns), assassins


def _play(
    give_clue: ClueGiver, strategy: str, rank: Guesser, deck: Sequence[str], rng: Random
) -> Result:
    """The guesser takes the `count` best cards, and stops at a wrong one."""
    cards = rng.sample(deck, 25)
    team, enemy, neutral, assassin = sides = [cards[:9], cards[9:17], cards[17:24], cards[24:]]
    used: list[str] = []
    while team and enemy and assassin:
        board = Board(tuple(team), tuple(enemy), tuple(neutral), tuple(assassin), tuple(used))
        given = give_clue(board, strategy, rng)
        used.append(given.clue)
        for guess in rank(sorted(board.words), given.clue, rng)[: given.count]:
            side = next(side for side in sides if guess in side)
            side.remove(guess)
            if side is not team:
                break
    return Result(won=not team, assassin=not assassin, turns=len(used))
