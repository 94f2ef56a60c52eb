"""Copying rows between databases of one format, whatever tables that format has."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sql
from sqlalchemy.ext.asyncio import AsyncConnection

from engines.game import Refusal

BATCH = 200  # rows in memory at a time


async def table_names(connection: AsyncConnection) -> list[str]:
    return await connection.run_sync(lambda sync: sql.inspect(sync).get_table_names())


async def count_rows(connection: AsyncConnection, name: str) -> int:
    return await connection.scalar(sql.select(sql.func.count()).select_from(sql.table(name))) or 0


async def copy_rows(source: AsyncConnection, target: AsyncConnection, names: Sequence[str]) -> None:
    """Replace the rows of these tables, within the callers' transactions."""
    originals = {table.name: table for table in await source.run_sync(_reflect, names)}
    tables = await target.run_sync(_reflect, names)
    for table in reversed(tables):
        await target.execute(table.delete())
    for table in tables:
        async with source.stream(_select(originals[table.name])) as result:
            async for rows in result.partitions(BATCH):
                await target.execute(table.insert(), [_values(table, row) for row in rows])
        if await count_rows(target, table.name) != await count_rows(source, table.name):
            raise Refusal(f"The table {table.name} did not arrive whole, so nothing was copied.")
        await _continue_numbering(target, table)


def _reflect(connection: sql.Connection, names: Sequence[str]) -> list[sql.Table]:
    """As they are stored, since the backup before a migration is of an older format."""
    metadata = sql.MetaData()
    metadata.reflect(connection, only=names)
    for table in metadata.tables.values():
        for column in _json_columns(table):
            column.type = sql.JSON(none_as_null=True)
    return metadata.sorted_tables  # parents first


def _json_columns(table: sql.Table) -> list[sql.Column[Any]]:
    return [column for column in table.c if isinstance(column.type, sql.JSON)]


def _select(table: sql.Table) -> sql.Executable:
    """JSON's null and SQL's NULL both read as None, so ask which it is."""
    present = (c.is_not(None).label(f"has {c.name}") for c in _json_columns(table))
    return sql.select(table, *present)


def _values(table: sql.Table, row: sql.Row[Any]) -> dict[str, Any]:
    found, values = row._asdict(), {}
    for name in table.c.keys():  # noqa: SIM118
        value = found[name]
        if value is None and found.get(f"has {name}"):
            value = sql.JSON.NULL
        values[name] = value
    return values


async def _continue_numbering(connection: AsyncConnection, table: sql.Table) -> None:
    """PostgreSQL's sequences take no notice of ids that are given."""
    column = table.autoincrement_column
    if connection.dialect.name == "postgresql" and column is not None:
        sequence = sql.func.pg_get_serial_sequence(table.name, column.name)
        await connection.execute(sql.select(sql.func.setval(sequence, sql.func.max(column))))
