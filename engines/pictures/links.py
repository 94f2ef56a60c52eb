"""How strongly one picture points to another, as a logit on the word listener's scale."""

from collections.abc import Sequence

import numpy as np

from engines.pictures.keywords import Keywords
from engines.semantics.listener import SCORE_STEP
from engines.semantics.vectors import Bytes, Floats, unit

LOGITS_PER_COSINE = 7.0
ROWS_AT_ONCE = 512


def link_table(meanings: Sequence[Floats], keywords: Sequence[Keywords]) -> Bytes:
    """`meanings` has, for each model, the mean vector of each picture's captions."""
    vectors = np.hstack([unit(rows - rows.mean(axis=0)) for rows in meanings])
    shared = _SharedWords(keywords)
    table = np.empty((len(vectors), len(vectors)), np.int8)
    for start in range(0, len(vectors), ROWS_AT_ONCE):
        rows = range(start, min(start + ROWS_AT_ONCE, len(vectors)))
        cosines = (vectors[rows] @ vectors.T + shared.cosines(rows)) / (len(meanings) + 1)
        table[rows] = np.round(LOGITS_PER_COSINE * cosines / SCORE_STEP).clip(-127, 127)
    return table


class _SharedWords:
    """Cosines of tf-idf vectors, through an index by word, as they are nearly all zeros."""

    def __init__(self, keywords: Sequence[Keywords]) -> None:
        self._keywords = keywords
        having: dict[int, list[int]] = {}
        for card, found in enumerate(keywords):
            for word in found:
                having.setdefault(word, []).append(card)
        rarity = {word: np.log((len(keywords) + 1) / len(cards)) for word, cards in having.items()}
        self._vectors = [
            dict(zip(found, unit(np.array([w * rarity[k] for k, w in found.items()])), strict=True))
            for found in keywords
        ]
        self._index = {
            word: (np.array(cards), np.array([self._vectors[card][word] for card in cards]))
            for word, cards in having.items()
        }

    def cosines(self, rows: range) -> Floats:
        found = np.zeros((len(rows), len(self._vectors)), np.float32)
        for row, card in zip(found, rows, strict=True):
            for word, weight in self._vectors[card].items():
                others, weights = self._index[word]
                row[others] += weight * weights
        return found
