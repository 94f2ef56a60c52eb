"""The packs that every server has."""

from functools import cache

from engines.shipped import read_lines

STANDARD = "standard"
FILES = {
    STANDARD: "codenames/deck.txt",
    "fantasy": "packs/fantasy.txt",
    "food": "packs/food.txt",
    "science": "packs/science.txt",
}


@cache
def shipped_words(name: str) -> tuple[str, ...]:
    return read_lines(FILES[name])
