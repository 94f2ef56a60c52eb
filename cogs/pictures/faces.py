"""How picture cards and picture clues are shown."""

import re
import textwrap
from collections.abc import Sequence
from functools import partial

from cogs.codenames.faces import Faces, SpyTableView
from cogs.core.controls import Control, Tap, menu, option
from cogs.core.pages import Page, Picture
from engines.codenames.duet.view import DuetView
from engines.codenames.rules import SMALL_BOARD
from engines.codenames.state import Turn
from engines.codenames.view import View
from engines.pictures.deck import Deck
from render.codenames import board, text
from render.codenames.board import PALE, SOLID, SYMBOLS
from render.grid import Tile
from render.pictures import PictureTile, draw_one, draw_picture_grid
from render.text import clip, escape, isolated

CARD_NAME, CLUE_NAME, OPTION_NAME = 24, 32, 100  # 25 card names must fit one alt text
CLUE_SIDE, ENLARGED_SIDE = 320, 640
MEANING_COLUMNS = 5  # a clue and its cards; more run on to the next row
MEANING_ROWS = 30
RECENT_CLUES = 2  # one for each side
ARTICLE = re.compile(r"^(there (is|are) )?(an?|the) ", re.IGNORECASE)


def name_of(deck: Deck, card_id: str, limit: int) -> str:
    name = ARTICLE.sub("", deck.card(card_id).name).rstrip(". ")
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

    def alt_text(self, letters: bool = False) -> str:
        return board.alt_text(self.shown, self.columns, letters)

    def picture(self, name: str, tiles: tuple[Tile, ...], alt_text: str) -> Picture:
        shown = tuple(
            PictureTile(card_id, f"{number} {t.letter}".strip(), t.look, t.symbol, t.tag)
            for number, (card_id, t) in enumerate(zip(self.view.cards, tiles, strict=True), 1)
        )
        draw = partial(draw_picture_grid, self.deck, self.columns)
        return Picture(f"{name}.jpg", shown, alt_text, draw)

    def clue_pages(self) -> list[Page]:
        """An AI plays a whole turn before the table is drawn, so the last clues are shown too."""
        view = self.view
        if not view.source.picture_clues:
            return []
        if view.over:
            caption = "Each clue, beside what the AI meant by it or what was guessed for it:"
            picture = self.clues_picture(view.turns)
            return [Page("clue", caption if picture else "No clue was given.", picture=picture)]
        played = [turn for turn in view.turns if turn.clue and turn.ending]
        if isinstance(view, DuetView) and view.sudden_death and played:
            return [Page("clue", "The clues so far:", picture=self.clues_picture(played))]
        if view.rules.solo:
            return [self._clue_page(view.open_turn or (played[-1] if played else None))]
        earlier = Page(
            "earlier", "The last clues:", picture=self.clues_picture(played[-RECENT_CLUES:])
        )
        return [*([earlier] if played else []), self._clue_page(view.open_turn)]

    def clues_picture(self, turns: Sequence[Turn]) -> Picture | None:
        if not self.view.source.picture_clues:
            return None
        shown: list[PictureTile | None] = []
        lines = []
        for turn in turns:
            if turn.clue and turn.clue.word:
                cards = turn.clue.targets or turn.guesses
                count = "any" if turn.clue.count is None else f"×{turn.clue.count}"
                shown.append(PictureTile(turn.clue.word, count, PALE[turn.team], tag="clue"))
                shown += [self._tile_for(turn, card) for card in cards]
                shown += [None] * (-len(shown) % MEANING_COLUMNS)
                numbers = ", ".join(str(card + 1) for card in cards) or "none"
                lines.append(f"{name_of(self.deck, turn.clue.word, CARD_NAME)}: {numbers}.")
        latest = tuple(shown[-MEANING_ROWS * MEANING_COLUMNS :])
        draw = partial(draw_picture_grid, self.deck, MEANING_COLUMNS)
        alt_text = f"Clues and their cards. {' '.join(lines)}"
        return Picture("clues.jpg", latest, alt_text, draw) if shown else None

    def extra_controls(self, table: SpyTableView) -> list[Control]:
        names = (name_of(self.deck, card_id, OPTION_NAME - 4) for card_id in self.view.cards)
        options = [option(f"{card + 1}: {name}", card) for card, name in enumerate(names)]
        return [menu(Tap.on(table, "enlarge"), "🔍 Enlarge a picture", options)]

    def _clue_page(self, turn: Turn | None) -> Page:
        """There is one even between clues, so that the messages below keep their places."""
        if not (turn and turn.clue and turn.clue.word):
            return Page("clue", "The next clue will be here.")
        count = "any number" if turn.clue.count is None else turn.clue.count
        title = f"{text.NAMES[turn.team]}'s {'last clue' if turn.ending else 'clue'}, for {count}"
        content = f"## {text.EMOJI[turn.team]} {title}\n{credit_line(self.deck, turn.clue.word)}"
        picture = one_picture(self.deck, "clue", turn.clue.word, CLUE_SIDE, title)
        return Page("clue", content.strip(), picture=picture)

    def _tile_for(self, turn: Turn, card: int) -> PictureTile:
        card_id, badge = self.view.cards[card], str(card + 1)
        if turn.clue and turn.clue.targets:
            return PictureTile(card_id, badge, tag="meant")
        colour = self.view.result(turn, card)
        return PictureTile(card_id, badge, SOLID[colour], SYMBOLS[colour], "guessed")
