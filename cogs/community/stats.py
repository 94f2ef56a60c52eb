"""`/stats` and `/leaderboard`."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from cogs.community import stats_text
from cogs.community.help import COLOUR
from cogs.core.controls import choices
from cogs.core.replies import may_refuse
from cogs.core.topic_cog import TopicCog
from engines.game import Refusal
from host.records import statistics
from host.storage.results import ALL_GAMES, DUET
from render.text import escape, listing

WITH_SPYMASTERS = ("codenames", "pictures")  # these also have a Duet


class StatsCog(TopicCog):
    kind = "stats"

    @app_commands.command(description="Games, wins and streaks here: yours or someone else's")
    @app_commands.describe(game="Only this game", player="Whose; yours if left out")
    @may_refuse
    async def stats(
        self, interaction: Interaction, game: str | None = None, player: discord.User | None = None
    ) -> None:
        line, person = self._line_named(game), player or interaction.user
        if interaction.guild_id is None and person.id != interaction.user.id:
            raise Refusal("In a DM I can show only your own games. Ask in a server that you share.")
        await interaction.response.defer()
        found = await statistics.summaries(self.host.store.engine, interaction.guild_id, person.id)
        if line:
            found = {name: found[name] for name in (line, f"{line}-{DUET}") if name in found}
        elif len(found) == 2:  # one game, and a sum that would repeat it
            del found[ALL_GAMES]
        where = "in this server" if interaction.guild_id else "in this DM"
        embed = discord.Embed(title=f"{escape(person.display_name)} {where}", colour=COLOUR)
        for name, summary in sorted(found.items()):
            embed.add_field(
                name=stats_text.title_of(name), value=stats_text.summary(summary), inline=False
            )
        if not found:
            embed.description = f"No finished games yet. {stats_text.invitation(line)}"
        await interaction.followup.send(embed=embed)

    @app_commands.command(description="This server's top ten, and your own place")
    @app_commands.describe(game="Only this game", by="What to rank by; wins if left out")
    @app_commands.choices(
        by=choices(
            wins="wins: the most games won",
            streak="streak: the most wins in a row",
            cards="cards: a spymaster's cards a clue",
        )
    )
    @may_refuse
    async def leaderboard(
        self, interaction: Interaction, game: str | None = None, by: str = "wins"
    ) -> None:
        line = self._line_named(game)
        if interaction.guild_id is None:
            raise Refusal("Leaderboards belong to servers. `/stats` shows your games in this DM.")
        if by == "cards" and line and not line.startswith(WITH_SPYMASTERS):
            raise Refusal(f"{stats_text.title_of(line)} has no spymaster: rank by wins or streak.")
        await interaction.response.defer()
        board = await statistics.leaderboard(
            self.host.store.engine, interaction.guild_id, line, by, interaction.user.id
        )
        embed = discord.Embed(
            title=f"{stats_text.title_of(line)}: {stats_text.HEADINGS[by]}",
            description=stats_text.leaderboard(board, line, by, interaction.user.id),
            colour=COLOUR,
        )
        await interaction.followup.send(embed=embed.set_footer(text=stats_text.footer(board, by)))

    @stats.autocomplete("game")
    @leaderboard.autocomplete("game")
    async def games(self, interaction: Interaction, typing: str) -> list[Choice[str]]:
        titles = {line: stats_text.title_of(line) for line in self._lines()}
        wanted = typing.strip().casefold()
        return choices(**{line: t for line, t in titles.items() if wanted in t.casefold()})

    def _lines(self) -> list[str]:
        kinds = self.host.store.kinds
        return sorted([*kinds, *(f"{kind}-{DUET}" for kind in kinds if kind in WITH_SPYMASTERS)])

    def _line_named(self, game: str | None) -> str:
        line = "-".join((game or ALL_GAMES).casefold().split())
        if line and line not in self._lines():
            games = listing(map(stats_text.title_of, self._lines()))
            raise Refusal(f"I know no such game. There are {games}.")
        return line
