"""`build pictures`: the built-in deck, from its captions."""

from pathlib import Path

from engines.pictures.deck import BUILT_IN, GLYPHS, Card
from engines.pictures.tables import compute_tables
from engines.pictures.writer import write_deck
from engines.shipped import DATA, read_lines

CREDIT = "All emojis designed by OpenMoji, the open-source emoji and icon project. CC BY-SA 4.0."


def read_captions() -> tuple[list[Card], dict[str, list[str]]]:
    """The cards, and by id their clue words."""
    cards, clue_words = [], {}
    for file in sorted((DATA / "pictures" / "captions").glob("*.txt")):
        for line in read_lines(f"pictures/captions/{file.name}"):
            code, name, *captions, words = line.split(" | ")
            cards.append(Card(code, name, tuple(captions)))
            clue_words[code] = words.split(", ")
    return cards, clue_words


def build_pictures(home: Path) -> None:
    cards, clue_words = read_captions()
    tables = compute_tables(cards, home, lambda *_: None, clue_words)
    write_deck(DATA / "pictures" / BUILT_IN, cards, tables, GLYPHS, CREDIT)
