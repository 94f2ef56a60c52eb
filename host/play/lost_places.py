"""When a channel or a server is lost, no turn should run out there and count against somebody."""

import contextlib
from dataclasses import replace

import sqlalchemy as sql

from engines.game import Refusal
from host.database.connections import fetch_column
from host.database.faults import Fault
from host.database.schema import games
from host.play.host import Host
from host.tables import actions
from host.tables.table import Pause, Place, Table


async def close_channel(host: Host, channel_id: int) -> None:
    for kind in host.store.kinds:
        with contextlib.suppress(Refusal, Fault):  # the next drawing would find out
            if table := await host.store.unfinished(kind, Place.shared(channel_id, None).slot):
                await host.change(table.id, actions.close_unshown)


async def pause_server(host: Host, guild_id: int) -> None:
    """Its games stay open, as the bot may be invited back."""

    def pause(table: Table) -> Table:
        if table.turn_ends_at is None:
            return table
        return replace(table, pause=Pause(host.now, automatic=True))

    here = (games.c.guild_id == guild_id, ~games.c.finished)
    with contextlib.suppress(Fault):
        for table_id in await fetch_column(host.store.engine, sql.select(games.c.id).where(*here)):
            with contextlib.suppress(Refusal):
                await host.change(table_id, pause)
