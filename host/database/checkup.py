"""Looking at a database without changing it, whether or not the bot is using it."""

import asyncio
import contextlib
import sqlite3
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sql

from engines.game import Refusal
from host.database import schema
from host.database.address import Address, Postgres
from host.database.claims import LOCKED, is_served
from host.database.connections import connect_once
from host.database.faults import Trouble, refusing_on_failure
from host.database.opening import check_files, check_server
from host.database.postgres import is_pooled

LARGEST_CHECKED = 200 * 2**20  # bytes; reading a larger file through would take many seconds
MAY_CREATE = sql.text("SELECT has_schema_privilege(current_schema(), 'CREATE')")
MAY_WRITE = sql.text("SELECT has_table_privilege('games', 'UPDATE')")


@dataclass(frozen=True)
class Condition:
    version: int = 0  # 0 until it is made
    served: bool = False
    pooled: bool = False

    @property
    def is_current(self) -> bool:
        return self.version == len(schema.MIGRATIONS)


async def examine(address: Address) -> Condition:
    """Refuses one that the bot could not use, and says what to do."""
    with refusing_on_failure(f"The database {address} cannot be opened", address):
        if isinstance(address, Postgres):
            return await _examine_server(address)
        return await asyncio.to_thread(_examine_file, address)


async def _examine_server(server: Postgres) -> Condition:
    async with connect_once(server) as connection:
        await check_server(connection)
        version = await connection.run_sync(schema.read_version, schema.MIGRATIONS)
        served = bool((await connection.scalars(LOCKED)).all())
        condition = Condition(version, served, is_pooled(connection))
        if not await connection.scalar(MAY_WRITE if condition.is_current else MAY_CREATE):
            raise Refusal(
                f"Parlour may not write its tables in {server}, so make DATABASE_URL's user the "
                "database's owner, and create any schema that the URL names."
            )
        return condition


def _examine_file(file: Path) -> Condition:
    check_files(file)
    if not file.exists():
        return Condition()
    # Even to read a database that is closed, SQLite would make a WAL, and leave it behind.
    is_open = Path(f"{file.resolve()}-wal").exists()
    uri = f"{file.as_uri()}?{'mode=ro' if is_open else 'immutable=1'}"
    with contextlib.closing(sqlite3.connect(uri, uri=True)) as opened:
        if file.stat().st_size <= LARGEST_CHECKED:
            verdict = opened.execute("PRAGMA quick_check(1)").fetchone()[0]
            if verdict != "ok":
                raise Refusal(f"The database {file} is damaged, so {Trouble.DAMAGED.advice}.")
        with sql.create_engine("sqlite://", creator=lambda: opened).connect() as connection:
            return Condition(schema.read_version(connection, schema.MIGRATIONS), is_served(file))
