"""Model-written references to likely cards: characters, titles, brands, places and phrases."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from engines.meaning.book import book
from engines.shipped import read_lines
from engines.words.text import run_together, tokens

FILE = "codenames/references.txt"
OFTEN_DROPPED = ("the", "and")  # OFFICE is THE OFFICE, and TOM & JERRY is TOM AND JERRY


@cache
def known_phrases() -> Mapping[str, str]:
    """Every reference, and every clue of the book: as it is written, by its letters alone."""
    references = (line.partition(":")[0] for line in read_lines(FILE))
    return {run_together(phrase): phrase for phrase in (*references, *book().clues)}


def is_name(text: str) -> bool:
    written = known_phrases().get(run_together(text), "")
    return written != written.lower()


def cards_for(reference: str) -> list[str]:
    """In any spacing. A full name that is not listed has the cards of its surname."""
    lists, words = _lists().get(_key(reference), []), tokens(reference)
    if not lists and len(words) == 2 and is_name(words[1]):
        return cards_called_to_mind(words[1])
    return [card for cards in lists for card in cards.split(", ")]


def cards_called_to_mind(text: str) -> list[str]:
    """Those that it is a reference to, and its best in the clue book."""
    return [*cards_for(text), *book().best_cards(text)]


@cache
def _lists() -> Mapping[str, list[str]]:
    lists = defaultdict(list)
    for reference, cards in (line.split(": ") for line in read_lines(FILE)):
        lists[_key(reference)].append(cards)
    return lists


def _key(reference: str) -> str:
    return "".join(word for word in tokens(reference) if word not in OFTEN_DROPPED)
