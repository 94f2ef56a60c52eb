"""The dailies' leaderboards: points summed over some days."""

import datetime
from dataclasses import dataclass

import sqlalchemy as sql

from host.database.connections import fetch
from host.database.schema import dailies, listings
from host.storage.dailies import RANKED
from host.storage.store import Store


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
    return [DailyTotal(**row) for row in await fetch(store.engine, query)]
