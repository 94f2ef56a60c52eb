"""A space of word vectors, in which the write-ups' spymasters measure distance."""

from collections.abc import Sequence
from functools import cached_property
from threading import Lock
from typing import Protocol

import numpy as np

from engines.semantics import lexicon
from engines.semantics.encoders import MINILM
from engines.semantics.models import Models, ModelUnavailable
from engines.semantics.text import fold
from engines.semantics.vectors import Floats, unit

REMEMBERED_WORDS = 5000


class Space(Protocol):
    @property
    def clues(self) -> Sequence[str]:
        """The words that the AI may give as clues."""

    @property
    def clue_vectors(self) -> Floats:
        """A unit vector for each of `clues`."""

    @property
    def threshold(self) -> float:
        """The cosine below which two words look unrelated to a person."""

    def vectors(self, words: Sequence[str]) -> Floats:
        """A unit vector for each word; zeros for one of which nothing is known."""


class MiniLMSpace:
    """Mean-centred MiniLM: shipped for common words, and from the worker for the rest."""

    # This does the work of the Monte-Carlo write-up's 0.45 on GloVe.
    threshold = 0.25

    def __init__(self, models: Models) -> None:
        self._models = models
        self._embedded: dict[str, Floats] = {}
        self._lock = Lock()

    @property
    def clues(self) -> Sequence[str]:
        return lexicon.clue_words()

    @cached_property
    def clue_vectors(self) -> Floats:
        return unit(lexicon.table("minilm")[[lexicon.rows()[clue] for clue in self.clues]])

    def vectors(self, words: Sequence[str]) -> Floats:
        folded = [fold(word) for word in words]
        embedded = self._embed({word for word in folded if word not in lexicon.rows()})
        return unit(np.array([embedded.get(word, _from_lexicon(word)) for word in folded]))

    def _embed(self, words: set[str]) -> dict[str, Floats]:
        with self._lock:
            found = {word: self._embedded[word] for word in words & self._embedded.keys()}
        if new := sorted(words - found.keys()):
            try:
                vectors = self._models.embed(MINILM, new) - lexicon.centre("minilm")
            except ModelUnavailable:
                return found
            found.update(zip(new, vectors, strict=True))
            with self._lock:
                if len(self._embedded) > REMEMBERED_WORDS:
                    self._embedded.clear()
                self._embedded.update(found)
        return found


def _from_lexicon(word: str) -> Floats:
    rows = [lexicon.rows()[known] for known in lexicon.stand_ins(word)]
    vector: Floats = unit(lexicon.table("minilm")[rows]).sum(axis=0)
    return vector
