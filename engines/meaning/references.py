"""Model-written references for each likely card: characters, titles, brands, places and phrases."""

from collections.abc import Mapping
from functools import cache

from engines.meaning.book import book
from engines.shipped import read_lines
from engines.words.text import run_together


@cache
def _index() -> tuple[dict[str, str], dict[str, tuple[str, ...]]]:
    written: dict[str, str] = {}
    cards: dict[str, tuple[str, ...]] = {}
    for line in read_lines("codenames/references.txt"):
        card, references = line.split(": ")
        for reference in references.split(", "):
            key = run_together(reference)
            written.setdefault(key, reference)
            cards[key] = (*cards.get(key, ()), card)
    return written | {run_together(clue): clue for clue in book().clues}, cards


def known_phrases() -> Mapping[str, str]:
    """Every reference, and every clue of the book: as it is written, by its letters alone."""
    return _index()[0]


def is_name(text: str) -> bool:
    written = known_phrases().get(run_together(text), "")
    return written != written.lower()


def cards_for(reference: str) -> tuple[str, ...]:
    """The cards that list it, in any spacing."""
    return _index()[1].get(run_together(reference), ())
