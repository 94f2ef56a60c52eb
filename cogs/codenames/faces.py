"""How cards and clues are shown. The rest of a table is the same for words and pictures."""

from collections.abc import Callable, Sequence

from cogs.core.controls import Control
from cogs.core.pages import Page, Picture
from engines.codenames.options import Options
from engines.codenames.state import Turn
from engines.codenames.view import View
from engines.words.spelling import capitals
from host.tables.table import Table, TableView
from render.codenames import board, text
from render.grid import COLUMNS, Tile
from render.lettering import can_letter

SpyTable = Table[Options, View]
SpyTableView = TableView[Options, View]


class Faces:
    """Word cards. `shown` is the view with cards and clues as players are to read them."""

    columns = COLUMNS

    def __init__(self, view: View) -> None:
        self.view = view
        self.shown = text.respelled(
            view, map(self.card_name, range(len(view.cards))), self.clue_name
        )

    def card_name(self, card: int) -> str:
        return capitals(self.view.cards[card], self.view.source.language)

    def clue_name(self, clue: str) -> str:
        return capitals(clue, self.view.source.language)

    def button_label(self, card: int) -> str:
        return self.shown.cards[card]

    def alt_text(self, letters: bool = False) -> str:
        """Not in capitals, which a screen reader may spell out."""
        return board.alt_text(self.view, self.columns, letters)

    def picture(self, name: str, tiles: tuple[Tile, ...], alt_text: str) -> Picture | None:
        """None if it cannot be drawn properly."""
        drawable = all(map(can_letter, self.shown.cards))
        return Picture(f"{name}.png", tiles, alt_text) if drawable else None

    def clue_pages(self) -> list[Page]:
        """The messages above the board."""
        return []

    def clues_picture(self, turns: Sequence[Turn]) -> Picture | None:
        """These turns' clues beside their cards, where words alone would not do."""
        return None

    def extra_controls(self, table: SpyTableView) -> list[Control]:
        """A row of further controls."""
        return []


FacesOf = Callable[[View], Faces]
