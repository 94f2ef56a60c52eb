"""How cards and clues are shown. The rest of a table is the same for words and pictures."""

from collections.abc import Callable, Sequence

from cogs.core.controls import Control, buttons
from cogs.core.pages import Picture
from engines.codenames.options import Options
from engines.codenames.state import Turn
from engines.codenames.view import View
from engines.words.server_emoji import with_names
from engines.words.spelling import capitals
from engines.words.text import fold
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

    @property
    def in_words(self) -> View:
        """The view for those who read instead of looking, with every card and clue named."""
        return self.shown

    def card_name(self, card: int) -> str:
        return capitals(self.view.cards[card], self.view.source.language)

    def clue_name(self, clue: str) -> str:
        return capitals(clue, self.view.source.language)

    def button_label(self, card: int) -> str:
        return self.shown.cards[card]

    def option_label(self, card: int) -> str:
        return self.shown.cards[card]

    def menu_order(self) -> list[int]:
        """The cards left, as they are easiest to find in a list."""
        return sorted(self.view.face_up, key=lambda card: fold(with_names(self.view.cards[card])))

    def alt_text(self, letters: bool = False) -> str:
        """Not in capitals, which a screen reader may spell out."""
        return board.alt_text(self.view, self.columns, letters)

    def picture(self, name: str, tiles: tuple[Tile, ...], alt_text: str) -> Picture | None:
        """None if it cannot be drawn properly."""
        drawable = all(map(can_letter, self.shown.cards))
        return Picture(f"{name}.png", tiles, alt_text) if drawable else None

    def clues_picture(self, turns: Sequence[Turn]) -> Picture | None:
        """These turns' clues beside their cards, where words alone would not do."""
        return None

    def extra_controls(self, table: SpyTableView) -> list[Control]:
        """A row of further controls."""
        return buttons(table, "descriptions") if self.view.source.descriptions else []


FacesOf = Callable[[View], Faces]
