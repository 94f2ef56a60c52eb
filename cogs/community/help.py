"""`/help`: each game in one screen, with a button that starts it."""

from collections.abc import Collection, Mapping

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands

from cogs.core.controls import Tap, button, rows_of
from cogs.core.feature import Playable
from cogs.core.replies import whisper

GUIDE = "guide"  # the action that turns to another game's screen
COLOUR = 0x5865F2
ALSO = """\
`/stats` and `/leaderboard`: wins and streaks. `/privacy`: your data.
With Manage Server, `/pack add` loads your own words in any language, and `/settings` sets \
defaults, game channels and a daily Connections post."""


def guide_message(
    shown: Playable, games: Collection[Playable], in_dm: bool
) -> tuple[discord.Embed, discord.ui.View]:
    kind = shown.game.kind
    row = [button(Tap(kind, "", 0, "play", "alone"), "Play", ButtonStyle.success)]
    if not in_dm:
        row.append(button(Tap(kind, "", 0, "play", "together"), "Play with friends"))
    embed = discord.Embed(title=shown.title, description=shown.guide, colour=COLOUR)
    embed.add_field(name="Also", value=ALSO)
    others = [button(Tap(g.game.kind, "", 0, GUIDE), g.title) for g in games if g is not shown]
    return embed, rows_of(row, others)


class Help(commands.Cog):
    def __init__(self, games: Mapping[str, Playable]) -> None:
        self._games = games

    @app_commands.command(name="help", description="How to play, with a button to start")
    async def explain(self, interaction: discord.Interaction) -> None:
        games = self._games.values()
        embed, view = guide_message(next(iter(games)), games, interaction.guild_id is None)
        await whisper(interaction, embed=embed, view=view)

    async def turn_to(self, interaction: discord.Interaction, shown: Playable) -> None:
        embed, view = guide_message(shown, self._games.values(), interaction.guild_id is None)
        await interaction.response.edit_message(embed=embed, view=view)
