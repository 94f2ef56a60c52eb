"""The common words whose vectors ship with Parlour."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.models.encoders import MODELS
from engines.shipped import DATA, read_lines
from engines.vectors import Floats, Indexes, unit
from engines.words import affixes
from engines.words.forms import english_forms
from engines.words.text import fold, tokens

COMMON_WORDS = 30_000  # the rows after these are rarer cards and associates
# "linked" is a word's vector drawn towards its associates'; "graded" is fitted to the clue book.
SPACES = (*MODELS, "gpt2", "linked", "graded")


@cache
def words() -> tuple[str, ...]:
    """The word in each row of the vector tables, commonest first."""
    return read_lines("lexicon/words.txt")


@cache
def rows() -> dict[str, int]:
    return {word: row for row, word in enumerate(words())}


@cache
def clue_words() -> tuple[str, ...]:
    """The words that the AI may give as clues, commonest first."""
    return read_lines("lexicon/clues.txt")


@cache
def clue_rows() -> Indexes:
    return np.array([rows()[clue] for clue in clue_words()])


@cache
def table(name: str) -> NDArray[Any]:
    """A shipped array. Only the rows that are read take memory."""
    return np.asarray(np.load(DATA / "lexicon" / f"{name}.npy", mmap_mode="r"))


@cache
def clue_vectors(space: str) -> Floats:
    return unit(table(space)[clue_rows()])


def predict(space: str, vectors: Floats) -> Floats:
    """What a table would have for new words, from the vectors that MiniLM gives at run time."""
    centred = unit(vectors - table("minilm-centre"))
    return centred if space == "minilm" else unit(centred @ table(f"{space}-map"))


def blend(space: str, word_rows: Sequence[int]) -> Floats:
    """The direction that some words have in common; zeros if there are none."""
    return unit(unit(table(space)[list(word_rows)]).sum(axis=0))


def stand_in_vector(space: str, text: str) -> Floats:
    return blend(space, [rows()[part] for part in _stand_ins(text)])


def _stand_ins(text: str) -> list[str]:
    """Common words that a rare word or phrase is made of, for when no model can be asked."""
    known = rows()
    if fold(text) in known:
        return [fold(text)]
    found: list[str] = []
    for word in tokens(text):
        stems = sorted(english_forms().stems(word) & known.keys(), key=lambda s: (-len(s), s))
        found += stems[:1] or next(iter(affixes.splits(word, known)), ())
    return found
