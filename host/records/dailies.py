"""Reading the dailies: a server's day, and a person's game, result and streak."""

import datetime
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

import sqlalchemy as sql

from engines.days import DAY
from host.database.connections import fetch, fetch_column
from host.database.schema import dailies, listings, players
from host.storage.dailies import RANKED
from host.storage.store import Store
from host.tables.credit import ASSISTED
from host.tables.table import Table


@dataclass(frozen=True)
class DayResult:
    game_id: str
    user_id: int
    name: str
    solved: bool
    points: int
    standing: str
    rank: int | None = None  # in a server, if it ranks; ties share one


@dataclass(frozen=True)
class Streak:
    """Days in a row on which a daily was solved."""

    days: int = 0
    best: int = 0
    ended: int = 0  # the length of the one before, on the first day that they play after it
    latest: int = field(default=0, compare=False)  # the length of the last one, even if it is over


COLUMNS = dailies.c["game_id", "user_id", "name", "solved", "points", "standing"]


async def results_of_day(
    store: Store, guild_id: int, kind: str, day: datetime.date
) -> list[DayResult]:
    """Those that count in a server: the best first, last those that do not rank. No leavers."""
    listed = (listings.c.guild_id == guild_id, listings.c.date == str(day), ~listings.c.removed)
    query = (
        sql.select(*COLUMNS)
        .join(listings, listings.c.game_id == dailies.c.game_id)
        .where(*listed, dailies.c.kind == kind)
        .order_by(dailies.c.standing != RANKED, dailies.c.points.desc(), dailies.c.finished_at)
    )

    async def read(leavers: Collection[int]) -> list[DayResult]:
        results, ranks = [], dict[int, int]()
        rows = await fetch(store.engine, query.where(dailies.c.user_id.not_in(leavers)))
        for place, row in enumerate(rows, 1):
            rank = ranks.setdefault(row["points"], place) if row["standing"] == RANKED else None
            results.append(DayResult(**row, rank=rank))
        return results

    return await store.members.without_leavers(guild_id, read)


async def servers_played_in(store: Store, user_id: int, since: datetime.date) -> list[int]:
    """Those where a person has opened any daily of that date or a later one."""
    theirs = sql.select(listings.c.guild_id).join(players, players.c.game_id == listings.c.game_id)
    query = theirs.where(players.c.user_id == user_id, listings.c.date >= str(since))
    return await fetch_column(store.engine, query.distinct())


def slot_of(user_id: int, day: datetime.date) -> str:
    return f"daily:{user_id}:{day}"


async def own_table(store: Store, kind: str, user_id: int, day: datetime.date) -> Table | None:
    return await store.latest(kind, slot_of(user_id, day))


async def is_unfinished(store: Store, kind: str, user_id: int, day: datetime.date) -> bool:
    """Whether they began it on its day, and have yet to end it."""
    table = await own_table(store, kind, user_id, day)
    return bool(table and not table.finished and not table.options.archive)


async def own_result(store: Store, kind: str, user_id: int, day: datetime.date) -> DayResult | None:
    own = (dailies.c.user_id == user_id, dailies.c.kind == kind, dailies.c.date == str(day))
    rows = await fetch(store.engine, sql.select(*COLUMNS).where(*own))
    return DayResult(**rows[0]) if rows else None


async def streak_on(store: Store, kind: str, user_id: int, day: datetime.date) -> Streak:
    """A hint keeps a streak. The archive and a daily whose answers were known are left out."""
    counted = dailies.c.standing.in_((RANKED, ASSISTED))
    own = (dailies.c.user_id == user_id, dailies.c.kind == kind, dailies.c.date <= str(day))
    query = sql.select(dailies.c.date, dailies.c.solved).where(*own, counted)
    rows = await fetch(store.engine, query)
    return streak_of({datetime.date.fromisoformat(r["date"]): r["solved"] for r in rows}, day)


async def streak_to_tell(store: Store, kind: str, user_id: int, day: datetime.date) -> Streak:
    """One is not said to have ended while finishing yesterday's game could still mend it."""
    streak = await streak_on(store, kind, user_id, day)
    may_be_mended = streak.ended and await is_unfinished(store, kind, user_id, day - DAY)
    return replace(streak, ended=0) if may_be_mended else streak


def streak_of(solved: Mapping[datetime.date, bool], day: datetime.date) -> Streak:
    """From the days played up to `day`. Until that one is finished, yesterday's streak stands."""
    runs: dict[datetime.date, int] = {}
    for played in sorted(solved):
        runs[played] = runs.get(played - DAY, 0) + 1 if solved[played] else 0
    days = runs.get(day, runs.get(day - DAY, 0))
    last = max((played for played in runs if played < day), default=None)
    before = runs[last] if last else 0
    goes_on = last == day - DAY and days
    latest = next(filter(None, reversed(runs.values())), 0)
    return Streak(days, max(runs.values(), default=0), 0 if goes_on else before, latest)
