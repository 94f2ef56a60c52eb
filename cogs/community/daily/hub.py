"""The private screens of `/daily`. They are all content, since some people see no embeds."""

import datetime
from collections.abc import Sequence

from discord import ButtonStyle, Interaction

from cogs.community.daily import ranks
from cogs.community.daily.role import role_row
from cogs.core.controls import Control, Tap, button, rows_of
from cogs.core.dailies.daily import AnyDailies
from cogs.core.dailies.taps import HUB, dated_tap
from cogs.core.pages import Page
from cogs.core.replies import CONTENT_LIMIT
from engines.days import DAY, daily_number
from host.records.dailies import own_result, results_of_day
from host.settings.server import ServerSettings
from host.storage.dailies import RANKED
from host.tables.table import Table
from render.streaks import ended_line, flame
from render.text import ordinal, plural

WEEK = "week"  # a tab of the ranks, beside each daily's kind
ARCHIVE_HINT = "For a past day, add `date:` to a daily's command, such as `{}`."


def heading(day: datetime.date) -> str:
    return f"Dailies #{daily_number(day)} · {day:%A} {day.day} {day:%B}"


def ranks_tap(day: datetime.date, tab: str = "") -> Tap:
    return dated_tap(HUB, "ranks", day, tab)


async def hub_page(
    dailies: Sequence[AnyDailies], interaction: Interaction, settings: ServerSettings, has_it: bool
) -> Page:
    """Looking has today's dailies count in this server. `has_it` is about the reminder's role."""
    today, person_id = settings.date_at(dailies[0].host.now), interaction.user.id
    lines, plays, late = [f"### {heading(today)}"], [], []
    for daily in dailies:
        if table := await daily.table_of(person_id, today):
            await daily.count_here(interaction, table)
        streak = await daily.streak(person_id, today)
        lines += [
            f"{daily.emoji} **{daily.title}**{flame(streak.days)}",
            await _state(daily, table, interaction, today),
        ]
        if streak.ended:
            lines.append(f"💔 {ended_line(streak.ended)}")
        if await daily.is_unfinished(person_id, today - DAY):
            days = (await daily.streak(person_id, today - DAY)).days
            at_stake = f" to keep your streak of {plural(days, 'day')}" if days else ""
            lines.append(f"⏰ Yesterday's is unfinished: finish it today{at_stake}.")
            late.append(button(daily.play_tap(today - DAY), f"Finish yesterday's {daily.title}"))
        plays.append(_play_button(daily, table, today))
    lines += [
        f"\nNew dailies <t:{settings.start_of(today + DAY):.0f}:R>",
        f"-# {ARCHIVE_HINT.format(dailies[0].command)}",
    ]
    in_server = [button(ranks_tap(today), "Ranks"), button(ranks_tap(today, WEEK), "This week")]
    in_server += role_row(interaction.guild, settings, has_it)
    view = rows_of(plays, late, in_server if interaction.guild_id else [])
    return Page("hub", "\n".join(lines), view=view)


async def _state(
    daily: AnyDailies, table: Table | None, interaction: Interaction, day: datetime.date
) -> str:
    if table is None:
        return f"Not begun. {daily.blurb}"
    if not table.finished:
        return "⏳ In progress" + (", as archive" if table.options.archive else "")
    store = daily.host.store
    if (own := await own_result(store, daily.kind, interaction.user.id, day)) is None:
        return "Over, with no result on record"  # as after deleting one's data
    parts = [await ranks.how_it_went(daily, own)]
    if own.standing != RANKED:
        parts.append(ranks.why_no_rank(own))
    elif interaction.guild_id:
        results = await results_of_day(store, interaction.guild_id, daily.kind, day)
        places = {result.user_id: result.rank for result in results if result.rank}
        if rank := places.get(own.user_id):
            parts.append(f"**{ordinal(rank)}** of {len(places)} here")
    return " · ".join(parts)


def _play_button(daily: AnyDailies, table: Table | None, day: datetime.date) -> Control:
    if table is None:
        return daily.play_button(day)
    if table.finished:
        return button(daily.play_tap(day), f"{daily.title} result")
    return button(daily.play_tap(day), f"Resume {daily.title}", ButtonStyle.primary)


async def ranks_page(
    dailies: Sequence[AnyDailies], guild_id: int, reader_id: int, day: datetime.date, tab: str
) -> Page:
    """Without a `tab`, the first places of every daily."""
    if tab == WEEK:
        text = await ranks.week_ranks(dailies[0].host.store, guild_id, day, reader_id)
    else:
        top, shown = f"### {heading(day)}\n", [d for d in dailies if d.kind == tab] or dailies
        text = top + await ranks.day_ranks(
            shown, guild_id, day, CONTENT_LIMIT - len(top), reader_id
        )
    tabs = [button(ranks_tap(day, d.kind), d.title, disabled=d.kind == tab) for d in dailies]
    week = button(ranks_tap(day, WEEK), "This week", disabled=tab == WEEK)
    back = button(Tap(HUB, "", 0, "back"), "My dailies", ButtonStyle.primary)
    return Page("ranks", text, view=rows_of([*tabs, week], [back]))
