"""Reading every saved game, with no upgrade and no write, whether or not the bot is running."""

from collections.abc import AsyncIterator, Mapping
from pathlib import Path

import sqlalchemy as sql

from engines.game import AnyGame, Refusal
from host.database import schema
from host.database.address import Address
from host.database.connections import connect_once
from host.database.faults import refusing_on_failure
from host.database.schema import games
from host.storage import snapshot
from host.storage.store import BATCH
from host.tables.table import Table


async def saved_tables(
    address: Address, kinds: Mapping[str, AnyGame]
) -> AsyncIterator[Table | None]:
    """The tables of these kinds, finished or not, with None for each that cannot be read."""
    with refusing_on_failure(f"The database {address} cannot be read", address):
        if isinstance(address, Path) and not address.is_file():
            raise Refusal(f"There is no database at {address}.")
        async with connect_once(address) as connection:
            if not await connection.run_sync(schema.read_version, schema.MIGRATIONS):
                raise Refusal(f"There is no Parlour database at {address}.")
            page = sql.select(games).where(games.c.kind.in_(list(kinds))).order_by(games.c.id)
            page, last = page.limit(BATCH), ""
            while rows := (await connection.execute(page.where(games.c.id > last))).all():
                await connection.rollback()  # so that no transaction stays open beside the bot's
                for row in rows:
                    yield _table(row._mapping, kinds)
                last = rows[-1].id


def _table(row: sql.RowMapping, kinds: Mapping[str, AnyGame]) -> Table | None:
    try:
        table = snapshot.load(row, kinds)
        _ = table.to_act  # damage that loading alone does not meet
    except Exception:  # damage can take any shape
        return None
    return table
