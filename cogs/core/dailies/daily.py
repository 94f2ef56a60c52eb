"""What every daily does: one private table for each person and date, on the day's one board."""

import asyncio
import contextlib
import datetime
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any, Generic, TypeVar

from discord import ButtonStyle, Interaction

from cogs.core.controls import Control, Tap, button
from cogs.core.dailies.dates import date_of, read_day, today_here
from cogs.core.dailies.results import RESULTS_CHANGED
from cogs.core.dailies.taps import HUB_TAP
from cogs.core.pages import Page
from cogs.core.permissions import allows_games, check_channel
from cogs.core.publishing.publisher import Publisher
from cogs.core.replies import acknowledge, person_of, place_of
from engines.days import DAY, daily_number
from engines.game import DailyOptions, Json, Refusal
from host.play.host import Action, Host, Occupied
from host.play.locks import Locks
from host.records.dailies import Streak, is_unfinished, own_table, slot_of, streak_to_tell
from host.settings.server import ServerSettings, load_server_settings
from host.storage.dailies import add_listing, store_board, stored_board
from host.tables import actions, archive, seating
from host.tables.table import Table, TableView

Options = TypeVar("Options", bound=DailyOptions)
View = TypeVar("View")


def is_closed(table: TableView) -> bool:
    """Whether it is a daily that was left unfinished."""
    return bool(table.daily and table.outcome and table.outcome.abandoned)


