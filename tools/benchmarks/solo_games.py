"""One team plays alone, with a guesser that shares nothing with the AI."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from engines.codenames.ai.board import Board
from engines.codenames.ai.word_ai import Spymaster, WordAI
from engines.vectors import Floats, unit

HUB_NEIGHBOURS = 200
HUB_PENALTY = 0.2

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


def play(ai: WordAI, strategy: str, judge: Judge, deck: Sequence[str], seed: str) -> Result:
    return play_with(lambda board, rng: ai.give_clue(board, strategy, rng), judge.rank, deck, seed)


def play_with(spymaster: Spymaster, rank: Guesser, deck: Sequence[str], seed: str) -> Result:
    """The guesser takes the `count` best cards, and stops at a wrong one."""
    rng = Random(seed)
    cards = rng.sample(deck, 25)
    team, enemy, neutral, assassin = sides = [cards[:9], cards[9:17], cards[17:24], cards[24:]]
    used: list[str] = []
    while team and enemy and assassin:
        board = Board(tuple(team), tuple(enemy), tuple(neutral), tuple(assassin), tuple(used))
        given = spymaster(board, rng)
        used.append(given.clue)
        for guess in rank(sorted(board.words), given.clue, rng)[: given.count]:
            side = next(side for side in sides if guess in side)
            side.remove(guess)
            if side is not team:
                break
    return Result(won=not team, assassin=not assassin, turns=len(used))
