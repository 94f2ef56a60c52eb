"""Editing the messages that show tables, through interactions where possible.

Discord limits what a bot edits through a channel, but not what it edits through an interaction's
token. Tokens are secrets that last 15 minutes, so they are kept in memory alone.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache

from cogs.core.discord_errors import ARCHIVED, NO_UPLOADS, TOO_MANY_EDITS, UNKNOWN_MESSAGE
from cogs.core.pages import UNKNOWN, Edit, Look, Page
from cogs.core.publishing.rate_limits import RateLimits
from host.tables.table import Table

TOKEN_SECONDS = 15 * 60
LOOKING_SECONDS = 30  # after a tap, its person is taken to have the table on their screen
MOST_TABLES = 1000  # that keep their tokens; the one that was tapped longest ago goes first
MOST_SCREENS = 6  # of one table, likewise
CANNOT_EDIT = {UNKNOWN_MESSAGE, TOO_MANY_EDITS, ARCHIVED}


@dataclass(frozen=True)
class Token:
    interaction: discord.Interaction
    edit: Edit
    private: bool


class Screen:
    """A message, and what it shows. Its edits go one at a time, so none overtakes a newer one."""

    def __init__(self, message_id: int, limits: RateLimits) -> None:
        self.id, self._limits = message_id, limits
        self.look: Look | None = None  # None until the publisher says, or edits it
        self.token: Token | None = None
        self.needs_reset = False  # a menu keeps showing a choice until its message is edited
        self._wanted: Page | None = None  # the newest that was asked for
        self._version = (0, 0.0)  # of its table: a draft changes only the time
        self._editing = asyncio.Lock()
        self._tapped = asyncio.Event()

    def take(self, token: Token) -> None:
        self.token = token
        self._tapped.set()

    def shows(self, page: Page) -> bool:
        """Whether it does, with no edit to come."""
        waits = self._wanted is not None and self._wanted.look != page.look
        return self.look == page.look and not (waits or self.needs_reset)

    async def show(
        self, page: Page, table: Table, channel: discord.PartialMessageable | None = None
    ) -> bool:
        """This page, or a newer one if that is asked for. False if it cannot be edited."""
        if self._wanted is None or (table.revision, table.updated_at) >= self._version:
            self._wanted, self._version = page, (table.revision, table.updated_at)
        async with self._editing:
            if not self.shows(self._wanted):
                await self._wait_for_room(channel)
            page, before = self._wanted, self.look or UNKNOWN
            if self.shows(page):
                return True
            same_picture = before.picture == page.look.picture
            edit = partial(page.show_with, keep_picture=same_picture)
            # An edit that fails may have been made all the same.
            self.look = UNKNOWN._replace(picture=before.picture) if same_picture else UNKNOWN
            self.needs_reset = False
            if edited := await self._by_token(edit) or await self._by_channel(edit, channel):
                self.look = page.look
            return edited

    async def _wait_for_room(self, channel: discord.PartialMessageable | None) -> None:
        """Until its token or channel has room for an edit, or a tap brings a new token."""
        token = self.live_token()
        way = token.interaction.token if token else str(channel and channel.id)
        if (seconds := self._limits.seconds_before_an_edit(way)) > 0:
            self._tapped.clear()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._tapped.wait(), seconds)

    def live_token(self) -> Token | None:
        return self.token if self.token and not self.token.interaction.is_expired() else None

    async def _by_token(self, edit: Callable[[Edit], Awaitable[None]]) -> bool:
        if (token := self.live_token()) is None:
            return False
        try:
            await edit(token.edit)
        except discord.HTTPException as error:
            passing = error.status >= 500 or (error.status == 429 and error.code != TOO_MANY_EDITS)
            if passing or error.code == NO_UPLOADS:
                raise
            if self.token is token:
                self.token = None
            return await self._by_token(edit)  # a newer one may have come meanwhile
        return True

    async def _by_channel(
        self, edit: Callable[[Edit], Awaitable[None]], channel: discord.PartialMessageable | None
    ) -> bool:
        if channel is None:
            return False
        try:
            await edit(channel.get_partial_message(self.id).edit)
        except discord.HTTPException as error:
            if error.code not in CANNOT_EDIT:
                raise
            return False
        return True


class Screens:
    def __init__(self, now: Callable[[], float], limits: RateLimits) -> None:
        self._limits = limits
        # A screen lasts for as long as it has a token, or an edit under way.
        self._all = WeakValueDictionary[int, Screen]()
        self._with_tokens: TTLCache[str, list[Screen]] = TTLCache(MOST_TABLES, TOKEN_SECONDS, now)
        self._last_taps: TTLCache[int | None, int] = TTLCache(MOST_TABLES, LOOKING_SECONDS, now)
        self._edits: set[asyncio.Task[bool]] = set()

    def __getitem__(self, message_id: int) -> Screen:
        return self._all.setdefault(message_id, Screen(message_id, self._limits))

    def begin(self, edit: Coroutine[Any, Any, bool]) -> None:
        """In the background. If it fails, the next drawing makes it again."""

        def forget(task: asyncio.Task[bool]) -> None:
            self._edits.discard(task)
            _ = task.cancelled() or task.exception()  # or asyncio would log it

        self._edits.add(task := asyncio.create_task(edit))
        task.add_done_callback(forget)

    async def close(self) -> None:
        for edit in self._edits:
            edit.cancel()
        await asyncio.gather(*self._edits, return_exceptions=True)

    def keep(self, table_id: str, message_id: int, token: Token) -> Screen:
        screen = self[message_id]
        screen.take(token)
        others = [other for other in self._with_tokens.get(table_id, ()) if other is not screen]
        self._with_tokens[table_id] = [screen, *others][:MOST_SCREENS]
        return screen

    def note_tap(self, table_id: str, interaction: discord.Interaction) -> None:
        """Keep the token of a tap that has been acknowledged as an update of its message."""
        assert interaction.message
        private = interaction.message.flags.ephemeral
        token = Token(interaction, interaction.edit_original_response, private)
        self.keep(table_id, interaction.message.id, token).needs_reset |= is_choice(interaction)
        self._last_taps[interaction.channel_id] = interaction.user.id

    def note_command(self, interaction: discord.Interaction) -> None:
        """Whoever types is looking at the foot of the channel."""
        self._last_taps.pop(interaction.channel_id, None)

    def who_is_looking(self, channel_id: int) -> int | None:
        return self._last_taps.get(channel_id)

    def private_copies(self, table_id: str) -> list[Screen]:
        return [s for s in self._with_tokens.get(table_id, ()) if s.token and s.token.private]

    def interaction_in(self, table_id: str, channel_id: int) -> discord.Interaction | None:
        """The newest that a table has had there, if it can still post."""
        found = (s.token.interaction for s in self._with_tokens.get(table_id, ()) if s.token)
        return next((i for i in found if i.channel_id == channel_id and not i.is_expired()), None)


def is_choice(interaction: discord.Interaction) -> bool:
    """Whether a tap was in a menu."""
    return "values" in (interaction.data or {})
