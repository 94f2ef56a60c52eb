"""More and Board as text, at a table of pictures."""

from discord import Interaction

from cogs.codenames import guessing, rows
from cogs.codenames.faces import SpyTable
from cogs.codenames.layouts import Layouts
from cogs.codenames.play import SpyPlay
from cogs.core.controls import Tap, buttons
from cogs.core.replies import whisper
from cogs.pictures import pages
from cogs.pictures.cards import PictureCards
from host.tables.table import Person


class PictureLayouts(Layouts):
    def __init__(self, play: SpyPlay, cards: PictureCards) -> None:
        super().__init__(play)
        self._cards = cards

    def left_out(self, table: SpyTable, person: Person) -> rows.Rows:
        """With any input. Marked cards may have crowded some of the last row's buttons out."""
        shown = table.public()
        enlarge, row = rows.left_out_of_the_menu(shown, self._faces(shown.view), person.id)
        if rows.has_onlookers(shown) and not table.player(person.id):
            row += buttons(shown, "join")
        if guessing.marks(shown, shown.view):
            row = [*rows.named(shown, *pages.actions(shown)[1:]), *row]
        return [enlarge, row]

    async def tap_text(self, interaction: Interaction, tap: Tap) -> None:
        await super().tap_text(interaction, tap)
        table = await self._tables.load(tap.table_id)
        faces = self._cards.faces(table.view())
        picture = pages.board_picture(table.public(), faces)
        await whisper(interaction, faces.clue_credit(), file=await picture.file())
