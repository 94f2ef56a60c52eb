"""Saving a day's board, a daily's result, and the servers in which that counts."""

import datetime

import sqlalchemy as sql
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from engines.game import Json, Outcome
from host.database.connections import execute
from host.database.schema import listings
from host.storage.shelf import Item, Shelf
from host.tables.credit import ASSISTED, UNRANKED
from host.tables.table import Player, Table

RANKED, ARCHIVE = "ranked", "archive"  # a daily's standing is one of these, assisted or unranked

ADD_DAILY = sql.text(
    """
    INSERT INTO dailies (user_id, kind, date, game_id, name, solved, points, standing, finished_at)
    VALUES (:user_id, :kind, :date, :game_id, :name, :solved, :points, :standing, :finished_at)
    ON CONFLICT DO NOTHING
    """
)
ADD_LISTING = sql.text(
    "INSERT INTO listings (guild_id, date, game_id, removed) "
    "VALUES (:guild_id, :date, :game_id, FALSE) ON CONFLICT DO NOTHING"
)


async def stored_board(shelf: Shelf, kind: str, day: datetime.date) -> Json | None:
    item = await shelf.get(f"{kind}:dailies", str(day))
    return item.data if item else None


async def store_board(shelf: Shelf, kind: str, day: datetime.date, board: Json) -> None:
    """Unless the day has one already."""
    await shelf.add(f"{kind}:dailies", [Item(str(day), board)])


async def save_daily(
    connection: AsyncConnection, table: Table, player: Player, outcome: Outcome, result: str
) -> None:
    assert table.daily
    standing = result if result in (ASSISTED, UNRANKED) else RANKED
    row = {
        "user_id": player.id,
        "kind": table.game.kind,
        "date": table.daily.today,
        "game_id": table.id,
        "name": player.name,
        "solved": table.seats[player.seat].team in outcome.winners,
        "points": table.game.points(table.state),
        "standing": ARCHIVE if table.daily.archive else standing,
        "finished_at": table.updated_at,
    }
    await connection.execute(ADD_DAILY, row)


async def add_listing(connection: AsyncConnection, table: Table, guild_id: int | None) -> bool:
    """Have a daily count in a server. False if that changes nothing."""
    if guild_id is None or table.daily is None or table.daily.archive:
        return False
    row = {"guild_id": guild_id, "date": table.daily.today, "game_id": table.id}
    return bool((await connection.execute(ADD_LISTING, row)).rowcount)


async def remove_listing(engine: AsyncEngine, table_id: str, guild_id: int) -> bool:
    """For good: opening the daily there again does not bring it back. False if it was not there."""
    listed = (listings.c.guild_id == guild_id, listings.c.game_id == table_id, ~listings.c.removed)
    return bool(await execute(engine, listings.update().where(*listed).values(removed=True)))
