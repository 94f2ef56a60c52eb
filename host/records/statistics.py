"""Reading the results: one person's statistics, and a server's leaderboards."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import sqlalchemy as sql
from sqlalchemy.ext.asyncio import AsyncEngine

from host.database.schema import results, standings
from host.storage.results import ALL_GAMES, DMS

TOP = 10
FEWEST_CLUES = 10  # to rank by cards a clue, which one lucky clue would otherwise top

TOTALS = ("user_id", "name", "games", "wins", "streak", "best_streak", "clues", "cards")
# Each order: its score, and who qualifies.
ORDERS: Mapping[str, tuple[sql.ColumnElement[int | float], sql.ColumnElement[bool]]] = {
    "wins": (standings.c.wins, standings.c.wins > 0),
    "streak": (standings.c.best_streak, standings.c.wins > 0),
    "cards": (
        sql.cast(standings.c.cards, sql.Double).op("/")(standings.c.clues),
        standings.c.clues >= FEWEST_CLUES,
    ),
}


@dataclass(frozen=True)
class Standing:
    """A person's totals over the games that rank."""

    user_id: int
    name: str = ""
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    clues: int = 0
    cards: int = 0


@dataclass(frozen=True)
class Summary:
    """A person's part in one line of games."""

    standing: Standing
    results: Counter[str]
    against: dict[str, Counter[str]]  # the results, by the AI's level


@dataclass(frozen=True)
class Leaderboard:
    top: list[tuple[int, Standing]]  # each with its rank, which ties share
    own: tuple[int, Standing] | None  # the asker's, if they rank below those
    entrants: int


async def summaries(engine: AsyncEngine, guild_id: int | None, user_id: int) -> dict[str, Summary]:
    """By line, `ALL_GAMES` among them. Empty for someone who has finished no game here."""
    guild_id = guild_id or DMS
    totals = sql.select(standings.c.line, *standings.c[TOTALS]).where(
        standings.c.guild_id == guild_id, standings.c.user_id == user_id
    )
    groups = results.c["line", "level", "result"]
    counts = sql.select(*groups, sql.func.count().label("games")).group_by(*groups)
    counts = counts.where(results.c.guild_id == guild_id, results.c.user_id == user_id)
    async with engine.connect() as connection:
        standing = {row.line: Standing(*row[1:]) for row in await connection.execute(totals)}
        counted = (await connection.execute(counts)).all()
    found: dict[str, Summary] = {}
    for row in counted:
        line, level, result, count = row.line, row.level, row.result, row.games
        for name in (ALL_GAMES, line):
            empty = Summary(standing.get(name, Standing(user_id)), Counter(), {})
            found.setdefault(name, empty).results[result] += count
        if level:
            found[line].against.setdefault(level, Counter())[result] += count
    return found


async def leaderboard(
    engine: AsyncEngine, guild_id: int, line: str, by: str, asker_id: int
) -> Leaderboard:
    score, qualifies = ORDERS[by]
    among_equals = (standings.c.games, standings.c.user_id)
    ranked = (
        sql.select(
            sql.func.row_number().over(order_by=(score.desc(), *among_equals)).label("place"),
            sql.func.rank().over(order_by=score.desc()).label("rank"),
            sql.func.count().over().label("entrants"),
            *standings.c[TOTALS],
        )
        .where(standings.c.guild_id == guild_id, standings.c.line == line, qualifies)
        .subquery()
    )
    shown = sql.select(ranked).where((ranked.c.place <= TOP) | (ranked.c.user_id == asker_id))
    async with engine.connect() as connection:
        rows = (await connection.execute(shown.order_by(ranked.c.place))).all()
    entries = [(rank, Standing(*totals)) for _, rank, _, *totals in rows]
    return Leaderboard(
        entries[:TOP], next(iter(entries[TOP:]), None), rows[0].entrants if rows else 0
    )
