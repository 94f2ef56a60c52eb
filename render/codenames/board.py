"""The board and the key as tiles, and their alt text."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from engines.codenames.state import Colour
from engines.codenames.view import View
from render.codenames.text import NAMES
from render.grid import COLUMNS, Look, Symbol, Tile

SYMBOLS = {
    Colour.RED: Symbol.CIRCLE,
    Colour.BLUE: Symbol.DIAMOND,
    Colour.NEUTRAL: Symbol.SQUARE,
    Colour.ASSASSIN: Symbol.SKULL,
}
SOLID = {
    Colour.RED: Look.RED,
    Colour.BLUE: Look.BLUE,
    Colour.NEUTRAL: Look.GREY,
    Colour.ASSASSIN: Look.BLACK,
}
PALE = {
    Colour.RED: Look.PALE_RED,
    Colour.BLUE: Look.PALE_BLUE,
    Colour.NEUTRAL: Look.PALE_GREY,
    Colour.ASSASSIN: Look.BLACK,
}


def board_tiles(view: View, marks: Mapping[int, Sequence[str]], letters: bool) -> tuple[Tile, ...]:
    """Guessed cards are solid. At the end, the others show their colours in pale."""

    def tile(card: int) -> Tile:
        word, colour = view.cards[card].upper(), view.colours[card]
        if colour:
            return Tile(word, (SOLID if card in view.revealed else PALE)[colour], SYMBOLS[colour])
        letter = ascii_uppercase[card] if letters else ""
        if names := marks.get(card):
            tag = names[0] if len(names) == 1 else f"{names[0][:8]} +{len(names) - 1}"
            return Tile(word, Look.MARKED, letter=letter, tag=tag)
        return Tile(word, letter=letter)

    return tuple(map(tile, range(len(view.cards))))


def key_tiles(view: View) -> tuple[Tile, ...]:
    """What is still to be found stands out, and what has been guessed recedes."""
    looks = {**SOLID, Colour.NEUTRAL: Look.PALE_GREY}
    return tuple(
        Tile(word.upper(), Look.SPENT if card in view.revealed else looks[colour], SYMBOLS[colour])
        for card, (word, colour) in enumerate(zip(view.cards, view.colours, strict=True))
        if colour
    )


def alt_text(view: View, letters: bool = False) -> str:
    def describe(card: int) -> str:
        word, colour = view.cards[card], view.colours[card]
        if colour:
            return f"{word} ({NAMES[colour].lower()})"
        return f"{ascii_uppercase[card]}: {word}" if letters else word

    cards = [describe(card) for card in range(len(view.cards))]
    rows = (", ".join(cards[start : start + COLUMNS]) for start in range(0, len(cards), COLUMNS))
    return "Codenames board. " + " ".join(f"Row {n}: {row}." for n, row in enumerate(rows, 1))
