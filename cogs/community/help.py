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
from cogs.core.dailies.taps import HUB_TAP
from cogs.core.feature import Playable
from cogs.core.installs import allows_user_installs, install_url
from cogs.core.permissions import invite_url
from cogs.core.replies import whisper

GUIDE = "guide"  # the action that turns to another screen
ANYWHERE = "Play anywhere"  # a screen that every game has
FRONT = """\
### Every day
`/daily` has **Daily Codenames**, a **clue contest** and **Connections**. They are the same for \
everybody, take a few minutes, and keep your streaks and ranks.
### Any time
**Play** starts Codenames at once, with the AI as your spymaster. The other buttons explain it, \
and each of the other games."""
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
    shown: Playable, games: Collection[Playable], interaction: discord.Interaction, topic: str
) -> tuple[str, discord.ui.View]:
    screens = screens_of(shown)
    title = topic if topic in (*screens, ANYWHERE) else shown.title
    others = [game for game in games if game is not shown]
    dailies = _dailies_row(others) if shown.only_daily else []
    view = rows_of(*_own_rows(shown, interaction, title), dailies, _games_row(others))
    return f"### {title}\n{screens.get(title) or anywhere(interaction)}", view


def front_message(
    games: Collection[Playable], interaction: discord.Interaction
) -> tuple[str, discord.ui.View]:
    first = next(iter(games))
    own = _own_rows(first, interaction, first.title)
    return f"{FRONT}\n{ALSO}", rows_of(_dailies_row(games), *own, _games_row(games))


def _own_rows(shown: Playable, interaction: discord.Interaction, title: str) -> list[list[Control]]:
    """The ways to start a game, and its screens other than `title`."""
    kind = shown.game.kind
    row = [button(Tap(kind, "", 0, "play", "alone"), "Play", ButtonStyle.success)]
    if interaction.guild_id and not shown.only_daily:
        row.append(button(Tap(kind, "", 0, "play", "together"), "Play with friends"))
    if title != ANYWHERE:
        row.append(button(Tap(kind, "", 0, GUIDE, ANYWHERE), ANYWHERE))
    topics = (name for name in screens_of(shown) if name != title)
    return [row, [button(Tap(kind, "", 0, GUIDE, name), name) for name in topics]]


def _dailies_row(games: Collection[Playable]) -> list[Control]:
    guides = (_guide_button(game) for game in games if game.only_daily)
    return [button(HUB_TAP, "Today's dailies", ButtonStyle.success), *guides]


def _games_row(games: Collection[Playable]) -> list[Control]:
    return [_guide_button(game) for game in games if not game.only_daily]


def _guide_button(game: Playable) -> Control:
    return button(Tap(game.game.kind, "", 0, GUIDE), game.title)


class Help(commands.Cog):
    def __init__(self, games: Mapping[str, Playable]) -> None:
        self._games = games

    @app_commands.command(name="help", description="How to play, with a button to start")
    async def explain(self, interaction: discord.Interaction) -> None:
        text, view = front_message(self._games.values(), interaction)
        await whisper(interaction, text, view=view)

    async def turn_to(self, interaction: discord.Interaction, shown: Playable) -> None:
        tap = Tap.parse(cast(Any, interaction.data)["custom_id"])
        text, view = guide_message(shown, self._games.values(), interaction, tap.arg if tap else "")
        await interaction.response.edit_message(content=text, embed=None, view=view)
