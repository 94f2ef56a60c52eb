"""A space of word vectors, in which `contrastive` and `montecarlo` measure distance."""

from collections.abc import Sequence
from typing import Protocol

from engines.meaning import lexicon
from engines.meaning.lookup import Lookup
from engines.vectors import Floats
from engines.words.emoji import reading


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

    # This does the work of Pbatch's 0.45 on GloVe.
    threshold = 0.25

    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup

    @property
    def clues(self) -> Sequence[str]:
        return lexicon.clue_words()

    @property
    def clue_vectors(self) -> Floats:
        return lexicon.clue_vectors("minilm")

    def vectors(self, words: Sequence[str]) -> Floats:
        return self._lookup.vectors_or_stand_ins("minilm", [reading(word) for word in words])
