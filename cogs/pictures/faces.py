"""How picture cards and picture clues are shown. Only alt text and Board as text name them."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from cogs.codenames.faces import Faces, SpyTableView
from cogs.core.controls import Control, Tap, menu, option
from cogs.core.pages import Picture
from cogs.pictures.credits import picture_credit
from engines.codenames.state import Turn
from engines.codenames.view import View
from engines.pictures.deck import GLYPHS, Card, Deck
from engines.pictures.names import in_whole_words, short_names
from render.codenames import board, text
from render.codenames.board import PALE, SOLID, SYMBOLS
from render.codenames.status import in_sudden_death
from render.grid import Look, Tile
from render.lettering import can_letter
from render.pictures import (
    COLUMNS,
    TALLEST,
    Banner,
    PictureTile,
    draw_board,
    draw_one,
    draw_picture_grid,
)
from render.text import clip, isolated

CARD_NAME, CLUE_NAME, OPTION_NAME = 24, 32, 100  # 25 card names must fit one alt text
PHOTO_NAME = 40  # even where there is room for a whole caption
CLUE_SIDE, ENLARGED_SIDE = 320, 640
MEANING_COLUMNS = 4  # a clue and its cards; more run on to the next row
MEANING_ROWS = 30
A_PICTURE = "🖼️"  # in text, for any picture clue
ARTICLE = re.compile(r"^(there (is|are) )?(an?|the) ", re.IGNORECASE)


def name_of(deck: Deck, card_id: str, limit: int) -> str:
    return names_of(deck, [card_id], limit)[0]


def names_of(deck: Deck, card_ids: Iterable[str], limit: int) -> list[str]:
    """Of pictures that are shown together. Photos get different names where they can."""
    cards = [deck.card(card_id) for card_id in card_ids]
    if deck.pictures == GLYPHS:
        names = [_glyph_name(card, limit) for card in cards]
    else:
        names = short_names(cards, min(limit, PHOTO_NAME))
    return [clip(isolated(in_whole_words(name, limit)), limit) for name in names]


def _glyph_name(card: Card, limit: int) -> str:
    name = ARTICLE.sub("", card.name).rstrip(". ")
    return card.short if card.short and len(name) > limit else name


def one_picture(deck: Deck, name: str, card_id: str, side: int, title: str) -> Picture:
    alt_text = f"{title}: {deck.card(card_id).name}"
    return Picture(f"{name}.jpg", (card_id,), alt_text, partial(draw_one, deck, side))


class PictureFaces(Faces):
    columns = COLUMNS

    def __init__(self, view: View, deck: Deck) -> None:
        self.deck = deck
        super().__init__(view)

    @property
    def in_words(self) -> View:
        cards = enumerate(names_of(self.deck, self.view.cards, CARD_NAME))
        names = (f"{self.card_name(card)} {name}" for card, name in cards)
        return text.respelled(self.view, names, self._clue_in_words)

    def card_name(self, card: int) -> str:
        return f"#{card + 1}"

    def clue_name(self, clue: str) -> str:
        return A_PICTURE if self.view.source.picture_clues else super().clue_name(clue)

    def button_label(self, card: int) -> str:
        return str(card + 1)

    def option_label(self, card: int) -> str:
        return f"Picture {card + 1}"

    def menu_order(self) -> list[int]:
        return self.view.face_up

    def alt_text(self, letters: bool = False) -> str:
        return board.alt_text(self.in_words, self.columns, letters)

    def picture(self, name: str, tiles: tuple[Tile, ...], alt_text: str) -> Picture:
        """With the clue's corner left empty, so that each card is where it is on the board."""
        draw = partial(draw_picture_grid, self.deck, self.columns, tallest=TALLEST)
        return Picture(f"{name}.jpg", (None, *self._pictured(tiles)), alt_text, draw)

    def with_clue(self, tiles: tuple[Tile, ...], letters: bool, tallest: int) -> Picture:
        """The board as the table shows it."""
        banner, opening = self._banner(), "Codenames board."
        if banner.clue:
            name = banner.clue if banner.is_word else name_of(self.deck, banner.clue, CLUE_NAME)
            opening = f"{banner.title}: {name}. {opening}"
        alt_text = board.alt_text(self.in_words, self.columns, letters, opening)
        # The height is among the parts, so that a change of it alone is drawn too.
        parts = (tallest, banner, *self._pictured(tiles))
        return Picture("board.jpg", parts, alt_text, lambda p: draw_board(self.deck, p[1:], p[0]))

    def clue_credit(self) -> str:
        banner = self._banner()
        return picture_credit(self.deck, banner.clue) if banner.clue and not banner.is_word else ""

    def clues_picture(self, turns: Sequence[Turn]) -> Picture | None:
        if not self.view.source.picture_clues:
            return None
        shown: list[PictureTile | None] = []
        lines = []
        for turn in turns:
            if turn.clue and turn.clue.word:
                cards = list(dict.fromkeys((*turn.guesses, *turn.clue.targets)))
                count = "any" if turn.clue.count is None else f"×{turn.clue.count}"
                shown.append(PictureTile(turn.clue.word, count, PALE[turn.team], tag="clue"))
                shown += [self._tile_for(turn, card) for card in cards]
                shown += [None] * (-len(shown) % MEANING_COLUMNS)
                name = name_of(self.deck, turn.clue.word, CARD_NAME)
                meant = f"; meant {_numbers(turn.clue.targets)}" if turn.clue.targets else ""
                lines.append(f"{name}: {_numbers(turn.guesses) or 'no guess'}{meant}.")
        latest = tuple(shown[-MEANING_ROWS * MEANING_COLUMNS :])
        draw = partial(draw_picture_grid, self.deck, MEANING_COLUMNS)
        alt_text = f"Clues and their cards. {' '.join(lines)}"
        return Picture("clues.jpg", latest, alt_text, draw) if shown else None

    def extra_controls(self, table: SpyTableView) -> list[Control]:
        options = [option(self.option_label(card), card) for card in range(len(self.view.cards))]
        return [menu(Tap.on(table, "enlarge"), "🔍 Enlarge a picture", options)]

    def _clue_in_words(self, clue: str) -> str:
        if self.view.source.picture_clues:
            return f"“{name_of(self.deck, clue, CLUE_NAME)}”"
        return self.clue_name(clue)

    def _pictured(self, tiles: tuple[Tile, ...]) -> tuple[PictureTile, ...]:
        return tuple(
            PictureTile(card_id, f"{number} {t.letter}".strip(), t.look, t.symbol, t.tag)
            for number, (card_id, t) in enumerate(zip(self.view.cards, tiles, strict=True), 1)
        )

    def _banner(self) -> Banner:
        """Between clues it has the last one: an AI plays a whole turn before the table is drawn."""
        view = self.view
        if view.over or in_sudden_death(view):
            return Banner("", "Game over" if view.over else "Sudden death", Look.SPENT)
        turn = next((turn for turn in reversed(view.turns) if turn.clue), None)
        if not (turn and turn.clue):
            return Banner("", "No clue yet", Look.SPENT)
        count = "any number" if turn.clue.count is None else turn.clue.count
        title = f"{text.NAMES[turn.team]}'s {'last clue' if turn.ending else 'clue'}, for {count}"
        look, clue = (PALE if turn.ending else SOLID)[turn.team], turn.clue.word or ""
        if view.source.picture_clues:
            return Banner(clue, title, look)
        word = self.clue_name(clue)
        return Banner(word if can_letter(word) else "", title, look, is_word=True)

    def _tile_for(self, turn: Turn, card: int) -> PictureTile:
        card_id, badge = self.view.cards[card], str(card + 1)
        tag = "meant" if turn.clue and card in turn.clue.targets else "guessed"
        if card not in turn.guesses:
            return PictureTile(card_id, badge, tag=tag)
        colour = self.view.result(turn, card)
        return PictureTile(card_id, badge, SOLID[colour], SYMBOLS[colour], tag)


def _numbers(cards: Sequence[int]) -> str:
    return ", ".join(str(card + 1) for card in cards)
