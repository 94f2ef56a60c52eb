"""From a word of any language to the English words nearest to it in the multilingual model."""

from dataclasses import dataclass

import numpy as np

from engines.meaning import lexicon
from engines.vectors import Floats, Indexes, unit

TRANSLATIONS = 5
SHARPNESS = 25  # a translation 0.03 nearer counts twice as much
HUB_NEIGHBOURS = 10
HUB_PENALTY = 0.5
BLOCK = 500  # rows of cosines at a time, to keep memory small


@dataclass(frozen=True)
class Translations:
    """A row for each word, likeliest translation first."""

    rows: Indexes  # in the English lexicon
    weights: Floats
    clarity: Floats  # how far the best stands out; near 0 for a word that the model cannot read

    def vectors(self, space: str) -> Floats:
        """The words in one of the English lexicon's spaces."""
        table = lexicon.table(space)
        total = np.zeros((len(self.rows), table.shape[1]), np.float32)
        for rows, weights in zip(self.rows.T, self.weights.T, strict=True):
            total += weights[:, None] * unit(table[rows])
        return unit(total)


@dataclass(frozen=True)
class Translator:
    """For one language. Vectors are centred, each language on its own mean."""

    rows: Indexes  # the English words, in the lexicon
    english: Floats
    centre: Floats  # of the language's own words
    hubness: Floats  # how near each English word is to the language's words in general

    def translate(self, centred: Floats) -> Translations:
        parts = [self._block(centred[at : at + BLOCK]) for at in range(0, len(centred), BLOCK)]
        return Translations(*map(np.concatenate, zip(*parts, strict=True)))

    def _block(self, centred: Floats) -> tuple[Indexes, Floats, Floats]:
        nearness = centred @ self.english.T - HUB_PENALTY * self.hubness
        best = np.argpartition(-nearness, TRANSLATIONS, axis=1)[:, :TRANSLATIONS]
        best = np.take_along_axis(best, np.argsort(-np.take_along_axis(nearness, best, 1)), 1)
        near = np.take_along_axis(nearness, best, 1)
        weights = np.exp(SHARPNESS * (near - near[:, :1])) * centred.any(axis=1, keepdims=True)
        return self.rows[best], weights, near[:, 0]


def hubness(english: Floats, own: Floats) -> Floats:
    """Each English word's mean cosine with its nearest words of the other language."""
    blocks = (english[at : at + BLOCK] @ own.T for at in range(0, len(english), BLOCK))
    nearest = [
        np.partition(block, -HUB_NEIGHBOURS)[:, -HUB_NEIGHBOURS:].mean(1) for block in blocks
    ]
    return np.concatenate(nearest)
