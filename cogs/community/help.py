"""`/help`: the dailies, then each game in a screen, with buttons to start it and for more topics.

It is all content, since some people see no embeds.
"""

import re
from collections.abc import Collection, Mapping
from typing import Any, cast

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands

from cogs.core.controls import Control, Tap, button, rows_of
from cogs.core.dailies import HUB_TAP
from cogs.core.feature import Playable
from cogs.core.installs import allows_user_installs, install_url
from cogs.core.permissions import invite_url
from cogs.core.replies import whisper

GUIDE = "guide"  # the action that turns to another screen
ANYWHERE = "Play anywhere"  # a screen that every game has
LEAD = """\
### Every day
`/daily` has **Daily Codenames**, a **clue contest** and **Connections**: the same for everybody, \
with streaks, ranks and a weekly winner."""
ALSO = """\
-# Also `/stats`, `/leaderboard` and `/privacy`. With Manage Server: `/pack add` for your own \
words, and `/settings`."""


def screens_of(game: Playable) -> dict[str, str]:
    """By title. In a guide, a line such as `## Duet` begins a further screen."""
    first, *rest = re.split(r"\n+## (.+)\n", game.guide)
    return {game.title: f"{first}\n{ALSO}", **dict(zip(rest[::2], rest[1::2], strict=True))}


def anywhere(interaction: discord.Interaction) -> str:
    app = interaction.application_id
    how = f"[Add Parlour to your account](<{install_url(app)}>)"
    if not allows_user_installs(interaction.client.application):
        how = "Once my owner ticks **User Install** in the developer portal, add me to your account"
    return (
        f"{how}, and the dailies and solo games work in any server, DM or group DM. Only you see "
        "your game there.\n\nPlaying with others, timers, leaderboards and the daily post need me "
        f"in the server. Someone with Manage Server can [invite me](<{invite_url(app)}>)."
    )


def guide_message(
    shown: Playable, games: Collection[Playable], interaction: discord.Interaction, topic: str = ""
) -> tuple[str, discord.ui.View]:
    kind, screens = shown.game.kind, screens_of(shown)
    title = topic if topic in (*screens, ANYWHERE) else shown.title
    row = [button(Tap(kind, "", 0, "play", "alone"), "Play", ButtonStyle.success)]
    if interaction.guild_id and not shown.only_daily:
        row.append(button(Tap(kind, "", 0, "play", "together"), "Play with friends"))
    if title != ANYWHERE:
        row.append(button(Tap(kind, "", 0, GUIDE, ANYWHERE), ANYWHERE))
    topics = [button(Tap(kind, "", 0, GUIDE, name), name) for name in screens if name != title]
    dailies, others = [button(HUB_TAP, "Today's dailies", ButtonStyle.success)], list[Control]()
    for game in games:
        if game is not shown:
            guide = button(Tap(game.game.kind, "", 0, GUIDE), game.title)
            (dailies if game.only_daily else others).append(guide)
    text = f"### {title}\n{screens.get(title) or anywhere(interaction)}"
    return text, rows_of(dailies, row, topics, others)


class Help(commands.Cog):
    def __init__(self, games: Mapping[str, Playable]) -> None:
        self._games = games

    @app_commands.command(name="help", description="How to play, with a button to start")
    async def explain(self, interaction: discord.Interaction) -> None:
        games = self._games.values()
        text, view = guide_message(next(iter(games)), games, interaction)
        await whisper(interaction, f"{LEAD}\n{text}", view=view)

    async def turn_to(self, interaction: discord.Interaction, shown: Playable) -> None:
        tap = Tap.parse(cast(Any, interaction.data)["custom_id"])
        text, view = guide_message(shown, self._games.values(), interaction, tap.arg if tap else "")
        await interaction.response.edit_message(content=text, embed=None, view=view)
