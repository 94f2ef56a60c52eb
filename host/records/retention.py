"""Deleting what is no longer kept: old games, and the data of servers that have removed the bot."""

from collections.abc import Collection
from dataclasses import replace

import sqlalchemy as sql

from host.database.connections import execute, fetch, fetch_column, flush_log
from host.database.schema import games, listings, results, servers, shelf, standings
from host.play.host import Host
from host.records.editing import close, edit
from host.storage.store import Store
from host.tables.table import DAY, PERSONAL, SHARED, Table

KEPT_DAYS = 90
GRACE_DAYS = 30
GRACE_SECONDS = GRACE_DAYS * DAY
BATCH = 200  # games deleted in one transaction, so that other servers' moves get in between

PRESENT = sql.text(
    "INSERT INTO servers (guild_id) VALUES (:guild_id) "
    "ON CONFLICT (guild_id) DO UPDATE SET removed_at = NULL"
)
REMOVED = sql.text(
    "INSERT INTO servers (guild_id, removed_at) VALUES (:guild_id, :now) "
    "ON CONFLICT (guild_id) DO UPDATE SET removed_at = excluded.removed_at"
)


async def delete_old_games(store: Store, now: float) -> None:
    """Those of this process's shards. Results and standings do not depend on them.

    A channel's newest of each kind stays, for what it remembers of the boards dealt there, and so
    does every private table, which its owner can open again. A personal table does not.
    """
    later = games.alias("later")
    followed = sql.exists().where(
        later.c.kind == games.c.kind, later.c.slot == games.c.slot, later.c.number > games.c.number
    )
    is_old = sql.and_(
        games.c.finished,
        ~games.c.pending,
        games.c.updated_at < now - KEPT_DAYS * DAY,
        games.c.slot.startswith(SHARED),
        store.shards.own(games.c.guild_id),
        followed | games.c.slot.contains(PERSONAL),
    )
    # By ranges of ids: no index finds old games, and one scan of them all would hold up play.
    page, last = sql.select(games.c.id).order_by(games.c.id).limit(BATCH), ""
    while ids := await fetch_column(store.engine, page.where(games.c.id > last)):
        await execute(store.engine, games.delete().where(games.c.id.in_(ids), is_old))
        last = ids[-1]


async def note_present(store: Store, guild_ids: Collection[int]) -> None:
    if guild_ids:
        async with store.engine.begin() as connection:
            await connection.execute(PRESENT, [{"guild_id": guild_id} for guild_id in guild_ids])


async def note_removed(store: Store, guild_ids: Collection[int], now: float) -> None:
    if guild_ids:
        async with store.engine.begin() as connection:
            await connection.execute(REMOVED, [{"guild_id": one, "now": now} for one in guild_ids])


async def known_servers(store: Store) -> dict[int, float | None]:
    """This process's servers, each with the time at which it removed the bot, if it has."""
    query = sql.select(servers).where(store.shards.own(servers.c.guild_id))
    return {row["guild_id"]: row["removed_at"] for row in await fetch(store.engine, query)}


async def compare_servers(store: Store, present: set[int], now: float) -> None:
    """Catch up with whatever happened while the bot was not listening."""
    stayed = {
        guild_id for guild_id, removed in (await known_servers(store)).items() if removed is None
    }
    await note_present(store, present - stayed)
    await note_removed(store, stayed - present, now)


async def erase_overdue(host: Host) -> float | None:
    """Delete the servers whose days of grace are over. Returns when the next one's will be."""
    store, waiting = host.store, []
    for guild_id, removed_at in (await known_servers(store)).items():
        if removed_at is None:
            continue
        if removed_at + GRACE_SECONDS > host.now:
            waiting.append(removed_at + GRACE_SECONDS)
            continue
        still_gone = (servers.c.guild_id == guild_id) & (servers.c.removed_at == removed_at)
        if await fetch(store.engine, sql.select(servers).where(still_gone)):  # others took time
            await erase_server(host, guild_id)
            await execute(store.engine, servers.delete().where(still_gone))
    return min(waiting, default=None)


async def erase_server(host: Host, guild_id: int) -> None:
    """Its games, results and shelves. Cut short, it can safely be run again."""
    engine, here = host.store.engine, games.c.guild_id == guild_id
    listed = games.c.id.in_(sql.select(listings.c.game_id).where(listings.c.guild_id == guild_id))
    played_here = sql.select(games.c.id).where(here | listed, ~games.c.slot.startswith(SHARED))
    for table_id in await fetch_column(engine, played_here.where(games.c.finished)):
        await _unlink(host, table_id, guild_id)
    # A private table that was opened here is its player's own, and part of their streak.
    private = games.update().where(here, ~games.c.slot.startswith(SHARED))
    moved = private.values(guild_id=None, channel_id=0, revision=games.c.revision + 1)
    await execute(engine, moved)
    ids = sql.select(games.c.id).where(here)
    for table_id in await fetch_column(engine, ids.where(~games.c.finished)):
        await close(host, table_id, "This server's data was deleted.")
    some = games.delete().where(games.c.id.in_(ids.limit(BATCH).correlate(None)))
    while await execute(engine, some):
        pass
    counted = (results, standings, listings)
    scores = (rows.delete().where(rows.c.guild_id == guild_id) for rows in counted)
    await execute(engine, *scores, shelf.delete().where(shelf.c.scope.endswith(f":{guild_id}")))
    await flush_log(engine)


async def _unlink(host: Host, table_id: str, guild_id: int) -> None:
    """Take a server out of a daily that was finished there."""

    def unlinked(table: Table) -> Table:
        if table.daily and table.daily.finished_in and table.daily.finished_in[1] == guild_id:
            return replace(table, options=replace(table.options, finished_in=None))
        return table

    await edit(host, table_id, unlinked)
