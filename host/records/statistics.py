"""Reading the results: one person's statistics, and a server's leaderboards."""

from collections import Counter
from dataclasses import dataclass, field

import sqlalchemy as sql

from engines.game import Average, Category
from host.database.schema import results, standings
from host.storage.results import ALL_GAMES, DMS
from host.storage.store import Store

TOP = 10
WINS, STREAK = "wins", "streak"  # what every game can be ranked by
TOTALS = ("user_id", "name", "games", "wins", "streak", "best_streak")


@dataclass(frozen=True)
class Standing:
    """A person's totals over the games that rank."""

    user_id: int
    name: str = ""
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    attempts: int = 0  # on the leaderboard of an average
    points: int = 0


@dataclass(frozen=True)
class Summary:
    """A person's part in one category of games."""

    standing: Standing
    results: Counter[str] = field(default_factory=Counter)
    against: dict[str, Counter[str]] = field(default_factory=dict)  # by the AI's level
    attempts: Counter[Average] = field(default_factory=Counter)
    points: Counter[Average] = field(default_factory=Counter)


@dataclass(frozen=True)
class Leaderboard:
    top: list[tuple[int, Standing]]  # each with its rank, which ties share
    own: tuple[int, Standing] | None  # the asker's, if they rank below those
    entrants: int


def categories(store: Store) -> dict[str, Category]:
    """Those that the games declare, by name."""
    return {each.name: each for game in store.kinds.values() for each in game.categories()}


async def summaries(store: Store, guild_id: int | None, user_id: int) -> dict[str, Summary]:
    """By category, `ALL_GAMES` among them. Empty for someone who has finished no game here."""
    guild_id = guild_id or DMS
    totals = sql.select(standings).where(
        standings.c.guild_id == guild_id, standings.c.user_id == user_id
    )
    groups = results.c["category", "level", "result"]
    counts = sql.select(*groups, sql.func.count().label("games")).group_by(*groups)
    counts = counts.where(results.c.guild_id == guild_id, results.c.user_id == user_id)
    async with store.engine.connect() as connection:
        ranked = (await connection.execute(totals)).mappings().all()
        counted = (await connection.execute(counts)).all()
    found = {row["category"]: Summary(Standing(*(row[t] for t in TOTALS))) for row in ranked}
    for category, level, result, games, *_ in counted:
        for name in (ALL_GAMES, category):
            found.setdefault(name, Summary(Standing(user_id))).results[result] += games
        if level:
            found[category].against.setdefault(level, Counter())[result] += games
    averages = {name: category.average for name, category in categories(store).items()}
    for row in ranked:
        if row["attempts"] and (average := averages.get(row["category"])):
            for name in (ALL_GAMES, row["category"]):
                found[name].attempts[average] += row["attempts"]
                found[name].points[average] += row["points"]
    return found


async def leaderboard(
    store: Store, guild_id: int, category: str, by: str | Average, asker_id: int
) -> Leaderboard:
    """`by` is `WINS`, `STREAK` or one of the games' averages."""
    here = standings.c.guild_id == guild_id
    entrants = sql.select(*standings.c[TOTALS]).where(here, standings.c.category == category)
    score: sql.ColumnElement[float]
    if isinstance(by, Average):
        sharing = [name for name, each in categories(store).items() if each.average == by]
        summed = sharing if category == ALL_GAMES else [category]
        sums = (sql.func.sum(standings.c[name]).label(name) for name in ("attempts", "points"))
        totals = sql.select(standings.c.user_id, *sums).where(
            here, standings.c.category.in_(summed)
        )
        each = totals.group_by(standings.c.user_id).subquery()
        entrants = entrants.add_columns(each.c.attempts, each.c.points).where(
            each.c.user_id == standings.c.user_id, each.c.attempts >= by.fewest_attempts
        )
        score = sql.cast(each.c.points, sql.Double).op("/")(each.c.attempts)
    else:
        entrants = entrants.where(standings.c.wins > 0)
        score = standings.c.best_streak if by == STREAK else standings.c.wins
    among_equals = (standings.c.games, standings.c.user_id)
    ranked = entrants.add_columns(
        sql.func.row_number().over(order_by=(score.desc(), *among_equals)).label("place"),
        sql.func.rank().over(order_by=score.desc()).label("rank"),
        sql.func.count().over().label("entrants"),
    ).subquery()
    shown = sql.select(ranked).where((ranked.c.place <= TOP) | (ranked.c.user_id == asker_id))
    async with store.engine.connect() as connection:
        rows = (await connection.execute(shown.order_by(ranked.c.place))).all()
    entries = [(rank, Standing(*figures)) for *figures, _, rank, _ in rows]
    own = next(iter(entries[TOP:]), None)
    return Leaderboard(entries[:TOP], own, rows[0].entrants if rows else 0)
