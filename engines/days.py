"""The calendar that all the dailies share."""

import datetime

FIRST_DAY = datetime.date(2026, 1, 1)
DAY = datetime.timedelta(days=1)
MOST_POINTS = 10  # for one daily
# The furthest west and east, and one between them, as they may be two dates apart.
ZONES = [datetime.timezone(datetime.timedelta(hours=hours)) for hours in (-12, 0, 14)]


def daily_number(day: datetime.date) -> int:
    return (day - FIRST_DAY).days + 1


def todays(now: float) -> list[datetime.date]:
    """The dates that are today in some time zone, the earliest first."""
    return sorted({datetime.datetime.fromtimestamp(now, zone).date() for zone in ZONES})


def open_days(now: float) -> list[datetime.date]:
    """Those, and the one before, whose games can still be finished for a rank."""
    days = todays(now)
    return [days[0] - DAY, *days]
