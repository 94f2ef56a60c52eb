"""The demo's first screen. It must fit a phone's: the page follows replies only from its end."""

from collections.abc import Collection

import discord

from cogs.core.controls import Tap, button, rows_of
from cogs.core.dailies.taps import HUB_TAP
from cogs.core.feature import Playable

MEMBERS = ("Ann", "Ben", "Cleo", "Dev")
WELCOME = """\
**Press a game to play it**, or type `/daily` or `/help`. {who}

This page is a simulator. Unlike Discord:
- It drops a tap made before the last one is shown. If it sticks, reload.
- It may not scroll to a reply: press **View response**, or scroll down.
- New pictures blink, countdowns do not tick, and a menu may keep its last choice.
- It draws the buttons of Pictures above the board.
- It has one chat. {other}"""
IN_A_SERVER = {
    "who": f"**Viewing as** changes player, and {MEMBERS[0]} manages the server.",
    "other": "For a DM, start it with `--dm`.",
}
IN_A_DM = {"who": "This is your DM with the bot.", "other": "For a server, leave out `--dm`."}


def welcome(games: Collection[Playable], in_dm: bool) -> tuple[str, discord.ui.View]:
    green = discord.ButtonStyle.success
    row = [button(HUB_TAP, "Today's dailies", green)]
    for game in games:
        if not game.only_daily:
            row.append(button(Tap(game.game.kind, "", 0, "play", "alone"), game.title, green))
    return WELCOME.format(**(IN_A_DM if in_dm else IN_A_SERVER)), rows_of(row)
