"""`/daily`, and the buttons of the server's post."""

from collections.abc import Sequence

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from cogs.community.daily import hub, role
from cogs.community.daily.answers import show_answers
from cogs.community.daily.posting import DailyPosts
from cogs.core.controls import Tap, from_private_menu
from cogs.core.dailies.daily import AnyDailies
from cogs.core.dailies.results import RESULTS_CHANGED
from cogs.core.dailies.taps import HUB, day_in
from cogs.core.feature import Feature
from cogs.core.pages import Page
from cogs.core.replies import acknowledge, may_refuse, whisper
from engines.game import Refusal
from host.play.host import Host
from host.settings.server import ServerSettings, load_server_settings

REMINDED = {
    True: "🔔 You now have <@&{}>, which each day's post mentions. The same button takes it off.",
    False: "🔕 You no longer have <@&{}>, so the daily post will not notify you.",
}


class HubCog(Feature):
    kind = HUB

    def __init__(self, client: discord.Client, host: Host, dailies: Sequence[AnyDailies]) -> None:
        super().__init__(host)
        self._dailies = dailies
        self._posts = DailyPosts(client, host, dailies)
        for daily in dailies:
            daily.all_dailies = dailies

    async def cog_unload(self) -> None:
        self._posts.close()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.host.spawn(self._posts.resume())

    @commands.Cog.listener("on_server_settings")
    @commands.Cog.listener(f"on_{RESULTS_CHANGED}")
    async def review_posts(self, guild_id: int) -> None:
        self._posts.review(guild_id)

    @app_commands.command(name="daily", description="Today's dailies, your results and streaks")
    @may_refuse
    async def show_hub(self, interaction: Interaction) -> None:
        await acknowledge(interaction)
        await _answer(interaction, await self._hub(interaction))

    async def tap_hub(self, interaction: Interaction, tap: Tap) -> None:
        """From a game's result or `/help`, which stays as it is."""
        await _answer(interaction, await self._hub(interaction))

    async def tap_back(self, interaction: Interaction, tap: Tap) -> None:
        await _answer(interaction, await self._hub(interaction), in_place=True)

    async def tap_ranks(self, interaction: Interaction, tap: Tap) -> None:
        page = await self._ranks(interaction, tap)
        await _answer(interaction, page, in_place=from_private_menu(interaction))

    async def tap_results(self, interaction: Interaction, tap: Tap) -> None:
        """The ranks from a game's result, which stays as it is."""
        await _answer(interaction, await self._ranks(interaction, tap))

    async def tap_remind(self, interaction: Interaction, tap: Tap) -> None:
        settings = await self._settings(interaction)
        wanted = tap.arg == role.ON if tap.arg else not role.has_role(interaction, settings)
        await role.set_role(interaction, settings, wanted)
        if from_private_menu(interaction):
            page = await hub.hub_page(self._dailies, interaction, settings, wanted)
            await _answer(interaction, page, in_place=True)
        else:
            await whisper(interaction, REMINDED[wanted].format(settings.daily_role))

    async def tap_answers(self, interaction: Interaction, tap: Tap, warned: bool = False) -> None:
        day, kind = day_in(tap)
        [daily] = [daily for daily in self._dailies if daily.kind == kind]
        await show_answers(interaction, daily, day, warned)

    async def tap_answers_anyway(self, interaction: Interaction, tap: Tap) -> None:
        await self.tap_answers(interaction, tap, warned=True)

    async def _hub(self, interaction: Interaction) -> Page:
        settings = await self._settings(interaction)
        has_it = role.has_role(interaction, settings)
        return await hub.hub_page(self._dailies, interaction, settings, has_it)

    async def _ranks(self, interaction: Interaction, tap: Tap) -> Page:
        if (guild_id := interaction.guild_id) is None:
            raise Refusal("Ranks are kept by server. Use `/daily` in one that has Parlour.")
        return await hub.ranks_page(self._dailies, guild_id, interaction.user.id, *day_in(tap))

    async def _settings(self, interaction: Interaction) -> ServerSettings:
        return await load_server_settings(self.host.store.shelf, interaction.guild_id)


async def _answer(interaction: Interaction, page: Page, in_place: bool = False) -> None:
    if in_place:
        await interaction.edit_original_response(**page.fields())
    else:
        await whisper(interaction, page.content, view=page.view)
