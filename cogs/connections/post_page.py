"""What a server's daily post says. Results are read from the tables, and kept nowhere else."""

import datetime

import discord
from discord import ButtonStyle

from cogs.connections import daily
from cogs.connections.playing import PuzzleTableView
from cogs.core.controls import Tap, button, rows_of
from cogs.core.pages import Page
from engines.connections.puzzle import Result
from engines.connections.schedule import daily_number
from host.play.host import Host
from render.connections import text
from render.text import clip, escape, last_lines, plural

GUESTS = "daily-guests:"  # the ids of dailies that were begun elsewhere and played here too
RESULTS_SHOWN = 25
RESULTS_LIMIT = 3500
FIELD_LIMIT = 1024


def play_tap(day: datetime.date) -> Tap:
    return Tap(daily.KIND, "", 0, "daily", day.isoformat())


async def post_page(host: Host, guild_id: int, day: datetime.date) -> Page:
    results = await host.store.private_results(
        daily.KIND, str(day), guild_id, f"{GUESTS}{guild_id}"
    )
    latest = [await host.store.load(table_id) for table_id in list(results)[-RESULTS_SHOWN:]]
    lines = [_result_line(table.public()) for table in latest if table.players]
    if earlier := len(results) - len(latest):
        lines.insert(0, f"…{plural(earlier, 'earlier result')}")
    solved = sum(result == "won" for result in results.values())
    count = f"**{solved} of {len(results)}** solved it." if results else "Nobody has finished yet."
    embed = discord.Embed(
        title=f"Connections: Parlour #{daily_number(day)}",
        description=last_lines(lines, RESULTS_LIMIT),
    )
    yesterday = await daily.puzzle_for(host, day - daily.DAY)
    answers = "\n".join(
        f"{text.badge(group.level)} **{escape(group.name)}**: {text.tiles(group.words)}"
        for group in yesterday.groups
    )
    embed.add_field(
        name="Yesterday's answers (if you are still playing it, finish first)",
        value=f"||{clip(answers, FIELD_LIMIT - 4)}||",
    )
    embed.set_footer(text=f"{day:%A} {day.day} {day:%B %Y}")
    play = button(play_tap(day), "Play", ButtonStyle.success)
    content = f"**Today's Connections:** sort sixteen words into four groups, in private. {count}"
    return Page("daily", content, embed, rows_of([play]))


def _result_line(table: PuzzleTableView) -> str:
    view = table.view
    hints = f", 💡 {plural(view.hints_used, 'hint')}" if view.hints_used else ""
    square = {word: text.SQUARES[group.level] for group in view.groups for word in group.words}
    trail = "".join(
        square[guess.words[0]] if guess.result is Result.CORRECT else "❌"
        for guess in view.attempt.guesses
    )
    name = escape(table.players[0].name)
    return f"{trail} **{name}**: {text.verdict(view.attempt)}{hints}"
