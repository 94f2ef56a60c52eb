"""The board and the key as tiles, and in words."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from engines.codenames.duet.view import DuetView
from engines.codenames.teams import Colour
from engines.codenames.view import View
from engines.words.server_emoji import with_names
from render.codenames import duet
from render.codenames.text import EMOJI, NAMES, fitting
from render.grid import Look, Symbol, Tile
from render.text import ALT_TEXT_LIMIT, escape, shorten

LEGEND_LIMIT = 1300
SYMBOLS = {
    Colour.RED: Symbol.CIRCLE,
    Colour.BLUE: Symbol.DIAMOND,
    Colour.NEUTRAL: Symbol.SQUARE,
    Colour.ASSASSIN: Symbol.SKULL,
    Colour.AGENT: Symbol.TICK,
}
SOLID = {
    Colour.RED: Look.RED,
    Colour.BLUE: Look.BLUE,
    Colour.NEUTRAL: Look.GREY,
    Colour.ASSASSIN: Look.BLACK,
    Colour.AGENT: Look.GREEN,
}
PALE = {
    Colour.RED: Look.PALE_RED,
    Colour.BLUE: Look.PALE_BLUE,
    Colour.NEUTRAL: Look.PALE_GREY,
    Colour.ASSASSIN: Look.BLACK,
    Colour.AGENT: Look.PALE_GREEN,
}


def board_tiles(view: View, marks: Mapping[int, Sequence[str]], letters: bool) -> tuple[Tile, ...]:
    """Guessed cards are solid. At the end, the others show their colours in pale."""

    def tile(card: int) -> Tile:
        word, (colour, note) = view.cards[card], colour_and_note(view, card)
        if colour:
            look = (SOLID if card in view.revealed else PALE)[colour]
            if isinstance(view, DuetView) and card == duet.fatal_card(view):
                look = Look.FATAL
            return Tile(word, look, SYMBOLS[colour], tag=note)
        letter = ascii_uppercase[card] if letters else ""
        if names := marks.get(card):
            tag = names[0] if len(names) == 1 else f"{names[0][:8]} +{len(names) - 1}"
            return Tile(word, Look.MARKED, letter=letter, tag=tag)
        return Tile(word, Look.PALE_GREY if note else Look.PLAIN, letter=letter, tag=note)

    return tuple(map(tile, range(len(view.cards))))


def key_tiles(view: View) -> tuple[Tile, ...]:
    """What is still to be found stands out, and what has been guessed recedes."""
    looks = {**SOLID, Colour.NEUTRAL: Look.PALE_GREY}

    def tile(card: int) -> Tile:
        colour, note = colour_and_note(view, card)
        assert colour
        look = Look.SPENT if card in view.revealed else looks[colour]
        return Tile(view.cards[card], look, SYMBOLS[colour], tag=note)

    return tuple(map(tile, range(len(view.cards))))


def colour_and_note(view: View, card: int) -> tuple[Colour | None, str]:
    """A card's colour, if this seat knows it, and in Duet a note of which side that is for."""
    if not isinstance(view, DuetView):
        return view.colours[card], ""
    if view.over:
        return duet.verdict(view, card)
    if card in view.revealed:
        return view.colours[card], ""
    return (view.keys[view.side][card] if view.side else None), duet.missed_by(view, card)


def alt_text(
    view: View, columns: int, letters: bool = False, opening: str = "Codenames board."
) -> str:
    """Long names are cut, rather than the last cards left out."""

    def describe(card: int, longest: int) -> str:
        word = shorten(with_names(view.cards[card]), longest)
        colour, note = colour_and_note(view, card)
        if letters and not colour:
            word = f"{ascii_uppercase[card]}: {word}"
        remarks = ", ".join(filter(None, [colour and NAMES[colour].lower(), note]))
        return f"{word} ({remarks})" if remarks else word

    for longest in (40, 30, 22, 16, 10):
        rows = _rows([describe(card, longest) for card in range(len(view.cards))], columns, ", ")
        text = " ".join([opening, *(f"Row {n}: {row}." for n, row in enumerate(rows, 1))])
        if len(text) <= ALT_TEXT_LIMIT:
            break
    return text


def text_board(view: View, columns: int, letters: bool) -> str:
    """For those who see no embeds, and for words that no font here can draw."""

    def spell(card: int) -> str:
        word, (colour, note) = escape(view.cards[card]), colour_and_note(view, card)
        word = f"~~{word}~~" if card in view.revealed else f"**{word}**"
        mark = EMOJI[colour] if colour else f"`{ascii_uppercase[card]}`" if letters else ""
        return "\u00a0".join(filter(None, [mark, word, note and f"({note})"]))

    return "\n".join(_rows([spell(card) for card in range(len(view.cards))], columns, " · "))


def legend(view: View) -> str:
    """Each card left, after its reaction's letter."""

    def write(view: View) -> str:
        cards = ((ascii_uppercase[card], escape(view.cards[card])) for card in view.face_up)
        return " ".join(f"**{letter}**\u00a0{word}" for letter, word in cards)

    return fitting(view, write, LEGEND_LIMIT)


def _rows(cards: Sequence[str], columns: int, between: str) -> list[str]:
    return [between.join(cards[start : start + columns]) for start in range(0, len(cards), columns)]
