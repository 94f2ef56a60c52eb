"""The listener: how likely a person is to pick a card for a clue.

Scores are logits, with 0 for an unrelated pair: a guesser picks among the cards in proportion to
exp(score).
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from itertools import compress
from threading import Lock
from typing import Protocol

import numpy as np

from engines.meaning import fairness, lexicon, repertoire
from engines.meaning.book import Grade, book, graded
from engines.meaning.features import FEATURES, Clues, features
from engines.meaning.hearing import clue_vectors
from engines.meaning.lookup import Lookup
from engines.meaning.profiles import profile, senses_of
from engines.meaning.references import cards_for, is_name
from engines.shipped import DATA, read_lines
from engines.vectors import Bytes, Flags, Floats
from engines.words.emoji import reading
from engines.words.text import fold

# The fit covers forced and wild guesses too. Doubled, scores best predict a person's first guess
# and the cards that a person's clue meant.
SHARPNESS = 2.0
SCORE_STEP = 1 / 12  # the shipped table has a byte a score
REMEMBERED_CARDS = 400  # 60 kB each


class ClueScorer(Protocol):
    """As much of a `Listener` as planning a clue takes."""

    @property
    def clues(self) -> Sequence[str]:
        """The words that the AI may give as clues, commonest first."""

    def clue_scores(self, cards: Sequence[str]) -> Floats:
        """A row for each card, a column for each of `clues`."""

    def fair_links(self, cards: Sequence[str], scores: Floats) -> Flags:
        """Given `clue_scores`, the links that a person would accept once told."""


class Listener(ClueScorer, Protocol):
    def scores(self, cards: Sequence[str], clue: str) -> Floats | None:
        """Each card's score for any clue; None if the clue means nothing to the AI."""


@cache
def fitted_weights() -> Mapping[str, float]:
    weights: dict[str, float] = json.loads((DATA / "codenames" / "listener.json").read_bytes())
    return weights


@cache
def _deck_rows() -> dict[str, int]:
    return {word: row for row, word in enumerate(read_lines("codenames/deck.txt"))}


def _load_deck_table() -> np.ndarray:
    table: np.ndarray = np.load(DATA / "codenames" / "scores.npy", mmap_mode="r")
    return table


def deck_scores(cards: Sequence[str]) -> Floats:
    """The shipped listener's `clue_scores` for cards of the standard deck, which need no model."""
    rows = _load_deck_table()[[_deck_rows()[card] for card in cards]]
    return graded(rows * np.float32(SCORE_STEP), repertoire.grades(cards))


def heard_grades(cards: Sequence[str], clue: str) -> Bytes:
    """Of folded cards, for a person's clue."""
    column = book().column(clue) if is_name(clue) else book().nearest_column(clue)  # JAMES, not JAM
    grades = book().grades(cards, [column])[:, 0]
    grades[np.isin(cards, cards_for(clue))] = Grade.REFERENCE
    return grades


class BlendListener:
    """A conditional logit over FEATURES, fitted to people's guesses, under the book's grades."""

    def __init__(self, lookup: Lookup, weights: Mapping[str, float]) -> None:
        self._lookup = lookup
        self._weights = np.array([weights[name] for name in FEATURES], np.float32)
        self._bias = weights["bias"]
        self._remembered: dict[str, Floats] = {}
        self._lock = Lock()

    @property
    def clues(self) -> Sequence[str]:
        return repertoire.clues()

    def clue_scores(self, cards: Sequence[str]) -> Floats:
        words, deck = [reading(card) for card in cards], _deck_rows()
        rows = self._computed([word for word in words if word not in deck])
        for word in deck.keys() & words:
            rows[word] = self._deck_table[deck[word]] * np.float32(SCORE_STEP)
        return graded(np.array([rows[word] for word in words]), repertoire.grades(words))

    def fair_links(self, cards: Sequence[str], scores: Floats) -> Flags:
        words = [reading(card) for card in cards]
        grades = repertoire.grades(words)
        lacking = np.array([word not in book().rows for word in words])
        in_doubt = (grades == Grade.FAINT) | lacking[:, None]
        fair: Flags = (grades >= Grade.FAIR) | in_doubt & fairness.fair_links(words, scores)
        return fair

    def scores(self, cards: Sequence[str], clue: str) -> Floats | None:
        heard = clue_vectors(clue, self._lookup)
        if not heard["linked"].any():
            return None
        words = [reading(card) for card in cards]
        rows, _ = self._score(words, [Clues([fold(clue)], heard)])
        return graded(rows[:, 0], heard_grades(words, clue))

    def compute(self, words: Sequence[str]) -> Floats:
        """`clue_scores` before grading, from the features themselves, as `build` needs."""
        return self._score(words, self._vocabulary)[0]

    @cached_property
    def _deck_table(self) -> np.ndarray:
        return _load_deck_table()

    @cached_property
    def _vocabulary(self) -> Sequence[Clues]:
        return repertoire.in_parts(lexicon.SPACES)

    def _computed(self, words: list[str]) -> dict[str, Floats]:
        with self._lock:
            rows = {word: self._remembered[word] for word in self._remembered.keys() & words}
        if new := sorted(set(words) - rows.keys()):
            scores, exact = self._score(new, self._vocabulary)
            rows.update(zip(new, scores, strict=True))
            with self._lock:
                # A stand-in's scores are not kept: the model may be there next turn.
                self._remembered.update({word: rows[word] for word in compress(new, exact)})
                for oldest in list(self._remembered)[:-REMEMBERED_CARDS]:
                    del self._remembered[oldest]
        return rows

    def _score(self, words: Sequence[str], parts: Sequence[Clues]) -> tuple[Floats, list[bool]]:
        senses, cards = senses_of(words, self._lookup), profile(words, self._lookup)
        rows = [
            self._weights @ np.hstack([features(cards, card, sense, clues) for clues in parts])
            for card, sense in enumerate(senses)
        ]
        exact = [bool(sense and ok) for sense, ok in zip(senses, cards.exact, strict=True)]
        return np.array(rows) + np.float32(self._bias), exact
