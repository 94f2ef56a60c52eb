"""Pictures as the cards of Codenames, and a table whose deck has gone."""

import asyncio
from dataclasses import dataclass, replace

from discord import ButtonStyle

from cogs.codenames.faces import SpyTable, SpyTableView
from cogs.core import table_pages
from cogs.core.controls import Tap, button, rows_of
from cogs.core.defaults import GameDefaults
from cogs.core.pages import Page
from cogs.core.replies import quoting_input
from cogs.pictures.faces import PictureFaces
from cogs.pictures.pages import pages
from engines.codenames.options import Options
from engines.codenames.rules import SMALL_BOARD
from engines.codenames.view import View
from engines.pictures.deck import DeckGone
from engines.pictures.kit import PictureKit
from render.text import escape


@dataclass(frozen=True)
class PictureCards:
    kit: PictureKit

    def faces(self, view: View) -> PictureFaces:
        return PictureFaces(view, self.kit.deck_of(view))

    async def with_usual_deck(
        self, guild_id: int | None, options: Options, usual: GameDefaults
    ) -> Options:
        return replace(options, deck=self.kit.decks.usual(), size=SMALL_BOARD, picture_clues=True)

    async def content(self, guild_id: int | None, options: Options) -> None:
        with quoting_input():
            await asyncio.to_thread(self.kit.playable, options.deck)  # a large one is slow to read

    def check_ready(self, table: SpyTable) -> None:
        """The AI can play any deck."""

    def pages(self, table: SpyTableView) -> list[Page]:
        try:
            return pages(table, self.faces)
        except DeckGone as gone:
            if table.finished:
                return [Page("board", f"{escape(str(gone))} The game is over.")]
            advice = "If the bot's owner adds it again, **Board** carries on."
            end = button(Tap.on(table, "end"), "End game", ButtonStyle.danger)
            lines = [f"{escape(str(gone))} {advice}", *table_pages.news(table)]
            controls = rows_of([button(Tap.on(table, "board"), "Board"), end])
            return [Page("board", "\n".join(lines), view=controls)]
