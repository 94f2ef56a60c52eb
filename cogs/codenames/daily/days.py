"""Codenames as a daily: its boards, its moves, and how a server did."""

import contextlib
import datetime
from collections.abc import Sequence
from functools import partial
from statistics import fmean

import discord
from cachetools import TTLCache
from discord import Interaction

from cogs.codenames.daily import pages
from cogs.codenames.daily.pages import DailyTable, DailyTableView
from cogs.core.dailies.daily import Dailies
from cogs.core.dailies.dates import date_of
from cogs.core.dailies.endings import shared_result, standing_lines
from cogs.core.defaults import GameDefaults
from cogs.core.discord_errors import CONNECTION_ERRORS
from cogs.core.pages import Page
from cogs.core.publishing.publisher import Publisher
from cogs.core.publishing.screens import MOST_TABLES, TOKEN_SECONDS
from cogs.core.replies import person_of
from engines.codenames.daily.choosing import choose_board
from engines.codenames.daily.game import KIND, Options
from engines.codenames.daily.rules import DayBoard
from engines.codenames.daily.state import GUESSER, DailyView
from engines.codenames.moves import Move
from engines.days import DAY
from engines.game import Json
from engines.stored import from_json, to_json
from host.database.faults import Fault
from host.play.host import Host
from host.records.dailies import DayResult, results_of_day
from host.settings.server import ServerSettings
from host.tables import actions
from render.codenames import daily as text


class CodenamesDays(Dailies[Options, DailyView]):
    kind = KIND
    seat = GUESSER
    title = text.TITLE
    emoji = "🕵️"
    command = "/codenames daily"
    blurb = "Find nine agents in as few clues as you can."

    def __init__(self, host: Host, publisher: Publisher) -> None:
        super().__init__(host, publisher)
        # By table, the messages with Pass, to be taken away at the end.
        self._controls = TTLCache[str, list[discord.WebhookMessage]](
            MOST_TABLES, TOKEN_SECONDS, host.clock.now
        )

    def deal(self, day: datetime.date) -> Json:
        return to_json(choose_board(day))

    def content_of(self, board: Json) -> DayBoard:
        return from_json(board, DayBoard)

    def options_for(self, day: datetime.date, settings: ServerSettings) -> Options:
        """A private message takes no reactions, so buttons stand in for them."""
        return Options(str(day), menu=GameDefaults.load(settings.game_defaults).input == "menu")

    def result_line(self, table: DailyTableView) -> str:
        return text.result(table.view)

    async def own_pages(self, table: DailyTableView) -> list[Page]:
        if not table.outcome:
            return [pages.board_page(table)]
        servers = await self.host.store.listed_in(table.id)
        standing = [
            *await standing_lines(self.host.store, table),
            *await self._in_the_server(table, servers),
        ]
        shared = await shared_result(self.host.store, table, text.grid(date_of(table), table.view))
        return [pages.end_page(table, standing, bool(servers), await self.onward(table)), *shared]

    async def bring_up(self, interaction: Interaction, table: DailyTable) -> None:
        await super().bring_up(interaction, table)
        await self._add_controls(interaction, table)
        if not (table.options.archive or table.finished):
            self.host.spawn(self._deal_ahead(date_of(table) + DAY))

    async def play(
        self, interaction: Interaction, table: DailyTable, move: Move, turn: int | None
    ) -> DailyTable:
        person = person_of(interaction)
        table = await self.change(interaction, table, lambda t: actions.play(t, person, move, turn))
        if table.finished:
            for message in self._controls.pop(table.id, ()):
                with contextlib.suppress(discord.HTTPException, *CONNECTION_ERRORS):
                    await message.delete()
        elif interaction.message is None:  # which was answered with a new copy
            await self._add_controls(interaction, table)
        return table

    async def _add_controls(self, interaction: Interaction, table: DailyTable) -> None:
        if not (table.finished or table.options.menu):
            send = partial(interaction.followup.send, ephemeral=True, wait=True)
            message = await pages.under_the_cards(table.id).post(send)
            self._controls[table.id] = [*self._controls.get(table.id, ()), message]

    async def _deal_ahead(self, day: datetime.date) -> None:
        with contextlib.suppress(Fault):  # then its first player deals it
            await self.board(day)

    async def _in_the_server(self, table: DailyTableView, servers: list[int]) -> list[str]:
        """The one where it was finished, or else one where it counts."""
        if not servers:
            return []
        _, finished_in = table.options.finished_in or (0, 0)
        guild_id = finished_in or min(servers)
        results = await results_of_day(self.host.store, guild_id, self.kind, date_of(table))
        rank = next((result.rank for result in results if result.game_id == table.id), None)
        if rank and len(results) == 1:
            return ["👥 Nobody else in the server has finished yet."]
        own = f"You rank **{rank}** in the server. " if rank else "In the server: "
        return [f"👥 {own}{_summary(results)}"] if results else []


def _summary(results: Sequence[DayResult]) -> str:
    if not (ranked := [result for result in results if result.rank]):
        return "Nobody has a ranked result."
    solved, mean = sum(r.solved for r in ranked), fmean(r.points for r in ranked)
    return f"{solved} of {len(ranked)} found all nine, and the average is {mean:.1f} points."