class Dailies(ABC, Generic[Options, View]):
    """One game's. Its feature has it as `daily`, for `/daily` and the server's post."""

    kind: str
    seat: str  # the person's
    title: str  # "Connections"
    emoji: str
    command: str  # "/connections daily"
    blurb: str  # what there is to do, in a few words

    def __init__(self, host: Host, publisher: Publisher) -> None:
        self.host, self.publisher = host, publisher
        self.all_dailies: Sequence[AnyDailies] = (self,)  # until the hub says
        self._dealing = Locks()

    @abstractmethod
    def deal(self, day: datetime.date) -> Json:
        """The day's board. This may be slow, so it is called off the event loop."""

    @abstractmethod
    def content_of(self, board: Json) -> Any:
        """What the game's `deal` takes."""

    @abstractmethod
    def options_for(self, day: datetime.date, settings: ServerSettings) -> Options: ...

    @abstractmethod
    def result_line(self, table: TableView[Options, View]) -> str:
        """How a finished game went, without spoilers and short enough to follow a name."""

    @abstractmethod
    async def own_pages(self, table: TableView[Options, View]) -> list[Page]:
        """Its owner's page and, at the end, any for the channel."""

    async def recap(self, guild_id: int, day: datetime.date) -> str:
        """What the next day's post says of this day, if anything."""
        return ""

    async def solution(self, day: datetime.date) -> str:
        """The answers in words, if the next day's post is to offer them."""
        return ""

    async def board(self, day: datetime.date) -> Json:
        """Stored when first dealt, so that an update never changes it."""
        shelf = self.host.store.shelf
        async with self._dealing[str(day)]:
            while (board := await stored_board(shelf, self.kind, day)) is None:
                await store_board(shelf, self.kind, day, await asyncio.to_thread(self.deal, day))
        return board

    async def opening_state(self, day: datetime.date) -> Any:
        """What a day's games begin from. None if its board has not been dealt."""
        if (board := await stored_board(self.host.store.shelf, self.kind, day)) is None:
            return None
        game, options = self.host.store.kinds[self.kind], self.options_for(day, ServerSettings())
        return game.deal(options, {}, Random(0), self.content_of(board))

    async def table_of(self, person_id: int, day: datetime.date) -> Table[Options, View] | None:
        return await own_table(self.host.store, self.kind, person_id, day)

    async def is_unfinished(self, person_id: int, day: datetime.date) -> bool:
        return await is_unfinished(self.host.store, self.kind, person_id, day)

    async def unfinished(self, interaction: Interaction) -> list[Table[Options, View]]:
        """Those that a person is in the middle of, the archive's too, the last played first."""
        tables = await self.host.store.unfinished_of(self.kind, interaction.user.id)
        return [table for table in tables if table.daily]

    async def pages(self, table: TableView[Options, View]) -> list[Page]:
        if not (table.daily and table.players):
            return []
        if not is_closed(table):
            return await self.own_pages(table)
        # With no answers, as it can still be finished.
        title, date = f"**{self.title} #{daily_number(date_of(table))}**", table.options.today
        again = f"`{self.command} date:{date}` goes on with it, as archive."
        return [Page("closed", f"{title}\nThis game closed unfinished. {again}", private=True)]

    async def show(self, interaction: Interaction, date: str | None = None) -> None:
        """Answer with a person's game of a date as they typed it, or else today's."""
        await acknowledge(interaction)
        await self.bring_up(interaction, await self.open_or_resume(interaction, date))

    async def bring_up(self, interaction: Interaction, table: Table[Options, View]) -> None:
        """Answer with a new copy."""
        await self.count_here(interaction, table)
        await self.publisher.reply(interaction, table.id)

    async def tap_play(self, interaction: Interaction, tap: Tap) -> None:
        await self.show(interaction)

    async def tap_daily(self, interaction: Interaction, tap: Tap) -> None:
        """Play. On an old message it resumes that day's game, or else opens today's."""
        begun = await self.is_unfinished(interaction.user.id, datetime.date.fromisoformat(tap.arg))
        await self.show(interaction, tap.arg if begun else None)

    def play_tap(self, day: datetime.date) -> Tap:
        return Tap(self.kind, "", 0, "daily", str(day))

    def play_button(self, day: datetime.date, verb: str = "Play") -> Control:
        return button(self.play_tap(day), f"{verb} {self.title}", ButtonStyle.success)

    async def onward(self, table: TableView[Options, View]) -> Control:
        """For an end screen: to the next of today's that its owner has not finished, or the hub."""
        _, guild_id = table.options.finished_in or (None, table.place.guild_id)
        settings = await load_server_settings(self.host.store.shelf, guild_id or None)
        [owner], today = table.players, settings.date_at(self.host.now)
        after = self.all_dailies.index(self) + 1
        for daily in (*self.all_dailies[after:], *self.all_dailies[:after]):
            theirs = await daily.table_of(owner.id, today)
            if not (theirs and theirs.finished):
                return daily.play_button(today, "Today's" if table.options.archive else "Next:")
        return button(HUB_TAP, "My dailies", ButtonStyle.primary)

    async def open_or_resume(
        self, interaction: Interaction, date: str | None = None
    ) -> Table[Options, View]:
        host, person, here = self.host, person_of(interaction), place_of(interaction)
        settings = await load_server_settings(host.store.shelf, here.guild_id)
        today = settings.date_at(host.now)
        day = read_day(date, today) if date else today
        table = await self.table_of(person.id, day)
        if table and not table.finished and day < today - DAY:
            return await host.change(table.id, archive.as_archive)
        if table and not (day < today and table.outcome and table.outcome.abandoned):
            return table
        if day > today:
            raise Refusal(f"{day} is still to come. Today is {today} here.")
        if here.channel_id != settings.daily_channel:
            check_channel(interaction, settings)
        content = self.content_of(await self.board(day))

        def prepare(new: Table[Options, View]) -> Table[Options, View]:
            new = actions.deal(seating.sit(new, person, self.seat, host.now), host.rng, content)
            return archive.going_on_from(table, new) if table else new

        place = replace(here, slot=slot_of(person.id, day))
        options = replace(self.options_for(day, settings), archive=day < today)
        with contextlib.suppress(Occupied):  # opened on another device in the same instant
            if await self.table_of(person.id, day) == table:
                return await host.open(self.kind, place, options, prepare)
        return await self.open_or_resume(interaction, date)

    async def change(
        self, interaction: Interaction, table: Table[Options, View], action: Action
    ) -> Table[Options, View]:
        """Save a move. A tap is answered by the drawing, and a command by a new copy."""
        if not table.player(interaction.user.id):
            raise Refusal(f"That is someone else's daily. `{self.command}` opens yours.")
        here = place_of(interaction)
        settings = await load_server_settings(self.host.store.shelf, here.guild_id)
        allowed = here.channel_id == settings.daily_channel or allows_games(interaction, settings)
        may_post = allowed and (here.guild_id or here.is_personal)
        # Else a gap in a streak could be filled in long afterwards.
        if date_of(table) < settings.date_at(self.host.now) - DAY and not table.options.archive:
            raise Refusal(
                f"That daily has closed. `{self.command}` opens today's, and with "
                f"`date:{table.options.today}` goes on with this one, as archive."
            )

        def act(before: Table[Options, View]) -> Table[Options, View]:
            # The name that they have here and now, also after deleting their data in mid-game.
            owner = replace(before.players[0], name=interaction.user.display_name)
            after = action(replace(before, players=(owner,)))
            if before.finished or not after.finished or not may_post:
                return after
            # Saved with the last move, so that no crash can lose the result's post.
            guild_id = 0 if here.is_personal else here.guild_id
            options = replace(after.options, finished_in=(here.channel_id, guild_id))
            return replace(after, options=options)

        if interaction.message is None:  # a command may come from a server that has not seen it
            await self.count_here(interaction, table)
        table = await self.host.change(table.id, act)
        if interaction.message is None:
            await self.publisher.reply(interaction, table.id)
        return table

    async def count_here(self, interaction: Interaction, table: Table[Options, View]) -> None:
        """A daily counts in each server where it is opened, until it closes."""
        guild_id = place_of(interaction).guild_id
        if guild_id is None or date_of(table) < await today_here(self.host, interaction) - DAY:
            return
        async with self.host.store.engine.begin() as connection:
            is_new = await add_listing(connection, table, guild_id)
        if is_new and table.finished:
            interaction.client.dispatch(RESULTS_CHANGED, guild_id)

    async def streak(self, person_id: int, day: datetime.date) -> Streak:
        return await streak_to_tell(self.host.store, self.kind, person_id, day)


AnyDailies = Dailies[Any, Any]
