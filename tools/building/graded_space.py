"""Word vectors that are fitted to the clue book, and carry its grades to words that it lacks.

Cards that the same clues point to are near each other, and a clue lies among its cards. A ridge
regression finds those places from a word's other vectors.
"""

import numpy as np

from engines.meaning import lexicon
from engines.meaning.book import LEVELS, book
from engines.vectors import Floats, unit

DIMENSIONS = 128
SOURCES = {"linked": 0.75, "mpnet": 0.5, "gpt2": 0.43}  # each space's weight
RIDGE = 1.0


def graded_vectors() -> Floats:
    """A row for each word of the lexicon."""
    links = LEVELS[book().table[:-1, :-1]]
    cards = _card_places(links)
    clues = unit(links.T @ cards)
    places = np.vstack([cards, unit(clues - clues.mean(axis=0))])
    rows = np.array([lexicon.rows().get(w.lower(), -1) for w in (*book().cards, *book().clues)])
    every = np.hstack([unit(lexicon.table(space)) * weight for space, weight in SOURCES.items()])
    known, wanted = every[rows[rows >= 0]], places[rows >= 0]
    mapping = np.linalg.solve(known.T @ known + RIDGE * np.eye(every.shape[1]), known.T @ wanted)
    return unit(every @ mapping)


def _card_places(links: Floats) -> Floats:
    """The main components but the first, which says only how many links a card has."""
    scaled = links / np.sqrt(links.sum(axis=1, keepdims=True) * links.sum(axis=0))
    _, components = np.linalg.eigh(scaled @ scaled.T)
    return unit(components[:, -DIMENSIONS - 1 : -1])
