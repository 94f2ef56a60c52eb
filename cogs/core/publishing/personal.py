"""Drawing a personal table: in private, and through its owner's interactions alone.

Nothing about its messages is stored. Their controls say which page they are on, so after a
restart, or once every token has expired, the next tap or command is enough to show it again.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol, cast

import discord
from cachetools import TTLCache

from cogs.core.controls import mark_page, page_of
from cogs.core.discord_errors import CONNECTION_ERRORS, cannot_follow_up
from cogs.core.pages import Page
from cogs.core.publishing.screens import MOST_TABLES, TOKEN_SECONDS, Screen, Screens, Token
from host.tables.table import Table


@dataclass
class Copy:
    """A message with one of the table's pages. Without a page, it is waiting to be deleted."""

    page: str | None
    screen: Screen
    delete: Callable[[], Awaitable[None]]


@dataclass
class Sitting:
    interaction: discord.Interaction | None = None  # the newest, which new messages follow up
    copies: dict[int, Copy] = field(default_factory=dict)


class PersonalTables:
    def __init__(self, screens: Screens, now: Callable[[], float]) -> None:
        self._screens = screens
        self._sittings: TTLCache[str, Sitting] = TTLCache(MOST_TABLES, TOKEN_SECONDS, now)

    def note(self, table_id: str, interaction: discord.Interaction, anew: bool = False) -> None:
        """An acknowledged interaction to draw through. With `anew`, as new messages."""
        sitting = self._sittings[table_id] = self._sittings.get(table_id) or Sitting()
        sitting.interaction = interaction
        if anew:
            for copy in sitting.copies.values():
                copy.page = None

    def note_tap(self, table_id: str, interaction: discord.Interaction) -> None:
        """One whose token `Screens` has kept."""
        self.note(table_id, interaction)
        if interaction.message and (page := page_of(interaction.message)):
            screen = self._screens[interaction.message.id]
            copy = Copy(page, screen, interaction.delete_original_response)
            self._sittings[table_id].copies[screen.id] = copy

    async def draw(self, table: Table, pages: Sequence[Page]) -> None:
        """With no interaction left that could show it, there is nothing to do."""
        if (sitting := self._sittings.get(table.id)) is None:
            return
        pages = [page for page in pages if not page.once]
        for page in pages:
            mark_page(page.view, page.name)
        shown = await asyncio.gather(*(self._edit(sitting, table, page) for page in pages))
        # All of them, so that a message that is too old to edit is left above and not among them.
        for page in () if all(shown) else pages:
            if table.closed_quietly or not await self._send(sitting, table, page):
                return
        names = {page.name for page in pages}
        for copy in [copy for copy in sitting.copies.values() if copy.page not in names]:
            del sitting.copies[copy.screen.id]
            # One that is too old to delete stays, and is brought up to date if it is tapped.
            if copy.screen.live_token():
                with contextlib.suppress(discord.HTTPException, *CONNECTION_ERRORS):
                    await copy.delete()

    async def _edit(self, sitting: Sitting, table: Table, page: Page) -> bool:
        """Whether any message shows the page now."""
        copies = [copy for copy in sitting.copies.values() if copy.page == page.name]
        return any([await copy.screen.show(page, table) for copy in copies])

    async def _send(self, sitting: Sitting, table: Table, page: Page) -> bool:
        interaction = sitting.interaction
        if interaction is None or interaction.is_expired():
            return False
        try:
            message = await page.post(partial(interaction.followup.send, ephemeral=True, wait=True))
        except discord.HTTPException as error:
            if not cannot_follow_up(error):
                raise
            if sitting.interaction is interaction:
                sitting.interaction = None
            return False
        for copy in sitting.copies.values():
            copy.page = None if copy.page == page.name else copy.page
        screen = self._screens.keep(table.id, message.id, Token(interaction, message.edit, True))
        screen.look = page.look
        sitting.copies[message.id] = Copy(page.name, screen, message.delete)
        return True


class DrawsPersonally(Protocol):
    personal: PersonalTables


def personal_tables(interaction: discord.Interaction) -> PersonalTables:
    return cast(DrawsPersonally, interaction.client).personal
