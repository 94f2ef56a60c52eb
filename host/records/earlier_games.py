"""Noting who met which answers in the games from before the database kept track of that."""

import sqlalchemy as sql

from host.database.connections import fetch_column
from host.database.schema import games, traces
from host.records.editing import read
from host.storage.results import UNKNOWN
from host.storage.shelf import Item
from host.storage.spoilers import note_met
from host.storage.store import Store

DONE = "earlier-games"  # a scope, with a key for each kind of game


async def note_earlier_games(store: Store, kind: str) -> None:
    """Once for a database. It takes the game's own code, so no migration can do it."""
    if await store.shelf.get(DONE, kind):
        return
    of_kind = sql.select(games.c.id).where(games.c.kind == kind)
    for table_id in await fetch_column(store.engine, of_kind):
        table = await read(store, table_id)
        if table and table.game.recurs(table.options):
            there = (traces.c.game_id == table_id, ~traces.c.held, traces.c.user_id != UNKNOWN)
            people = await fetch_column(store.engine, sql.select(traces.c.user_id).where(*there))
            async with store.engine.begin() as connection:
                await note_met(connection, people, table)
    await store.shelf.add(DONE, [Item(kind, {})])
