"""Whether a person, once told that a clue meant a card, would accept it.

A score says only that the card would be picked for want of a better one. ZEBRA scores well for
BIRD, and nobody would stand for it. So a link needs less of a score the more there is to point to.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from engines.meaning import lexicon
from engines.meaning.profiles import shipped_entries
from engines.shipped import read_lines
from engines.vectors import Doubles, Flags, Floats, Indexes

REMEMBERED_CARDS = 1024

# The least score of a fair link.
LISTED = 1.3  # an association list or WordNet joins the two
BY_SHARED_ASSOCIATES = (2.0, 1.8, 1.6, 1.5)  # for none, one, two, and more
UNKNOWN = 1.8  # there is nothing to go on but the score
SAME_KINGDOM = 3.0  # two animals, or two foods, are alike without one being a clue to the other


def fair_links(cards: Sequence[str], scores: Floats) -> Flags:
    """For folded cards and their scores against the lexicon's clues. No later column is fair."""
    common = len(lexicon.clue_words())
    fair = scores >= UNKNOWN
    fair[:, common:] = False
    for index, card in enumerate(cards):
        if card in lexicon.rows():
            clues = np.flatnonzero(scores[index, :common] >= LISTED)
            fair[index, clues] = scores[index, clues] >= least_scores(card, clues)
    return fair


def least_scores(card: str, clues: Indexes) -> Doubles:
    """For a card in the lexicon, the least score of a fair link to each of some shipped clues."""
    row, clue_rows = lexicon.rows()[card], lexicon.clue_rows()[clues]
    neighbours, listed = lexicon.table("neighbours"), lexicon.table("listed-neighbours")
    near_card = np.zeros(len(neighbours), bool)
    near_card[neighbours[row]] = True
    theirs = neighbours[clue_rows]
    least: Doubles = np.take(BY_SHARED_ASSOCIATES, near_card[theirs].sum(axis=1), mode="clip")
    if kingdom := _kingdoms()[row]:
        least[_kingdoms()[clue_rows] == kingdom] = SAME_KINGDOM
    lists_card = (theirs == row) & (np.arange(theirs.shape[1]) < listed[clue_rows, None])
    joined = np.zeros(len(neighbours), bool)
    joined[neighbours[row, : listed[row]]] = joined[_wordnet_rows(card)] = True
    least[lists_card.any(axis=1) | joined[clue_rows]] = LISTED
    return least


@lru_cache(REMEMBERED_CARDS)
def _wordnet_rows(card: str) -> Indexes:
    entry, rows = shipped_entries().get(card), lexicon.rows()
    words = [*entry["kinds"], *entry["partners"]] if entry else []
    forms = (form for word in words for form in (word, f"{word}s"))
    return np.array([rows[form] for form in forms if form in rows], np.intp)


@cache
def _kingdoms() -> NDArray[np.int8]:
    """By lexicon row, the line of kingdoms.txt that has the word, counted from 1; else 0."""
    kingdoms = np.zeros(len(lexicon.rows()), np.int8)
    for number, line in enumerate(read_lines("lexicon/kingdoms.txt"), 1):
        kingdoms[[lexicon.rows()[word] for word in line.split(": ")[1].split()]] = number
    return kingdoms
