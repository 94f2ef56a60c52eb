"""Calendar weeks and months, in a server's time zone."""

import calendar
import datetime
from dataclasses import dataclass

from engines.days import DAY

ALL, WEEK, MONTH = "all", "week", "month"


@dataclass(frozen=True)
class Span:
    """Whole days, however long a clock change makes one of them."""

    period: str
    first_day: datetime.date
    last_day: datetime.date
    zone: datetime.tzinfo

    @property
    def starts_at(self) -> float:
        return self._start_of(self.first_day)

    @property
    def ends_at(self) -> float:
        return self._start_of(self.last_day + DAY)

    def _start_of(self, day: datetime.date) -> float:
        return datetime.datetime.combine(day, datetime.time(), self.zone).timestamp()


def span_of(period: str, day: datetime.date, zone: datetime.tzinfo) -> Span | None:
    """The week, from Monday, or the month that a day is in. None for all time."""
    if period == WEEK:
        monday = day - day.weekday() * DAY
        return Span(period, monday, monday + 6 * DAY, zone)
    if period == MONTH:
        _, days = calendar.monthrange(day.year, day.month)
        return Span(period, day.replace(day=1), day.replace(day=days), zone)
    return None
