"""The tiles of a Connections board that are close in meaning to a group that is not their own.

Near words are never complete, and WordNet has no class for THINGS AN AUDIENCE DOES. These fits are
too many to list in a file, so they are found for each board of the calendar.
"""

from functools import cache

import numpy as np

from engines.connections.bank import Category
from engines.connections.generator import Hand
from engines.meaning import lexicon
from engines.vectors import Floats, unit

SPACE = "mpnet"
WITNESSES = 3  # a tile is measured against its nearest members, as one alone may be a pun
CLOSE = 0.2  # mean cosine; the docs say how many near words and other tiles reach it


def close_tiles(hand: Hand) -> Hand:
    """For each category that goes by meaning, the board's tiles that seem to belong in it."""
    tiles = [tile for group in hand.values() for tile in group if tile in lexicon.rows()]
    return {
        category: [tile for tile in tiles if closeness(tile, category) >= CLOSE]
        for category in hand
        if goes_by_meaning(category)
    }


def goes_by_meaning(category: Category) -> bool:
    plain = category.kind != "blank" and not category.bases
    return plain and len(_members(category)) >= WITNESSES


def closeness(tile: str, category: Category) -> float:
    cosines = _members(category) @ unit(lexicon.table(SPACE)[lexicon.rows()[tile]])
    return float(np.sort(cosines)[-WITNESSES:].sum()) / WITNESSES


@cache
def _members(category: Category) -> Floats:
    rows = lexicon.rows()
    return unit(lexicon.table(SPACE)[[rows[word] for word in category.members if word in rows]])
