"""`/stats` and `/leaderboard`."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from cogs.community import stats_text
from cogs.core.controls import choices
from cogs.core.feature import Feature
from cogs.core.installs import is_away
from cogs.core.permissions import check_not_away
from cogs.core.replies import in_messages, may_refuse
from engines.game import Average, Category, Refusal
from host.records import statistics
from host.records.statistics import STREAK, WINS
from host.storage.results import ALL_GAMES
from render.text import escape, listing


class StatsCog(Feature):
    kind = "stats"

    async def cog_load(self) -> None:
        """By now every game is installed, with the averages that it ranks by."""
        orders = {
            WINS: "wins: the most games won",
            STREAK: "streak: the most wins in a row",
            **{name: stats_text.choice(average) for name, average in self._averages().items()},
        }
        app_commands.choices(by=choices(**orders))(self.leaderboard)

    @app_commands.command(description="Games, wins and streaks here: yours or someone else's")
    @app_commands.describe(game="Only this game", player="Whose; yours if left out")
    @may_refuse
    async def stats(
        self, interaction: Interaction, game: str | None = None, player: discord.User | None = None
    ) -> None:
        category, person = self._category_named(game), player or interaction.user
        if interaction.guild_id is None and person.id != interaction.user.id:
            check_not_away(interaction, "Showing someone else's games")
            raise Refusal("In a DM I can show only your own games. Ask in a server that you share.")
        await interaction.response.defer()
        found = await statistics.summaries(self.host.store, interaction.guild_id, person.id)
        if category:
            found = {name: found[name] for name in found if f"{name}-".startswith(f"{category}-")}
        elif len(found) == 2:  # one game, and a sum that would repeat it
            del found[ALL_GAMES]
        where = "in this server" if interaction.guild_id else "in this DM"
        where = "in DMs and servers without me" if is_away(interaction) else where
        lines = [f"### {escape(person.display_name)} {where}"]
        for name, summary in sorted(found.items()):
            lines.append(f"**{stats_text.title_of(name)}**\n{stats_text.summary(summary)}\n")
        if not found:
            lines.append(f"No finished games yet. {stats_text.invitation(category)}")
        for message in in_messages(lines):
            await interaction.followup.send(message)

    @app_commands.command(description="This server's top ten, and your own place")
    @app_commands.describe(game="Only this game", by="What to rank by; wins if left out")
    @may_refuse
    async def leaderboard(
        self, interaction: Interaction, game: str | None = None, by: str = WINS
    ) -> None:
        category = self._category_named(game)
        check_not_away(interaction, "A leaderboard")
        if interaction.guild_id is None:
            raise Refusal("Leaderboards belong to servers. `/stats` shows your games in this DM.")
        order = self._averages().get(by, by)
        offered = self._categories()[category].average if category else order
        if isinstance(order, Average) and order != offered:
            title = stats_text.title_of(category)
            raise Refusal(f"{title} has no {order.role}: rank by wins or streak.")
        await interaction.response.defer()
        board = await statistics.leaderboard(
            self.host.store, interaction.guild_id, category, order, interaction.user.id
        )
        await interaction.followup.send(
            f"### {stats_text.title_of(category)}: {stats_text.heading(order)}\n"
            f"{stats_text.leaderboard(board, category, order, interaction.user.id)}\n"
            f"-# {stats_text.footer(board, order)}"
        )

    @stats.autocomplete("game")
    @leaderboard.autocomplete("game")
    async def games(self, interaction: Interaction, typing: str) -> list[Choice[str]]:
        titles = {name: stats_text.title_of(name) for name in sorted(self._categories())}
        wanted = typing.strip().casefold()
        return choices(**{category: t for category, t in titles.items() if wanted in t.casefold()})

    def _categories(self) -> dict[str, Category]:
        return statistics.categories(self.host.store)

    def _averages(self) -> dict[str, Average]:
        return {c.average.points: c.average for c in self._categories().values() if c.average}

    def _category_named(self, game: str | None) -> str:
        category = "-".join((game or ALL_GAMES).casefold().split())
        if category and category not in self._categories():
            games = listing(map(stats_text.title_of, sorted(self._categories())))
            raise Refusal(f"I know no such game. There are {games}.")
        return category
