"""The general word tables that ship with the solver."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from engines.meaning import lexicon
from engines.meaning.associations import associations
from engines.shipped import DATA, read_lines
from engines.vectors import Floats
from engines.words import affixes

FOLDER = "connections/solver"
LISTED = 80  # the strength of a phrase that a dictionary lists, and the most that any has
# Endings that the lexicon has as words. They would tie together any tiles that take them.
NOT_WORDS = frozenset(affixes.SUFFIXES).union(
    ("ers", "ies", "ted", "ter", "der", "ion", "ist", "ting", "led", "mis", "dis")
) - {"ship", "hood", "age", "ant", "less", "like", "wise", "ward", "man", "some", "let"}
FEW_PHRASES = 60  # a word in more phrases than this says less about each of them
UNLISTED_TAG_COUNT = 4  # tags of this many common words or fewer are left out of the table


@cache
def _phrases() -> NDArray[np.uint16]:
    return np.ascontiguousarray(np.load(DATA / FOLDER / "phrases.npy").T)


@cache
def _choosiness(place: int) -> Floats:
    """Less than 1 for a word such as OUT, which goes with four tiles of many a board."""
    phrases = np.bincount(_phrases()[place], _phrases()[2] / LISTED)
    return np.asarray((FEW_PHRASES / np.maximum(phrases, FEW_PHRASES)) ** 0.25, np.float32)


def phrase_partners(word: str, place: int) -> Floats:
    """From 0 to 1, how well each lexicon word follows this one (place 0) or leads it (1)."""
    strengths = np.zeros(len(lexicon.rows()), np.float32)
    if word in lexicon.rows():
        table = _phrases()
        found = np.flatnonzero(table[place] == lexicon.rows()[word])
        partners = table[1 - place, found]
        strengths[partners] = table[2, found] / LISTED * _choosiness(1 - place)[partners]
    return strengths


@cache
def homophones() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for words in map(str.split, read_lines(f"{FOLDER}/homophones.txt")):
        for word in words:
            found.setdefault(word, set()).update(set(words) - {word})
    return found


@cache
def _tag_counts() -> dict[str, int]:
    return {tag: int(n) for tag, n in map(str.split, read_lines(f"{FOLDER}/tag-counts.txt"))}


def rarity(tag: str) -> float:
    """A WordNet tag's inverse document frequency, from 0 to 1."""
    words = len(lexicon.clue_words())
    count = _tag_counts().get(tag, UNLISTED_TAG_COUNT)
    return math.log(words / count) / math.log(words / UNLISTED_TAG_COUNT)


@cache
def associates() -> dict[str, list[int]]:
    """The lexicon rows of the words that each word brings to mind, or is brought to mind by."""
    rows = lexicon.rows()
    found: dict[str, list[int]] = {}
    for word, senses in associations().items():
        for other in (other for sense in senses for other in sense):
            if word in rows and other in rows:
                found.setdefault(word, []).append(rows[other])
                found.setdefault(other, []).append(rows[word])
    return found
