"""Which day it is for a daily, and the day that a person asks for."""

import datetime
import re

from discord import Interaction
from discord.app_commands import Choice

from cogs.core.replies import place_of, quoting_input
from engines.days import DAY, FIRST_DAY, daily_number
from engines.files.dates import read_date, readings
from engines.game import Refusal
from host.play.host import Host
from host.settings.server import load_server_settings
from host.tables.table import TableBase

DATE_OPTION = "A past day to play from the archive, such as 2026-03-14, yesterday or #73"
DAYS_AGO = {"today": 0, "yesterday": 1, "tomorrow": -1}
DAYS_SUGGESTED = 25


def today_in_utc(host: Host) -> datetime.date:
    return datetime.datetime.fromtimestamp(host.now, datetime.UTC).date()


async def today_here(host: Host, interaction: Interaction) -> datetime.date:
    settings = await load_server_settings(host.store.shelf, place_of(interaction).guild_id)
    return settings.date_at(host.now)


def date_of(table: TableBase) -> datetime.date:
    return datetime.date.fromisoformat(table.options.today)


def read_day(typed: str, today: datetime.date) -> datetime.date:
    """A date, a daily's number, or a word like yesterday or Monday. It may be in the future."""
    typed = typed.partition(" · ")[0].strip()  # a suggestion that was edited comes as its label
    last_week = {f"{day:%A}".lower(): day for day in (today - ago * DAY for ago in range(7))}
    if typed.lower() in DAYS_AGO:
        day = today - DAYS_AGO[typed.lower()] * DAY
    elif typed.lower() in last_week:
        day = last_week[typed.lower()]
    elif number := re.fullmatch(r"#?(\d{1,4})", typed):
        day = FIRST_DAY + (int(number[1]) - 1) * DAY
    else:
        with quoting_input():
            day = _spelled(typed, today)
    if day < FIRST_DAY:
        raise Refusal(f"The dailies begin with #1, on {FIRST_DAY}.")
    return day


def _spelled(typed: str, today: datetime.date) -> datetime.date:
    """Without a year, it is the latest such date that has had a daily."""
    if not readings(typed) and readings(this_year := f"{typed} {today.year}"):
        day = read_date(this_year, None)
        before = next(iter(readings(f"{typed} {today.year - 1}").values()), None)
        day = before if day and before and day > today and before >= FIRST_DAY else day
    else:
        day = read_date(typed, None)
    if day is None:  # such as "none", which in a file is an empty cell
        raise Refusal("That is not a date: write it as YYYY-MM-DD.")
    return day


async def suggest_days(host: Host, interaction: Interaction, typing: str) -> list[Choice[str]]:
    """The latest days whose date, weekday, month or number has what was typed."""
    today = await today_here(host, interaction)
    days = (today - ago * DAY for ago in range(daily_number(today)))
    labels = {
        str(day): f"{day} · {day:%A} {day.day} {day:%B} · #{daily_number(day)}" for day in days
    }
    for word, ago in DAYS_AGO.items():
        if (day := str(today - ago * DAY)) in labels:
            labels[day] += f" · {word}"
    fitting = [day for day, label in labels.items() if typing.strip().lower() in label.lower()]
    return [Choice(name=labels[day], value=day) for day in fitting[:DAYS_SUGGESTED]]
