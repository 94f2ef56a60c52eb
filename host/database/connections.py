"""Connections to either database. What differs between the two is settled here."""

import contextlib
import json
import logging
import re
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import sqlalchemy as sql
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from host.database.address import Address, Postgres
from host.database.faults import Fault, Trouble, trouble_of
from host.database.postgres import connect_to

BUSY_SECONDS = 10  # how long to wait for another program to let go
SILENT_SECONDS = 30  # after which a server is taken to be gone
CONNECTIONS = 5  # to PostgreSQL, for each process
UNSTORABLE = re.compile("[\0\ud800-\udfff]")

_listeners: WeakKeyDictionary[sql.Engine, list[Callable[[Fault], None]]] = WeakKeyDictionary()


def create_engine(address: Address, patient: bool = False) -> AsyncEngine:
    """Its queries raise `Fault` when the database fails. `patient` suits a long job."""
    listeners: list[Callable[[Fault], None]] = []

    def fault(trouble: Trouble, error: BaseException) -> Fault:
        fault = Fault(trouble, error)
        for listener in listeners:
            listener(fault)
        return fault

    class Pool(sql.AsyncAdaptedQueuePool):
        def connect(self) -> sql.PoolProxiedConnection:
            """`handle_error` never hears of a refused connection, or of a wait for a free one."""
            try:
                return super().connect()
            except Exception as error:
                raise fault(trouble_of(error, address) or Trouble.UNREACHABLE, error) from error

    def translate(context: sql.engine.ExceptionContext) -> Fault | None:
        error = context.original_exception
        if isinstance(error, Fault) or not isinstance(error, Exception):
            return None
        trouble = trouble_of(error, address)
        if trouble is Trouble.UNREACHABLE or context.is_disconnect:
            context.is_disconnect, trouble = True, Trouble.UNREACHABLE
        return trouble and fault(trouble, error)

    logging.getLogger(f"{__name__}.Pool").setLevel(logging.WARNING)
    options = {
        "poolclass": Pool,
        "max_overflow": 0,
        "hide_parameters": True,  # or an error would quote a game's secrets
        "json_deserializer": _json_or_text,
    }
    if isinstance(address, Postgres):
        engine = _postgres_engine(address, patient, options)
    else:
        engine = _sqlite_engine(address, options)
    sql.event.listen(engine.sync_engine, "handle_error", translate)
    sql.event.listen(engine.sync_engine, "before_cursor_execute", _clean_query, retval=True)
    _listeners[engine.sync_engine] = listeners
    return engine


@contextlib.asynccontextmanager
async def connect_once(address: Address) -> AsyncIterator[AsyncConnection]:
    """One connection, for a job that may take long."""
    engine = create_engine(address, patient=True)
    try:
        async with engine.connect() as connection:
            yield connection
    finally:
        await engine.dispose()


async def fetch(engine: AsyncEngine, query: sql.Executable, **values: Any) -> list[sql.RowMapping]:
    async with engine.connect() as connection:
        return list((await connection.execute(query, values)).mappings())


async def fetch_column(engine: AsyncEngine, query: sql.Executable) -> list[Any]:
    async with engine.connect() as connection:
        return list(await connection.scalars(query))


async def execute(engine: AsyncEngine, *statements: sql.Executable, **values: Any) -> int:
    """In one transaction. Returns how many rows they changed."""
    async with engine.begin() as connection:
        return sum([(await connection.execute(each, values)).rowcount for each in statements])


def on_fault(engine: AsyncEngine, listener: Callable[[Fault], None]) -> None:
    _listeners[engine.sync_engine].append(listener)


async def begin_exclusive(connection: AsyncConnection, name: str) -> None:
    """Begin a transaction that no other of this name overlaps, in any process."""
    if connection.dialect.name == "sqlite":
        await connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        key = sql.func.hashtextextended(sql.func.concat(sql.func.current_schema(), ":", name), 0)
        await connection.execute(sql.select(sql.func.pg_advisory_xact_lock(key)))


def storable(text: str) -> str:
    """PostgreSQL's text cannot hold NUL, and neither database's half a surrogate pair."""
    return UNSTORABLE.sub("\ufffd", text)


def _clean(value: Any) -> Any:
    """For every query. JSON has escaped such characters by now, and so keeps them."""
    if isinstance(value, list | tuple):
        return type(value)(map(_clean, value))
    return storable(value) if isinstance(value, str) else value


def _clean_query(_: Any, __: Any, statement: str, values: Any, *___: Any) -> tuple[str, Any]:
    return statement, _clean(values)


def _sqlite_engine(file: Path, options: dict[str, Any]) -> AsyncEngine:
    def configure(connection: Any, _: Any) -> None:
        connection.driver_connection.text_factory = lambda data: data.decode(errors="replace")
        # SQLite's own knows only ASCII.
        connection.create_function("lower", 1, _lower, deterministic=True)
        cursor = connection.cursor()
        for pragma in ("foreign_keys=ON", "secure_delete=ON", "synchronous=FULL"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    # SQLite has one writer, so one connection loses nothing and never finds the file busy.
    url = sql.URL.create("sqlite+aiosqlite", database=str(file))
    arguments = {"timeout": BUSY_SECONDS}
    engine = create_async_engine(url, pool_size=1, connect_args=arguments, **options)
    sql.event.listen(engine.sync_engine, "connect", configure)
    return engine


def _postgres_engine(server: Postgres, patient: bool, options: dict[str, Any]) -> AsyncEngine:
    arguments = {"timeout": BUSY_SECONDS, "command_timeout": None if patient else SILENT_SECONDS}
    engine = create_async_engine(
        "postgresql+asyncpg://", pool_size=CONNECTIONS, connect_args=arguments, **options
    )
    connect_to(engine, server, lock_seconds=0 if patient else BUSY_SECONDS)
    return engine


def _lower(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


def _json_or_text(text: str) -> Any:
    """One damaged value must not fail a query of many rows, or a backup."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text if isinstance(text, str) else repr(text)


async def flush_log(engine: AsyncEngine) -> None:
    """SQLite's write-ahead log keeps old pages until it is emptied."""
    if engine.dialect.name != "sqlite":
        return
    async with engine.connect() as connection:
        busy_timeout = (await connection.exec_driver_sql("PRAGMA busy_timeout")).scalar_one()
        # Waiting for a backup would hold up every move, and the daily sweep tries again.
        await connection.exec_driver_sql("PRAGMA busy_timeout=0")
        try:
            await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            await connection.exec_driver_sql(f"PRAGMA busy_timeout={busy_timeout}")
