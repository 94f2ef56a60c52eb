"""What the `expected` spymaster learns about photos from the clues that have failed."""

from collections.abc import Sequence

import numpy as np

from engines.meaning.listener import SCORE_STEP
from engines.pictures.deck import Deck
from engines.vectors import Floats, Indexes

PLAIN_LINK = 2.5  # a card with this link to a clue should have been found by it
DOUBT = 0.2  # logits lost, for each by which a photo's link to such a clue is above that


def doubts(deck: Deck, team: Sequence[str], used: Sequence[str], legal: Indexes) -> Floats:
    """By card and clue, what to take off a link.

    A card that is still there after a clue for it is not seen as its captions say. Another photo
    like that clue would fail in the same way, and each miss risks the assassin.
    """
    lost = np.zeros((len(team), len(legal)), np.float32)
    cards = deck.rows_of(team)
    for clue in deck.rows.keys() & used:
        above = deck.table("links")[deck.rows[clue]] * np.float32(SCORE_STEP) - PLAIN_LINK
        missed = above[cards] > 0
        lost[missed] = np.maximum(lost[missed], DOUBT * above[legal])
    return lost
