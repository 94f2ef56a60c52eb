"""Controls that are about a date, and those that lead to `/daily`."""

import datetime

from cogs.core.controls import Tap

HUB = "daily"  # the kind of the feature that shows them all
HUB_TAP = Tap(HUB, "", 0, "hub")


def dated_tap(kind: str, action: str, day: datetime.date, detail: object = "") -> Tap:
    """It names no table, so the publisher leaves its message alone."""
    return Tap(kind, "", 0, action, f"{day}:{detail}")


def day_in(tap: Tap) -> tuple[datetime.date, str]:
    """The date and the detail."""
    date, _, detail = tap.arg.partition(":")
    return datetime.date.fromisoformat(date), detail
