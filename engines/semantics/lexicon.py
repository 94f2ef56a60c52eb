"""The common words whose vectors ship with Parlour."""

from functools import cache

import numpy as np

from engines.semantics import affixes
from engines.semantics.forms import english_forms
from engines.semantics.text import fold, tokens
from engines.semantics.vectors import Bytes, Floats
from engines.shipped import DATA, read_lines


@cache
def rows() -> dict[str, int]:
    """Each word's row in the vector tables, commonest first."""
    return {word: row for row, word in enumerate(read_lines("lexicon/words.txt"))}


@cache
def clue_words() -> tuple[str, ...]:
    """The words that the AI may give as clues, commonest first."""
    return read_lines("lexicon/clues.txt")


@cache
def table(name: str) -> Bytes:
    """A model's mean-centred, quantised vectors. Only the rows that are read take memory."""
    vectors: Bytes = np.load(DATA / "lexicon" / f"{name}.npy", mmap_mode="r")
    return vectors


@cache
def centre(name: str) -> Floats:
    """The mean that was taken from a model's vectors."""
    mean: Floats = np.load(DATA / "lexicon" / f"{name}-centre.npy")
    return mean


def stand_ins(text: str) -> list[str]:
    """Common words that a rare word or phrase is made of, for when no model can be asked."""
    known = rows()
    if fold(text) in known:
        return [fold(text)]
    found: list[str] = []
    for word in tokens(text):
        stems = sorted(english_forms().stems(word) & known.keys(), key=lambda s: (-len(s), s))
        found += stems[:1] or next(iter(affixes.splits(word, known)), ())
    return found
