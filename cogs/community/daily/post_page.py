"""What a server's daily post says. Results are read from their records, and kept nowhere else."""

import datetime
from collections.abc import Sequence

import discord

from cogs.community.daily import ranks
from cogs.community.daily.answers import answers_button
from cogs.community.daily.hub import heading, ranks_tap
from cogs.community.daily.role import role_in, role_row
from cogs.core.controls import button, rows_of
from cogs.core.dailies.daily import AnyDailies
from cogs.core.pages import FIELD_LIMIT, Page
from cogs.core.replies import CONTENT_LIMIT
from engines.days import DAY, FIRST_DAY
from host.records.daily_posts import last_posted_before
from host.settings.server import ServerSettings
from host.storage.store import Store
from render.text import clip

NO_WINNER = "🏆 Nobody scored last week, so it has no winner."


async def post_page(
    dailies: Sequence[AnyDailies],
    guild: discord.Guild,
    settings: ServerSettings,
    day: datetime.date,
) -> Page:
    """Today is in the content, since some people see no embeds."""
    role, yesterday = role_in(guild, settings), day - DAY
    winner = await _weekly_winner(dailies[0].host.store, guild.id, day)
    top = "".join(
        f"{line}\n" for line in (f"### {heading(day)}", role and role.mention, winner) if line
    )
    content = top + await ranks.day_ranks(dailies, guild.id, day, CONTENT_LIMIT - len(top))
    embed, answers = discord.Embed(), []
    for daily in dailies if day > FIRST_DAY else ():
        if recap := await daily.recap(guild.id, yesterday):
            name = f"{daily.emoji} Yesterday's {daily.title.lower()}"
            embed.add_field(name=name, value=clip(recap, FIELD_LIMIT), inline=False)
        if await daily.solution(yesterday):
            answers.append(answers_button(daily, yesterday))
    plays = [daily.play_button(day) for daily in dailies]
    view = rows_of(plays, [button(ranks_tap(day), "Ranks"), *role_row(guild, settings), *answers])
    return Page("daily", content, embed if embed.fields else None, view)


async def _weekly_winner(store: Store, guild_id: int, day: datetime.date) -> str | None:
    """For the week's first post. A server's very first is not told that nobody won."""
    before = await last_posted_before(store.shelf, guild_id, day)
    if before and before >= ranks.monday_of(day):
        return None
    return await ranks.last_weeks_winner(store, guild_id, day) or (NO_WINNER if before else None)
