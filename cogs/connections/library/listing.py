"""`/connections list`: titles alone, a page at a time."""

import math

import discord
from discord import Interaction

from cogs.connections.library.stored import KIND, scope_of, title_of
from cogs.core.controls import Tap, button, rows_of
from cogs.core.replies import whisper
from host.storage.shelf import Shelf
from render.text import clip, escape

PAGE = 15  # about a phone's screen
LINE_LIMIT = 120  # so that a page fits a message
EMPTY = "There are no puzzles here yet. `/connections create` writes one, and `import` adds a file."


class Listing:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    async def show(self, interaction: Interaction, number: int) -> None:
        content, view = await self._page(interaction, number)
        await whisper(interaction, content, view=view)

    async def tap_list(self, interaction: Interaction, tap: Tap) -> None:
        content, view = await self._page(interaction, tap.turn)
        await interaction.edit_original_response(content=content, view=view)

    async def _page(self, interaction: Interaction, number: int) -> tuple[str, discord.ui.View]:
        scope = scope_of(interaction)
        if not (count := await self._shelf.count(scope)):
            return EMPTY, rows_of()
        last = math.ceil(count / PAGE)
        number = min(number, last)
        items = await self._shelf.page(scope, (number - 1) * PAGE, PAGE)
        where = f" · page {number:,} of {last:,}" if last > 1 else ""
        lines = [
            f"**{count:,} puzzle{'s' * (count != 1)}**{where}",
            *(f"- {clip(escape(title_of(item)), LINE_LIMIT)}" for item in items),
            "\nPlay one with `/connections start puzzle:`.",
        ]
        pages = {"First": 1, "Back": number - 1, "Next": number + 1, "Last": last}
        turning = [
            button(Tap(KIND, "", to, "list", label), label, disabled=to in (0, number, last + 1))
            for label, to in pages.items()
        ]
        return "\n".join(lines), rows_of(turning if last > 1 else [])
