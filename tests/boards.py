"""Real boards of the dailies, chosen once in a run, since each takes seconds.

The bot gets the first day's on odd days and the second's on even ones.
"""

from functools import cache

from engines.codenames.contest.dealing import daily_contest
from engines.codenames.daily.choosing import choose_board
from engines.days import DAY, FIRST_DAY

chosen_board = cache(choose_board)
_contests = {}


def _stand_in(day):
    return FIRST_DAY + (day - FIRST_DAY).days % 2 * DAY


def _contest(ai, day):
    if (day := _stand_in(day)) not in _contests:
        _contests[day] = daily_contest(ai, day)
    return _contests[day]


def share(patch):
    patch.setattr(
        "cogs.codenames.daily.days.choose_board", lambda day: chosen_board(_stand_in(day))
    )
    patch.setattr("cogs.codenames.contest.daily.daily_contest", _contest)
