"""How picture cards and picture clues are shown."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from cogs.codenames.faces import Faces, SpyTableView
from cogs.core.controls import Control, Tap, menu, option
from cogs.core.pages import Page, Picture
from engines.codenames.rules import SMALL_BOARD
from engines.codenames.state import Turn
from engines.codenames.view import View
from engines.pictures.deck import Deck
from render.codenames import board, text
from render.codenames.board import PALE, SOLID, SYMBOLS
from render.codenames.status import in_sudden_death
from render.grid import Tile
from render.pictures import Banner, PictureTile, draw_one, draw_picture_grid, draw_under_banner
from render.text import clip, escape, isolated

CARD_NAME, CLUE_NAME, OPTION_NAME = 24, 32, 100  # 25 card names must fit one alt text
CLUE_SIDE, ENLARGED_SIDE = 320, 640
MEANING_COLUMNS = 5  # a clue and its cards; more run on to the next row
MEANING_ROWS = 30
RECENT_CLUES = 2  # one for each side
ARTICLE = re.compile(r"^(there (is|are) )?(an?|the) ", re.IGNORECASE)


def name_of(deck: Deck, card_id: str, limit: int) -> str:
    card = deck.card(card_id)
    name = ARTICLE.sub("", card.name).rstrip(". ")
    if card.short and len(name) > limit:
        name = card.short
    whole_words = textwrap.shorten(name, limit, placeholder="…")
    return clip(isolated(whole_words if len(whole_words) > limit // 2 else name), limit)


def one_picture(deck: Deck, name: str, card_id: str, side: int, title: str) -> Picture:
    alt_text = f"{title}: {deck.card(card_id).name}"
    return Picture(f"{name}.jpg", (card_id,), alt_text, partial(draw_one, deck, side))


def credit_line(deck: Deck, card_id: str) -> str:
    return f"-# {escape(credit)}" if (credit := deck.card(card_id).credit) else ""


class PictureFaces(Faces):
    def __init__(self, view: View, deck: Deck) -> None:
        self.deck = deck
        self.columns = 4 if len(view.cards) == SMALL_BOARD else 5
        super().__init__(view)

    def card_name(self, card: int) -> str:
        return f"#{card + 1} {name_of(self.deck, self.view.cards[card], CARD_NAME)}"

    def clue_name(self, clue: str) -> str:
        if self.view.source.picture_clues:
            return f"“{name_of(self.deck, clue, CLUE_NAME)}”"
        return super().clue_name(clue)

    def button_label(self, card: int) -> str:
        return str(card + 1)

    def option_label(self, card: int) -> str:
        return f"{card + 1}: {name_of(self.deck, self.view.cards[card], OPTION_NAME - 4)}"

    def menu_order(self) -> list[int]:
        return self.view.face_up

    def small_print(self, letters: bool) -> str:
        return "" if self.view.over else "-# No pictures? Press **Board as text**."

    def alt_text(self, letters: bool = False) -> str:
        return board.alt_text(self.shown, self.columns, letters)

    def picture(self, name: str, tiles: tuple[Tile, ...], alt_text: str) -> Picture:
        shown = tuple(
            PictureTile(card_id, f"{number} {t.letter}".strip(), t.look, t.symbol, t.tag)
            for number, (card_id, t) in enumerate(zip(self.view.cards, tiles, strict=True), 1)
        )
        draw = partial(draw_picture_grid, self.deck, self.columns)
        return Picture(f"{name}.jpg", shown, alt_text, draw)

    def pages_above(self) -> list[Page]:
        """An AI plays a whole turn before the table is drawn, so the last clues are shown too."""
        view, played = self.view, self._played()
        if view.over or view.rules.solo or not played:
            return []
        if in_sudden_death(view):
            return [Page("earlier", "The clues so far:", picture=self.clues_picture(played))]
        picture = self.clues_picture(played[-RECENT_CLUES:])
        return [Page("earlier", "The last clues:", picture=picture)]

    def clue_thumbnail(self) -> Picture | None:
        if not (self.view.open_turn and (clue := self._clue_on_show())):
            return None
        whole = one_picture(self.deck, "clue", clue.card_id, CLUE_SIDE, clue.title)
        return replace(whole, draw=partial(draw_one, self.deck, CLUE_SIDE, wide=False))

    def under_clue(self, picture: Picture | None) -> Picture | None:
        if picture is None or (clue := self._clue_on_show()) is None:
            return picture
        alt_text = (
            f"{clue.title}: {name_of(self.deck, clue.card_id, CLUE_NAME)}. {picture.alt_text}"
        )
        draw = partial(draw_under_banner, self.deck, self.columns)
        return Picture(picture.name, (clue, *picture.tiles), alt_text, draw)

    def clue_credit(self) -> str:
        clue = self._clue_on_show()
        return credit_line(self.deck, clue.card_id) if clue else ""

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

    def _played(self) -> list[Turn]:
        """The finished turns that had a picture for a clue."""
        pictured = self.view.source.picture_clues
        return [turn for turn in self.view.turns if pictured and turn.clue and turn.ending]

    def _clue_on_show(self) -> Banner | None:
        view = self.view
        if view.over or in_sudden_death(view) or not view.source.picture_clues:
            return None
        turn = view.open_turn or next(reversed(self._played()), None)
        if not (turn and turn.clue and turn.clue.word):
            return None
        count = "any number" if turn.clue.count is None else turn.clue.count
        title = f"{text.NAMES[turn.team]}'s {'last clue' if turn.ending else 'clue'}, for {count}"
        return Banner(turn.clue.word, title, (PALE if turn.ending else SOLID)[turn.team])

    def _tile_for(self, turn: Turn, card: int) -> PictureTile:
        card_id, badge = self.view.cards[card], str(card + 1)
        tag = "meant" if turn.clue and card in turn.clue.targets else "guessed"
        if card not in turn.guesses:
            return PictureTile(card_id, badge, tag=tag)
        colour = self.view.result(turn, card)
        return PictureTile(card_id, badge, SOLID[colour], SYMBOLS[colour], tag)


def _numbers(cards: Sequence[int]) -> str:
    return ", ".join(str(card + 1) for card in cards)
