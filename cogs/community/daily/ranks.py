"""A server's ranks in words: a day's, for the post and in private, and a week's."""

import contextlib
import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from cogs.core.dailies.daily import AnyDailies
from engines.days import DAY, MOST_POINTS
from engines.game import Refusal
from host.records.dailies import DayResult, results_of_day
from host.records.leaderboards import DailyTotal, daily_board
from host.storage.dailies import ARCHIVE
from host.storage.store import Store
from host.tables.credit import ASSISTED
from render.text import clip, escape, listing, ordinal, plural, shorten

Entry = TypeVar("Entry", DayResult, DailyTotal)

LONGEST_NAME = 18  # so that a result seldom takes two lines of a phone
BRIEF = 5  # places of each daily, where all of them are shown together
IN_FULL = 20
WEEK_PLACES = 10
WINNERS_NAMED = 3
WHY_NO_RANK = {ASSISTED: "unranked: hint", ARCHIVE: "unranked: archive"}


@dataclass(frozen=True)
class Section:
    """One daily's results on a day."""

    daily: AnyDailies
    results: Sequence[DayResult]
    lines: dict[int, str]  # by person, for those who may be shown

    def text(self, places: int, reader_id: int | None) -> str:
        heading = f"{self.daily.emoji} **{self.daily.title}**"
        if not self.results:
            return f"{heading}\n-# {self.daily.blurb}"
        shown = _shown(self.results, places, reader_id)
        lines = [heading, *(self.lines[result.user_id] for result in shown)]
        if more := len(self.results) - len(shown):
            lines.append(f"-# and {more} more")
        return "\n".join(lines)


async def day_ranks(
    dailies: Sequence[AnyDailies],
    guild_id: int,
    day: datetime.date,
    limit: int,
    reader_id: int | None = None,
) -> str:
    """As many places as fit in `limit` characters, and the reader's own."""
    most, sections = BRIEF if len(dailies) > 1 else IN_FULL, []
    for daily in dailies:
        results = await results_of_day(daily.host.store, guild_id, daily.kind, day)
        lines = {r.user_id: await _line(daily, r) for r in _shown(results, most, reader_id)}
        sections.append(Section(daily, results, lines))
    for places in range(most, 0, -1):
        text = "\n".join(section.text(places, reader_id) for section in sections)
        if len(text) <= limit:
            break
    return clip(text, limit)


def _shown(entries: Sequence[Entry], places: int, reader_id: int | None) -> list[Entry]:
    """One more takes no more room than a line that says so."""
    if len(entries) == places + 1:
        return list(entries)
    return [e for place, e in enumerate(entries) if place < places or e.user_id == reader_id]


async def _line(daily: AnyDailies, result: DayResult) -> str:
    how = await how_it_went(daily, result)
    if result.rank is None:
        return f"-# {_name(result.name)} · {how} · {why_no_rank(result)}"
    return f"**{ordinal(result.rank)}** {_name(result.name)} · {how}"


async def how_it_went(daily: AnyDailies, result: DayResult) -> str:
    """The points, after the game's own words for its result if those say more."""
    points = said = plural(result.points, "point")
    with contextlib.suppress(Refusal):  # one damaged game must not take everybody's ranks down
        said = daily.result_line((await daily.host.store.load(result.game_id)).public())
    return points if said == points else f"{said} · {plural(result.points, 'pt')}"


def why_no_rank(result: DayResult) -> str:
    return WHY_NO_RANK.get(result.standing, "unranked: saw the answers")


def monday_of(day: datetime.date) -> datetime.date:
    return day - day.weekday() * DAY


async def week_ranks(store: Store, guild_id: int, day: datetime.date, reader_id: int) -> str:
    monday = monday_of(day)
    board = await daily_board(store, guild_id, monday, monday + 6 * DAY)
    lines = [
        f"**{ordinal(one.rank)}** {_name(one.name)} · {plural(one.points, 'point')} in "
        f"{plural(one.days, 'day')}"
        for one in _shown(board, WEEK_PLACES, reader_id)
    ]
    return "\n".join(
        [
            f"### The week from Monday {monday.day} {monday:%B}",
            *(lines or ["Nobody here has a ranked result yet."]),
            f"-# Each daily gives up to {MOST_POINTS} points. `/leaderboard` has more.",
            *filter(None, [await last_weeks_winner(store, guild_id, day)]),
        ]
    )


async def last_weeks_winner(store: Store, guild_id: int, day: datetime.date) -> str | None:
    """None if nobody scored."""
    monday = monday_of(day)
    board = await daily_board(store, guild_id, monday - 7 * DAY, monday - DAY)
    if not (winners := [one for one in board if one.rank == 1 and one.points]):
        return None
    names = [f"**{_name(one.name)}**" for one in winners[:WINNERS_NAMED]]
    if others := len(winners) - len(names):
        names.append(plural(others, "other"))
    points = plural(winners[0].points, "pt")
    if len(winners) == 1:
        return f"🏆 Last week's winner: {names[0]} · {points}"
    return f"🏆 Last week's winners: {listing(names)} · {points} each"


def _name(name: str) -> str:
    return escape(shorten(name, LONGEST_NAME))
