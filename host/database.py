"""Opening the database."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from engines.game import Refusal
from host import schema

BUSY_SECONDS = 10  # how long to wait for another program, such as a backup, to let go


async def open_database(
    file: Path, migrations: Sequence[schema.Migration] = schema.MIGRATIONS
) -> AsyncEngine:
    # SQLite has one writer, so one connection loses nothing and never finds the file busy.
    engine = create_async_engine(
        sql.URL.create("sqlite+aiosqlite", database=str(file)),
        pool_size=1,
        max_overflow=0,
        pool_reset_on_return=None,  # every use ends its own transaction
        connect_args={"timeout": BUSY_SECONDS},
    )
    sql.event.listen(engine.sync_engine, "connect", _configure)
    try:
        await _prepare(engine, file, migrations)
    except BaseException:
        await engine.dispose()
        raise
    return engine


async def _prepare(engine: AsyncEngine, file: Path, migrations: Sequence[schema.Migration]) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        async with engine.connect() as connection:
            await connection.run_sync(schema.read_version, migrations)  # before any write
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            # The driver begins no transaction for CREATE or ALTER, and half a migration is ruin.
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
            await connection.run_sync(schema.migrate, migrations)
            await connection.commit()
    except (OSError, sqlite3.Error, sql.exc.DBAPIError) as error:
        cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
        raise Refusal(
            f"The database {file} cannot be opened ({cause}), so repair that or point "
            "PARLOUR_HOME at another folder."
        ) from error


def _configure(connection: Any, _: Any) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA synchronous=FULL")
    cursor.execute("PRAGMA foreign_keys=ON")
    cursor.close()
