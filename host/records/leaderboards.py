"""A server's leaderboards, for all time or a period. People who have left it are on none."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, TypeAlias

import sqlalchemy as sql

from engines.game import Average
from host.database.connections import fetch
from host.database.schema import dailies, listings, results, standings
from host.records.periods import Span
from host.records.statistics import TOTALS, Standing, categories
from host.storage import results as saved
from host.storage.dailies import RANKED
from host.storage.results import ALL_GAMES
from host.storage.store import Store
from host.tables.credit import WON

TOP = 10
WINS, STREAK = "wins", "streak"  # what every game can be ranked by
EVERY_DAY = (datetime.date.min, datetime.date.max)

Query: TypeAlias = sql.Select[*tuple[Any, ...]]


@dataclass(frozen=True)
class Leaderboard:
    top: list[tuple[int, Standing]]  # each with its rank, which ties share
    own: tuple[int, Standing] | None  # the asker's, if they rank below those
    entrants: int


@dataclass(frozen=True)
class Placed:
    user_id: int
    rank: int
    standing: Standing
    entrants: int


@dataclass(frozen=True)
class DailyTotal:
    user_id: int
    name: str
    points: int
    days: int  # on which they have a ranked result
    rank: int  # ties share one


async def daily_board(
    store: Store,
    guild_id: int,
    first_day: datetime.date,
    last_day: datetime.date,
    kind: str | None = None,
) -> list[DailyTotal]:
    """Everybody with a ranked daily that counts in a server, of one kind or all: the best first."""
    points = sql.func.sum(dailies.c.points).label("points")
    days = sql.func.count(dailies.c.date.distinct()).label("days")
    latest_name = sql.func.substr(sql.func.max(dailies.c.date + dailies.c.name), len("2026-01-01 "))
    rank = sql.func.rank().over(order_by=points.desc()).label("rank")
    query = (
        sql.select(dailies.c.user_id, latest_name.label("name"), points, days, rank)
        .join(listings, listings.c.game_id == dailies.c.game_id)
        .where(listings.c.guild_id == guild_id, ~listings.c.removed, dailies.c.standing == RANKED)
        .where(listings.c.date.between(str(first_day), str(last_day)))
        .group_by(dailies.c.user_id)
        .order_by(points.desc(), days, dailies.c.user_id)
    )
    if kind:
        query = query.where(dailies.c.kind == kind)

    async def read(leavers: Collection[int]) -> list[DailyTotal]:
        rows = await fetch(store.engine, query.where(dailies.c.user_id.not_in(leavers)))
        return [DailyTotal(**row) for row in rows]

    return await store.members.without_leavers(guild_id, read)


async def has_dailies(store: Store, guild_id: int, since: datetime.date) -> bool:
    listed = sql.select(listings).where(listings.c.guild_id == guild_id)
    return bool(await fetch(store.engine, listed.where(listings.c.date >= str(since)).limit(1)))


async def leaderboard(
    store: Store,
    guild_id: int,
    category: str,
    by: str | Average,
    asker_id: int,
    span: Span | None = None,
) -> Leaderboard:
    """`by` is `WINS`, `STREAK` or one of the games' averages."""
    averaged = [name for name, each in categories(store).items() if each.average == by]
    if span:
        entrants = _totals_within(span, guild_id, category, averaged, by == STREAK).subquery()
    else:
        entrants = _totals(guild_id, category, averaged).subquery()
    score: sql.ColumnElement[float]
    if isinstance(by, Average):
        qualifies = entrants.c.attempts >= by.fewest_attempts
        score = sql.cast(entrants.c.points, sql.Double).op("/")(entrants.c.attempts)
    else:
        qualifies = entrants.c.wins > 0
        score = entrants.c.best_streak if by == STREAK else entrants.c.wins
    among_equals = (entrants.c.games, entrants.c.user_id)
    everybody = sql.select(
        entrants,
        sql.func.row_number().over(order_by=(score.desc(), *among_equals)).label("place"),
        sql.func.rank().over(order_by=score.desc()).label("rank"),
        sql.func.count().over().label("entrants"),
    ).where(qualifies)

    async def read(leavers: Collection[int]) -> list[Placed]:
        ranked = everybody.where(entrants.c.user_id.not_in(leavers)).subquery()
        shown = sql.select(ranked).where((ranked.c.place <= TOP) | (ranked.c.user_id == asker_id))
        async with store.engine.connect() as connection:
            rows = await connection.execute(shown.order_by(ranked.c.place))
        return [Placed(own[0], rank, Standing(*own), count) for *own, _, rank, count in rows]

    placed = await store.members.without_leavers(guild_id, read)
    entries = [(one.rank, one.standing) for one in placed]
    own = next(iter(entries[TOP:]), None)
    return Leaderboard(entries[:TOP], own, placed[0].entrants if placed else 0)


