"""The `expected` spymaster, narrowed to one board so that it can plan all its positions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

import numpy as np

from engines.codenames.ai import expected
from engines.codenames.ai.board import Board
from engines.codenames.clue_rule import Taboo
from engines.codenames.daily.script import Agents
from engines.codenames.moves import Clue
from engines.codenames.teams import Colour
from engines.meaning import lexicon, repertoire
from engines.meaning.book import Grade
from engines.meaning.listener import deck_scores
from engines.vectors import Flags, Floats
from engines.words.forms import english_forms

CHOICES = 3  # for a position, in case its best clues have been given
CHOICES_FOR_ONE = 9  # the last agent may be missed again and again
ASSASSIN_SCORE = 0.6  # the most that it may have for a clue; a faint link starts at 0.9


class Spymaster:
    """Its clues are those that the book links fairly to an agent, and not at all to the assassin.

    It is its own `ClueScorer` and `Ban`. It plans as if no bystander had been turned over.
    """

    def __init__(self, cards: Sequence[str], key: Sequence[Colour]) -> None:
        self.cards, self.key = tuple(cards), tuple(key)
        self.agents = self._cards_of(Colour.AGENT)
        [self.assassin] = self._cards_of(Colour.ASSASSIN)
        grades, scores = repertoire.grades(cards), deck_scores(cards)
        safe = (grades[self.assassin] == Grade.UNRELATED) & (scores[self.assassin] < ASSASSIN_SCORE)
        useful = (grades[list(self.agents)] >= Grade.FAIR).any(axis=0)
        common = len(lexicon.clue_words())  # the book's other clues are as rare as GRENDEL
        columns = _legal(cards, repertoire.clues(), np.flatnonzero((safe & useful)[:common]))
        self.clues = [repertoire.clues()[column] for column in columns]
        self.grades, self.scores = grades[:, columns], scores[:, columns]
        familiar = int(np.searchsorted(columns, expected.FAMILIAR_CLUES))
        self._tuning = replace(expected.FOR_WORDS, familiar_clues=max(familiar, 1))
        self.clues_for = cache(self._clues_for)

    @property
    def can_clue_all(self) -> bool:
        """Not if an agent is so like the assassin that it has too few clues of its own."""
        links = (self.grades[list(self.agents)] >= Grade.FAIR).sum(axis=1)
        return bool(links.min() >= CHOICES_FOR_ONE)

    def clue_scores(self, cards: Sequence[str]) -> Floats:
        return self.scores[list(map(self.cards.index, cards))]

    def fair_links(self, cards: Sequence[str], scores: Floats) -> Flags:
        fair: Flags = self.grades[list(map(self.cards.index, cards))] >= Grade.FAIR
        return fair

    def allows(self, clue: str) -> bool:
        return True

    def scores_for(self, clue: Clue) -> Floats:
        return self.scores[:, self.clues.index(clue.word or "")]

    def grades_for(self, clue: Clue) -> np.ndarray:
        return self.grades[:, self.clues.index(clue.word or "")]

    def _clues_for(self, left: Agents) -> list[Clue]:
        team, neutral, assassin = (
            tuple(self.cards[card] for card in cards)
            for cards in (left, self._cards_of(Colour.NEUTRAL), [self.assassin])
        )
        board = Board(team, (), neutral, assassin, ban=lambda *_: self)
        ranked = expected.suggestions(board, self, self._tuning)
        best = islice(ranked, CHOICES if len(left) > 1 else CHOICES_FOR_ONE)
        return [suggestion.as_clue(self.cards) for suggestion in best]

    def _cards_of(self, colour: Colour) -> Agents:
        return tuple(card for card, its in enumerate(self.key) if its is colour)


def _legal(cards: Sequence[str], clues: Sequence[str], columns: np.ndarray) -> list[int]:
    """Of a word's forms only the commonest is kept, so that DRINKS never follows DRINK."""
    taboo, taken, legal = Taboo(cards, ()), set[str](), []
    for column in columns.tolist():
        stems = english_forms().stems(clues[column])
        if taken.isdisjoint(stems) and taboo.allows(clues[column]):
            taken.update(stems)
            legal.append(column)
    return legal
