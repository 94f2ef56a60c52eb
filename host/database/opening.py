"""Opening the database, and bringing it up to date."""

import asyncio
import logging
import os
from collections.abc import Sequence
from pathlib import Path

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from engines.game import Refusal
from host.database import schema
from host.database.address import Address
from host.database.backups import back_up, files_of
from host.database.connections import BUSY_SECONDS, begin_exclusive, connect_once, create_engine
from host.database.faults import Fault, Trouble, refusing_on_failure

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.1


async def open_database(
    address: Address,
    migrations: Sequence[schema.Migration] = schema.MIGRATIONS,
    backups: Path | None = None,
) -> AsyncEngine:
    await prepare_database(address, migrations, backups)
    return create_engine(address)


async def prepare_database(
    address: Address,
    migrations: Sequence[schema.Migration] = schema.MIGRATIONS,
    backups: Path | None = None,
) -> None:
    """Create or upgrade it. One of an older format is first backed up into the folder `backups`."""
    with refusing_on_failure(f"The database {address} cannot be opened", address):
        if isinstance(address, Path):
            address.parent.mkdir(parents=True, exist_ok=True)
            check_files(address)
        async with connect_once(address) as connection:
            if isinstance(address, Path):
                await connection.run_sync(schema.read_version, migrations)  # before any write
                await _use_wal(connection)
            else:
                await check_server(connection)
            # Of processes that start together, the others wait here and then find nothing to do.
            await begin_exclusive(connection, "migrate")
            version = await connection.run_sync(schema.read_version, migrations)
            if backups and 0 < version < len(migrations):
                file = backups / f"format-{version}.db"
                await back_up(address, file, migrations)
                log.info("Upgrading the database, after backing it up to %s", file)
            await connection.run_sync(schema.migrate, migrations)
            await connection.commit()


async def _use_wal(connection: AsyncConnection) -> None:
    """When two processes switch a new file at once, SQLite fails one without waiting."""
    loop = asyncio.get_running_loop()
    give_up_at = loop.time() + BUSY_SECONDS
    while True:
        try:
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            return
        except Fault as fault:
            if fault.trouble is not Trouble.BUSY or loop.time() > give_up_at:
                raise
        await asyncio.sleep(RETRY_SECONDS)


def check_files(database: Path) -> None:
    """SQLite opens a read-only database without a word, and would fail only at the first move."""
    for path in (database.parent, *files_of(database)):
        # Twice, as another process that is starting may create the file between the two questions.
        if all(not os.access(path, os.W_OK) and path.exists() for _ in range(2)):
            raise Refusal(
                f"The database cannot be written: {path} is read-only, so give it to the user who "
                "runs Parlour."
            )


async def check_server(connection: AsyncConnection) -> None:
    if (await connection.exec_driver_sql("SHOW transaction_read_only")).scalar() == "on":
        raise Refusal(
            "The database is read-only, as a replica is, so point DATABASE_URL at one that takes "
            "writes."
        )
    encoding = (await connection.exec_driver_sql("SHOW server_encoding")).scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise Refusal(
            f"The database's encoding, {encoding}, cannot hold every player's name, so make one "
            "with `createdb --encoding=UTF8 --template=template0`."
        )
