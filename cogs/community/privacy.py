"""`/privacy`: what is stored, a copy of it and its deletion; and the deletions that fall due."""

import asyncio
import contextlib
import datetime
import io
import logging
from collections.abc import Iterator, Mapping

import discord
from discord import ButtonStyle, Interaction, app_commands
from discord.ext import commands

from cogs.core.controls import Tap, button, rows_of
from cogs.core.dailies.dates import today_in_utc
from cogs.core.dailies.results import RESULTS_CHANGED
from cogs.core.feature import Feature
from cogs.core.permissions import manages_server
from cogs.core.replies import acknowledge, may_refuse, whisper
from engines.days import todays
from engines.game import Refusal
from host.database.connections import flush_log
from host.play.clock import Alarm
from host.play.host import Host
from host.records import erasure, retention, votes
from host.records.dailies import servers_played_in
from host.records.export import export_person
from host.tables.table import DAY

log = logging.getLogger(__name__)

NAMED_IN_POSTS_DAYS = 10  # the week's winner is named after it ends
POLICY = {
    "What Parlour stores": (
        "Your Discord id and display name with each game that you join, your moves, marks and "
        "votes, your results, and puzzles that you write or import. Your dailies and contest "
        "entries, the servers where they count, and which answers you have seen. For a server: its "
        "id, games, settings, packs and puzzles. It cannot read your messages."
    ),
    "Why": (
        "To run games, resume them after a restart, keep ranks fair, and show `/stats`, "
        "`/leaderboard` and the daily post, which others in the same server can see. Nothing is "
        "sold or sent to anyone but Discord."
    ),
    "For how long": (
        f"Until you delete it, but most finished games go after {retention.KEPT_DAYS} days, and "
        f"only their results stay. A server's data goes {retention.GRACE_DAYS} days after Parlour "
        "is removed from it. Whoever runs this bot may keep backups for longer."
    ),
}
HELD = (
    "So that nobody can cheat, your id (not your name) stays with today's daily games, and "
    "any answers of theirs that you have seen, for up to four days. It stays with a running game "
    "whose key or answers you know until a day after it ends."
)
ERASE_PERSON = f"""\
**Delete your data, in every server?** This cannot be undone.
Your results, streaks, dailies, contest entries and votes, DM games and the puzzles that you wrote \
all go. Games with other people go on without you. Messages already posted in Discord stay.
{HELD}"""
ERASE_SERVER = """\
**Delete this server's data, for everybody?** This cannot be undone.
Games in progress end. All of its games, results, daily ranks, votes, settings, packs and puzzles \
go. People keep their own daily streaks, and messages already posted in Discord stay."""


class PrivacyCog(Feature):
    kind = "privacy"

    def __init__(self, client: discord.Client, host: Host, features: Mapping[str, Feature]) -> None:
        super().__init__(host)
        self.client, self._features = client, features
        self._busy: set[int] = set()
        self._alarm: Alarm | None = None
        self._sweeping = asyncio.Lock()

    @app_commands.command(description="See what is stored about you, get a copy, or delete it")
    @may_refuse
    async def privacy(self, interaction: Interaction) -> None:
        await acknowledge(interaction)
        sections = (f"**{heading}**\n{text}" for heading, text in POLICY.items())
        own = [
            button(self._tap("export"), "Export my data", ButtonStyle.primary),
            button(self._tap("ask"), "Delete my data"),
        ]
        server = [button(self._tap("ask_server"), "Delete this server's data")]
        controls = rows_of(own, server if manages_server(interaction) else [])
        await whisper(interaction, "\n\n".join(["### Your data", *sections]), view=controls)

    async def tap_export(self, interaction: Interaction, tap: Tap) -> None:
        with self._one_at_a_time(interaction.user.id):
            files = await export_person(self.host.store, interaction.user.id, self.host.now)
            for number, data in enumerate(files, 1):
                part = f"-{number}-of-{len(files)}" if len(files) > 1 else ""
                file = discord.File(io.BytesIO(data), f"parlour-data{part}.json")
                await whisper(interaction, "Your data, from every server and DM.", file=file)

    async def tap_ask(self, interaction: Interaction, tap: Tap) -> None:
        await self._ask(interaction, ERASE_PERSON, "erase")

    async def tap_ask_server(self, interaction: Interaction, tap: Tap) -> None:
        _managed_server(interaction)
        await self._ask(interaction, ERASE_SERVER, "erase_server")

    async def tap_keep(self, interaction: Interaction, tap: Tap) -> None:
        await interaction.edit_original_response(content="Nothing was deleted.", view=None)

    async def tap_erase(self, interaction: Interaction, tap: Tap) -> None:
        person_id = interaction.user.id
        with self._one_at_a_time(person_id):
            await interaction.edit_original_response(content="Deleting…", view=None)
            since = today_in_utc(self.host) - datetime.timedelta(NAMED_IN_POSTS_DAYS)
            servers = await servers_played_in(self.host.store, person_id, since)
            held = await erasure.erase_person(self.host, person_id, await self._open_dailies())
        for guild_id in servers:  # so that their daily posts drop the name at once
            self.client.dispatch(RESULTS_CHANGED, guild_id)
        done = f"Your data is deleted. {HELD}" if held else "Your data is deleted."
        await interaction.edit_original_response(content=done)

    async def tap_erase_server(self, interaction: Interaction, tap: Tap) -> None:
        guild_id = _managed_server(interaction)
        with self._one_at_a_time(guild_id):
            await interaction.edit_original_response(content="Deleting…", view=None)
            await retention.erase_server(self.host, guild_id)
        await interaction.edit_original_response(content="This server's data is deleted.")

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.host.spawn(self._sweep())

    async def cog_unload(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    async def _sweep(self) -> None:
        """Delete what is due, and set the alarm for the next time."""
        store, due_at = self.host.store, None
        try:
            async with self._sweeping:
                present = {guild.id for guild in self.client.guilds}
                await retention.compare_servers(store, present, self.host.now)
                due_at = await retention.erase_overdue(self.host)
                await erasure.release_held(self.host)
                await retention.delete_old_games(store, self.host.now)
                await votes.delete_old_votes(store, self.host.now)
                await flush_log(store.engine)
        except Exception:
            log.exception("Could not delete the data that is due; trying again in a day")
        if self._alarm:
            self._alarm.cancel()
        wait = DAY if due_at is None else min(DAY, max(1, due_at - self.host.now))
        self._alarm = self.host.later(wait, self._sweep)

    async def _open_dailies(self) -> list[erasure.Dealt]:
        return [
            (self.host.store.kinds[feature.daily.kind], state)
            for feature in self._features.values()
            for day in todays(self.host.now)
            if feature.daily and (state := await feature.daily.opening_state(day))
        ]

    async def _ask(self, interaction: Interaction, question: str, action: str) -> None:
        yes = button(self._tap(action), "Delete for good", ButtonStyle.danger)
        no = button(self._tap("keep"), "Keep it")
        await whisper(interaction, question, view=rows_of([yes, no]))

    def _tap(self, action: str) -> Tap:
        return Tap(self.kind, "", 0, action)

    @contextlib.contextmanager
    def _one_at_a_time(self, whose: int) -> Iterator[None]:
        if whose in self._busy:
            raise Refusal("I am still working on your last request.")
        self._busy.add(whose)
        try:
            yield
        finally:
            self._busy.discard(whose)


def _managed_server(interaction: Interaction) -> int:
    if interaction.guild_id is None or not manages_server(interaction):
        raise Refusal("Deleting a server's data takes the Manage Server permission.")
    return interaction.guild_id
