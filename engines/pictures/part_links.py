"""How a mashup points to a board's cards: each of its parts to whichever card it fits best."""

from collections.abc import Sequence

import numpy as np

from engines.meaning.listener import SCORE_STEP
from engines.pictures.deck import Deck
from engines.vectors import Floats

PART_LINKS = "part-links"  # the table of a deck of mashups
RIVALRY = 3.0  # how sharply the cards compete for a part
RUNNER_UP = 0.6  # taken off a card that loses a part: people look for one card for each part
SECOND_PART = 0.4  # the share of its link that another part adds, if it points to the same card
UNREMARKABLE = 0.8  # a link that adds nothing as a second, such as that both are animals


def board_links(deck: Deck, cards: Sequence[str]) -> Floats:
    """A row of logits for each card, which depend on the other cards; a column for each clue."""
    links = deck.table(PART_LINKS)[deck.rows_of(cards)] * np.float32(SCORE_STEP)
    weights = np.exp(RIVALRY * links)
    shares = weights / (1 + weights.sum(axis=0))  # and one more card, which is unrelated
    best = (links - RUNNER_UP * (1 - shares)).max(axis=2)
    further = np.maximum(links - UNREMARKABLE, 0)
    return np.asarray(best + SECOND_PART * (further.sum(axis=2) - further.max(axis=2)))
