"""How strongly one picture points to another, as a logit on the word listener's scale.

It blends the cosines of the captions' mean vectors with that of the keywords. Captions leave much
unsaid, so a picture also borrows the keywords of those most like it: a kitchen has an oven.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from engines.meaning import lexicon
from engines.meaning.listener import SCORE_STEP
from engines.pictures.keywords import Keywords
from engines.shipped import read_lines
from engines.vectors import Bytes, Floats, unit

# The keywords' share, and logits for each unit of cosine. No two symbols show the same thing, so
# they have fewer words in common.
FOR_SCENES, FOR_SYMBOLS = (2 / 3, 7.0), (1 / 2, 8.3)
MOST_SHARED_WORDS = 2500
PICTURES_PER_NEIGHBOUR = 160  # only a large deck has others that are really like a picture
BORROWED = 1.5  # the weight of the neighbours' mean, against the picture's own keywords
# In a photo, people match things rather than colours and actions, and any person with any other.
NOT_A_THING, A_KIND_OF_PERSON, ANY_PERSON = 0.4, 0.2, 2.8
MENTIONS = 0.6  # an exponent: what one caption in five names is there all the same
ROWS_AT_ONCE = 512


def link_table(meanings: Sequence[Floats], keywords: Sequence[Keywords], scenes: bool) -> Bytes:
    """`meanings` has, for each model, the mean vector of each picture's captions.

    `scenes` says that the keywords tell what is in a photo, not what a symbol calls to mind.
    """
    share, scale = FOR_SCENES if scenes else FOR_SYMBOLS
    meaning = unit(np.hstack([unit(rows - rows.mean(axis=0)) for rows in meanings]))
    words = _word_vectors(keywords, scenes)
    if scenes and (neighbours := len(words) // PICTURES_PER_NEIGHBOUR):
        borrowed = np.empty_like(words)
        for row, cosines in enumerate(_cosines(meaning, words, share)):
            nearest = np.argpartition(-cosines, neighbours)[:neighbours]
            borrowed[row] = unit(words[row] + BORROWED * words[nearest].mean(axis=0))
        words = borrowed
    table = np.empty((len(words), len(words)), np.int8)
    for row, cosines in enumerate(_cosines(meaning, words, share)):
        table[row] = np.round(scale * cosines / SCORE_STEP)
    return table


def _cosines(meaning: Floats, words: Floats, share: float) -> Iterator[Floats]:
    for start in range(0, len(words), ROWS_AT_ONCE):
        rows = slice(start, start + ROWS_AT_ONCE)
        by_words, by_meaning = words[rows] @ words.T, meaning[rows] @ meaning.T
        yield from share * by_words + (1 - share) * by_meaning


def _word_vectors(keywords: Sequence[Keywords], scenes: bool) -> Floats:
    """Tf-idf, with a column for each word that pictures share, and a last one for any person."""
    having = Counter(word for found in keywords for word in found)
    shared = [word for word, cards in having.most_common(MOST_SHARED_WORDS) if cards > 1]
    columns = {word: column for column, word in enumerate(shared)}
    vectors = np.zeros((len(keywords), len(columns) + 1), np.float32)
    for vector, found in zip(vectors, keywords, strict=True):
        weights = {word: np.log((len(keywords) + 1) / having[word]) for word in found}
        for word, weight in found.items():
            weights[word] *= weight**MENTIONS * _visibility(word) if scenes else weight
        if scenes:
            people = sum(found[word] for word in found.keys() & _words_for("people"))
            vector[-1] = ANY_PERSON * min(people, 1) ** MENTIONS
        for word in weights.keys() & columns.keys():
            vector[columns[word]] = weights[word]
        vector /= math.hypot(vector[-1], *weights.values()) or 1
    return vectors


def _visibility(word: int) -> float:
    if word in _words_for("people"):
        return A_KIND_OF_PERSON
    return 1.0 if word in _words_for("things") else NOT_A_THING


@cache
def _words_for(kind: str) -> frozenset[int]:
    return frozenset(lexicon.rows()[word] for word in read_lines(f"pictures/{kind}.txt"))
