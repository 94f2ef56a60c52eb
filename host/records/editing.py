"""Reading and changing any saved table, whether it is running, long over or damaged."""

import contextlib
from collections.abc import Callable

from sqlalchemy.ext.asyncio import AsyncEngine

from engines.game import Refusal
from host.database.connections import execute
from host.database.schema import games
from host.play.host import Host
from host.storage import snapshot
from host.storage.store import Conflict, Store
from host.tables import actions
from host.tables.table import Table

ATTEMPTS = 10  # at a table that another process is changing too


async def read(store: Store, table_id: str) -> Table | None:
    """None if it is gone or unreadable. A failure of the database itself is neither."""
    try:
        return await store.load(table_id)
    except Refusal:
        return None


async def close(host: Host, table_id: str, notice: str) -> None:
    """End a game that is about to be deleted, so that no alarm or drawing outlives it."""
    if (table := await read(host.store, table_id)) and not table.finished:
        await edit(host, table_id, lambda t: t if t.finished else actions.close(t, notice))
        await host.drawn(table)


async def edit(host: Host, table_id: str, action: Callable[[Table], Table]) -> Table | None:
    for _ in range(ATTEMPTS):
        if (table := await read(host.store, table_id)) is None:
            return None
        with contextlib.suppress(Conflict):
            if table.finished:
                return await _rewrite(host.store.engine, table, action(table))
            return await host.change(table_id, action)
    raise Conflict


async def _rewrite(engine: AsyncEngine, before: Table, after: Table) -> Table:
    """Not through the host, which would draw a game of long ago again."""
    if after != before:
        unchanged = (games.c.id == before.id) & (games.c.revision == before.revision)
        values = {"snapshot": snapshot.dump(after), "drafts": after.drafts}
        update = games.update().where(unchanged).values(revision=before.revision + 1, **values)
        if not await execute(engine, update):
            raise Conflict
    return after
