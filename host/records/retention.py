"""Deleting old games, so that the database does not grow for ever."""

import sqlalchemy as sql

from host.database.connections import execute, fetch_column
from host.database.schema import games
from host.storage.store import Store
from host.tables.table import DAY, SHARED

KEPT_DAYS = 90
BATCH = 200  # games deleted in one transaction, so that moves get in between


async def delete_old_games(store: Store, now: float) -> None:
    """Those of this process's shards. Results and standings do not depend on them.

    A channel's newest of each kind stays, for what it remembers of the boards dealt there, and so
    does every private table, for its owner's streak.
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
        followed,
    )
    # By ranges of ids: no index finds old games, and one scan of them all would hold up play.
    page, last = sql.select(games.c.id).order_by(games.c.id).limit(BATCH), ""
    while ids := await fetch_column(store.engine, page.where(games.c.id > last)):
        await execute(store.engine, games.delete().where(games.c.id.in_(ids), is_old))
        last = ids[-1]
