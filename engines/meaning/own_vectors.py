"""The owner's word vectors, as both a `Space` and the listener."""

from collections.abc import Sequence

import numpy as np

from engines.game import Refusal
from engines.meaning import lexicon
from engines.meaning.hearing import Reading, hear
from engines.meaning.space import Space
from engines.vectors import Flags, Floats, unit
from engines.words.emoji import reading
from engines.words.forms import english_forms
from engines.words.text import fold, tokens

ENOUGH_CLUES = 1000
MOST_CLUES = 12_000
STAND_INS = 5
# Spaces differ in scale, so "related" is the cosine that this share of random pairs stay under.
# On the shipped tables that is the threshold of 0.25, and the score below.
UNRELATED_SHARE = 0.99
RELATED_SCORE = 1.8
HIGHEST_THRESHOLD = 0.45  # in a small file, most pairs may well be related
SAMPLED_WORDS = 500


class OwnVectors:
    def __init__(self, words: Sequence[str], vectors: Floats, fallback: Space) -> None:
        self._fallback = fallback
        self._rows: dict[str, int] = {}
        # Of "Apple" and "apple", the word in lower case wins; otherwise the commoner.
        for row in sorted(range(len(words)), key=lambda row: (not words[row].islower(), row)):
            self._rows.setdefault(fold(words[row].replace("_", " ")), row)
        directions = unit(vectors)
        directions -= directions.mean(axis=0)
        self._vectors = unit(directions).astype(np.float16)
        self.clues = self._choose_clues()
        self.clue_vectors = unit(self._vectors[[self._rows[clue] for clue in self.clues]])
        sample = self.clue_vectors[:: len(self.clues) // SAMPLED_WORDS + 1]
        related = np.quantile(sample @ sample.T, UNRELATED_SHARE)
        self.threshold = float(np.clip(related, 0.05, HIGHEST_THRESHOLD))

    def __contains__(self, word: object) -> bool:
        return word in self._rows

    def vectors(self, words: Sequence[str]) -> Floats:
        return unit(np.array([unit(self._vectors[self._rows_for(w)]).sum(axis=0) for w in words]))

    def clue_scores(self, cards: Sequence[str]) -> Floats:
        return self._as_scores(self.vectors(cards) @ self.clue_vectors.T)

    def fair_links(self, cards: Sequence[str], scores: Floats) -> Flags:
        return scores >= RELATED_SCORE

    def scores(self, cards: Sequence[str], clue: str) -> Floats | None:
        [heard] = self.vectors([clue])
        return self._as_scores(self.vectors(cards) @ heard) if heard.any() else None

    def hear(self, clue: str) -> Reading:
        """A word that the file has is no misspelling."""
        return Reading(clue) if fold(clue) in self._rows else hear(clue)

    def _as_scores(self, cosines: Floats) -> Floats:
        return cosines * np.float32(RELATED_SCORE / self.threshold)

    def _choose_clues(self) -> list[str]:
        """The shipped clues that the file has; where those are few, its own words as well."""
        clues = [clue for clue in lexicon.clue_words() if clue in self._rows]
        if len(clues) < ENOUGH_CLUES:
            own = (w for w in self._rows if w.isalpha() and len(w) > 2 and w not in lexicon.rows())
            clues = [*clues, *own][:MOST_CLUES]
        if not clues:
            raise Refusal("WORD_VECTORS has no word that could be a clue, so choose another file.")
        return clues

    def _rows_for(self, word: str) -> list[int]:
        """The word itself; else its parts or stems; else its nearest common words."""
        word = reading(word)
        parts = tokens(word)
        stems = sorted(stem for part in parts for stem in english_forms().stems(part))
        for spellings in ([word], ["".join(parts)], parts, stems):
            if rows := [self._rows[spelling] for spelling in spellings if spelling in self._rows]:
                return rows
        similarity = self._fallback.clue_vectors @ self._fallback.vectors([word])[0]
        near = np.flatnonzero(similarity >= self._fallback.threshold)
        ranked = (self._fallback.clues[clue] for clue in near[np.argsort(-similarity[near])])
        return [self._rows[clue] for clue in ranked if clue in self._rows][:STAND_INS]
