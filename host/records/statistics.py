"""Reading the results: one person's statistics."""

from collections import Counter
from dataclasses import dataclass, field

import sqlalchemy as sql

from engines.game import Average, Category
from host.database.connections import fetch
from host.database.schema import results, standings
from host.storage.results import ALL_GAMES, DMS, RANKED
from host.storage.store import Store
from host.tables.credit import WON

TOTALS = ("user_id", "name", "games", "wins", "streak", "best_streak")


@dataclass(frozen=True)
class Standing:
    """A person's totals over the games that rank."""

    user_id: int
    name: str = ""
    games: int = 0
    wins: int = 0
    streak: int = 0  # their winning run
    best_streak: int = 0
    attempts: int = 0  # on the leaderboard of an average
    points: int = 0


@dataclass(frozen=True)
class Summary:
    """A person's part in one category of games."""

    standing: Standing
    latest_run: int = 0  # the length of their last winning run, even if it is over
    results: Counter[str] = field(default_factory=Counter)
    against: dict[str, Counter[str]] = field(default_factory=dict)  # by the AI's level
    attempts: Counter[Average] = field(default_factory=Counter)
    points: Counter[Average] = field(default_factory=Counter)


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
    runs = await _latest_runs(store, guild_id, user_id)
    found = {
        row["category"]: Summary(Standing(*(row[t] for t in TOTALS)), runs.get(row["category"], 0))
        for row in ranked
    }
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


async def _latest_runs(store: Store, guild_id: int, user_id: int) -> dict[str, int]:
    own = (results.c.guild_id == guild_id, results.c.user_id == user_id)
    query = sql.select(results.c.category.label("category"), *results.c["result", "finished_at"])
    rows = await fetch(store.engine, query.where(*own, results.c.result.in_(RANKED)))
    running, latest = Counter[str](), {}
    # Sorted here, or SQLite would walk the whole server's results in the order of time.
    for row in sorted(rows, key=lambda row: row["finished_at"]):
        for name in (ALL_GAMES, row["category"]):
            running[name] = running[name] + 1 if row["result"] == WON else 0
            if running[name]:
                latest[name] = running[name]
    return latest
