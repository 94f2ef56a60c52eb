"""Yesterday's answers, in private: a public spoiler would be a way to cheat."""

import datetime

from discord import ButtonStyle, Interaction

from cogs.core.controls import Control, button, from_private_menu, rows_of
from cogs.core.dailies.daily import AnyDailies
from cogs.core.dailies.dates import today_here
from cogs.core.dailies.taps import HUB, dated_tap
from cogs.core.replies import whisper
from engines.days import daily_number, open_days, todays
from engines.game import Refusal
from host.storage.spoilers import note_seen, who_has_seen

UNFINISHED = "You have not finished {title}, and still can."
OPEN_ELSEWHERE = "You have not played {title}, and it is still today's in time zones further west."
COST = "If you look at its answers, it will not count for your rank or your streak."


def answers_button(daily: AnyDailies, day: datetime.date) -> Control:
    return button(
        dated_tap(HUB, "answers", day, daily.kind), f"Yesterday's {daily.title} answers", emoji="👀"
    )


async def show_answers(
    interaction: Interaction, daily: AnyDailies, day: datetime.date, warned: bool
) -> None:
    title, person_id = f"{daily.title} #{daily_number(day)}", interaction.user.id
    if day >= await today_here(daily.host, interaction):  # the server's time zone has changed
        raise Refusal(f"{title} is not over here yet.")
    solution, state = await daily.solution(day), await daily.opening_state(day)
    if not (solution and (key := daily.host.store.kinds[daily.kind].answers(state))):
        raise Refusal(f"{title} has no answers to show.")
    async with daily.host.store.engine.connect() as connection:
        has_seen = await who_has_seen(connection, [person_id], key)
    if not (warned or has_seen) and (stake := await _at_stake(daily, person_id, day)):
        row = [
            button(
                dated_tap(HUB, "answers_anyway", day, daily.kind),
                "Show them anyway",
                ButtonStyle.danger,
            )
        ]
        if stake == UNFINISHED:
            row.insert(0, button(daily.play_tap(day), "Finish it", ButtonStyle.success))
        await whisper(interaction, f"{stake.format(title=title)} {COST}", view=rows_of(row))
        return
    async with daily.host.store.engine.begin() as connection:
        await note_seen(connection, [person_id], key)
    text = f"**{title}: the answers**\n{solution}"
    if from_private_menu(interaction):
        await interaction.edit_original_response(content=text, view=None)
    else:
        await whisper(interaction, text)


async def _at_stake(daily: AnyDailies, person_id: int, day: datetime.date) -> str | None:
    """Why they could still play that date for a rank or a streak, if they could."""
    now = daily.host.now
    if (table := await daily.table_of(person_id, day)) is None:
        return OPEN_ELSEWHERE if day in todays(now) else None
    is_open = not (table.finished or table.options.archive) and day in open_days(now)
    return UNFINISHED if is_open else None
