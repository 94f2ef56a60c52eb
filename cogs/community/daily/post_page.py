"""What a server's daily post says. Results are read from the tables, and kept nowhere else."""

import datetime

import discord
from discord import ButtonStyle

from cogs.core.controls import button, rows_of
from cogs.core.dailies import AnyDailies
from cogs.core.pages import Page
from engines.days import DAY, daily_number
from host.records.dailies import results_of_day
from host.tables.table import TableView
from render.connections import text
from render.text import clip, escape, last_lines, plural

RESULTS_SHOWN = 25
RESULTS_LIMIT = 3500
FIELD_LIMIT = 1024


async def post_page(daily: AnyDailies, guild_id: int, day: datetime.date) -> Page:
    host = daily.host
    results = await results_of_day(host.store, guild_id, daily.kind, day)
    latest = [await host.store.load(result.game_id) for result in results[:RESULTS_SHOWN]]
    lines = [_result_line(daily, table.public()) for table in latest if table.players]
    if earlier := len(results) - len(latest):
        lines.insert(0, f"…{plural(earlier, 'earlier result')}")
    solved = sum(result.solved for result in results)
    count = f"**{solved} of {len(results)}** solved it." if results else "Nobody has finished yet."
    embed = discord.Embed(
        title=f"Connections: Parlour #{daily_number(day)}",
        description=last_lines(lines, RESULTS_LIMIT),
    )
    solution = await daily.solution(day - DAY)
    answers = solution.text if solution else ""
    embed.add_field(
        name="Yesterday's answers (if you are still playing it, finish first)",
        value=f"||{clip(answers, FIELD_LIMIT - 4)}||",
    )
    embed.set_footer(text=f"{day:%A} {day.day} {day:%B %Y}")
    play = button(daily.play_tap(day), "Play", ButtonStyle.success)
    content = f"**Today's Connections:** sort sixteen words into four groups, in private. {count}"
    return Page("daily", content, embed, rows_of([play]))


def _result_line(daily: AnyDailies, table: TableView) -> str:
    view = table.view
    hints = f", 💡 {plural(view.hints_used, 'hint')}" if view.hints_used else ""
    trail = daily.result_line(table)
    name = escape(table.players[0].name)
    return f"{trail} **{name}**: {text.verdict(view.attempt)}{hints}"