def _totals(guild_id: int, category: str, averaged: Collection[str]) -> Query:
    """The fields of each person's `Standing`. Its average is that of the `averaged` categories."""
    here = standings.c.guild_id == guild_id
    totals = sql.select(*standings.c[TOTALS]).where(here, standings.c.category == category)
    if not averaged:
        return totals
    sums = (sql.func.sum(standings.c[name]).label(name) for name in ("attempts", "points"))
    summed = standings.c.category.in_(averaged if category == ALL_GAMES else [category])
    each = sql.select(standings.c.user_id, *sums).where(here, summed)
    average = each.group_by(standings.c.user_id).subquery()
    theirs = average.c.user_id == standings.c.user_id
    return totals.add_columns(*average.c["attempts", "points"]).where(theirs)


def _totals_within(
    span: Span, guild_id: int, category: str, averaged: Collection[str], with_runs: bool
) -> Query:
    """The same from a period's results. A winning run is counted from the period's start."""
    within = (results.c.finished_at >= span.starts_at, results.c.finished_at < span.ends_at)
    won = sql.case((results.c.result == WON, 1), else_=0)
    figures = (
        sql.case((results.c.category.in_(averaged), results.c[name]), else_=0).label(name)
        for name in ("attempts", "points")
    )
    # Wins with the same number of losses before them are one run.
    in_order = (results.c.finished_at, results.c.game_id)
    losses = sql.func.sum(1 - won).over(partition_by=results.c.user_id, order_by=in_order)
    run = (losses if with_runs else sql.null()).label("run")
    counted = sql.select(results.c.user_id, won.label("won"), *figures, run).where(
        results.c.guild_id == guild_id, *within, results.c.result.in_(saved.RANKED)
    )
    if category != ALL_GAMES:
        counted = counted.where(results.c.category == category)
    games = counted.subquery()
    sums = (_sum(games.c[name]).label(name) for name in ("won", "attempts", "points"))
    by_run = sql.select(games.c.user_id, sql.func.count().label("games"), *sums)
    runs = by_run.group_by(games.c.user_id, games.c.run).subquery()
    named = (standings.c.guild_id == guild_id) & (standings.c.category == category)
    return (
        sql.select(
            runs.c.user_id,
            standings.c.name,
            _sum(runs.c.games).label("games"),
            _sum(runs.c.won).label("wins"),
            standings.c.streak,
            (sql.func.max(runs.c.won) if with_runs else sql.literal(0)).label("best_streak"),
            *(_sum(runs.c[name]).label(name) for name in ("attempts", "points")),
        )
        .join(standings, named & (standings.c.user_id == runs.c.user_id))
        .group_by(runs.c.user_id, standings.c.name, standings.c.streak)
    )


def _sum(column: sql.ColumnElement[int]) -> sql.ColumnElement[int]:
    """PostgreSQL's sum of sums would be a decimal."""
    return sql.cast(sql.func.sum(column), sql.Integer)
