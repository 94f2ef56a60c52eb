"""The calendar that all the dailies share."""

import datetime

FIRST_DAY = datetime.date(2026, 1, 1)
DAY = datetime.timedelta(days=1)
MOST_POINTS = 10  # for one daily


def daily_number(day: datetime.date) -> int:
    return (day - FIRST_DAY).days + 1
