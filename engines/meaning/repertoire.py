"""The English clues that the AI may give: the lexicon's, then the book's other single words."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from engines.meaning import lexicon
from engines.meaning.book import book
from engines.meaning.features import Clues
from engines.meaning.hearing import common_words
from engines.vectors import Bytes, Floats, Indexes


@cache
def clues() -> tuple[str, ...]:
    return (*lexicon.clue_words(), *_from_the_book())


def in_parts(spaces: Sequence[str]) -> tuple[Clues, Clues]:
    """`clues` with their vectors. Joining the two parts would copy the lexicon's large tables."""
    return (
        Clues(lexicon.clue_words(), {space: lexicon.clue_vectors(space) for space in spaces}),
        Clues(_from_the_book(), {space: _book_vectors(space) for space in spaces}),
    )


def grades(cards: Sequence[str]) -> Bytes:
    """A row for each folded card, a column for each of `clues`."""
    return book().grades(cards, _columns())


@cache
def _from_the_book() -> tuple[str, ...]:
    words = {clue.lower() for clue in book().clues if clue.isalpha()}
    return tuple(sorted(words.difference(lexicon.clue_words())))


@cache
def _book_vectors(space: str) -> Floats:
    return np.array([lexicon.blend(space, rows) for rows in _stand_in_rows()])


@cache
def _stand_in_rows() -> list[list[int]]:
    return [[lexicon.rows()[word] for word in common_words(clue)] for clue in _from_the_book()]


@cache
def _columns() -> Indexes:
    return np.array([book().column(clue) for clue in clues()])
