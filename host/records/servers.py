"""Which servers have removed the bot, and deleting a server's data."""

from collections.abc import Collection

import sqlalchemy as sql

from host.database.schema import games, results, servers, shelf, standings
from host.play.host import Host
from host.records import erasure
from host.storage.store import Store
from host.tables.table import DAY, SHARED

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


async def note_present(store: Store, guild_ids: Collection[int]) -> None:
    if guild_ids:
        async with store.engine.begin() as connection:
            await connection.execute(PRESENT, [{"guild_id": guild_id} for guild_id in guild_ids])


async def note_removed(store: Store, guild_ids: Collection[int], now: float) -> None:
    if guild_ids:
        async with store.engine.begin() as connection:
            await connection.execute(REMOVED, [{"guild_id": one, "now": now} for one in guild_ids])


async def known(store: Store) -> dict[int, float | None]:
    """This process's servers, each with the time at which it removed the bot, if it has."""
    query = sql.select(servers).where(store.shards.own(servers.c.guild_id))
    async with store.engine.connect() as connection:
        return {row.guild_id: row.removed_at for row in await connection.execute(query)}


async def compare(store: Store, present: set[int], now: float) -> None:
    """Catch up with whatever happened while the bot was not listening."""
    stayed = {guild_id for guild_id, removed in (await known(store)).items() if removed is None}
    await note_present(store, present - stayed)
    await note_removed(store, stayed - present, now)


async def erase_overdue(host: Host) -> float | None:
    """Delete the servers whose days of grace are over. Returns when the next one's will be."""
    store, waiting = host.store, []
    for guild_id, removed_at in (await known(store)).items():
        if removed_at is None:
            continue
        if removed_at + GRACE_SECONDS > host.now:
            waiting.append(removed_at + GRACE_SECONDS)
            continue
        still_gone = (servers.c.guild_id == guild_id) & (servers.c.removed_at == removed_at)
        async with store.engine.connect() as connection:  # deleting the others took time
            if not await connection.scalar(sql.select(sql.exists().where(still_gone))):
                continue
        await erase_server(host, guild_id)
        async with store.engine.begin() as connection:
            await connection.execute(servers.delete().where(still_gone))
    return min(waiting, default=None)


async def erase_server(host: Host, guild_id: int) -> None:
    """Its games, results and shelves. Cut short, it can safely be run again."""
    engine, here = host.store.engine, games.c.guild_id == guild_id
    # A private table that was opened here is its player's own, and part of their streak.
    private = games.update().where(here, ~games.c.slot.startswith(SHARED))
    async with engine.begin() as connection:
        await connection.execute(
            private.values(guild_id=None, channel_id=0, revision=games.c.revision + 1)
        )
        unfinished = list(
            await connection.scalars(sql.select(games.c.id).where(here, ~games.c.finished))
        )
    for table_id in unfinished:
        await erasure.close(host, table_id, "This server's data was deleted.")
    some = games.c.id.in_(sql.select(games.c.id).where(here).limit(BATCH).correlate(None))
    deleted = BATCH
    while deleted:
        async with engine.begin() as connection:
            deleted = (await connection.execute(games.delete().where(some))).rowcount
    async with engine.begin() as connection:
        for rows in (results, standings):
            await connection.execute(rows.delete().where(rows.c.guild_id == guild_id))
        await connection.execute(shelf.delete().where(shelf.c.scope.endswith(f":{guild_id}")))
    await erasure.flush_log(host.store)
