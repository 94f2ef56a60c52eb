"""A shard has one process: two would both answer every tap, and post every board twice.

A claim is a lock that the system or the server frees when its process dies, however it dies.
"""

import asyncio
import contextlib
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

import sqlalchemy as sql
from sqlalchemy.ext.asyncio import AsyncConnection

from engines.game import Refusal
from host.database.address import Address, Postgres
from host.database.connections import SILENT_SECONDS, connect_once
from host.database.faults import Fault, refusing_on_failure
from host.database.postgres import is_pooled
from host.database.shards import MOST_SHARDS, Shards

log = logging.getLogger(__name__)

HANDOVER_SECONDS = 5.0  # for a process that has been told to stop
RETRY_SECONDS = 0.25
RENEW_SECONDS = 15.0
# The first half of every claim's key in PostgreSQL. The second has the count and the shard.
FAMILY = "hashtext(concat('parlour shards:', current_schema())) & 2147483647"
LOCK_FOR_SESSION = sql.text(f"SELECT pg_try_advisory_lock({FAMILY}, :key)")
LOCK_FOR_TRANSACTION = sql.text(f"SELECT pg_try_advisory_xact_lock({FAMILY}, :key)")
# Behind a pooler, only this frees the locks of a process whose machine has vanished.
END_IF_SILENT = sql.text(
    f"SET LOCAL idle_in_transaction_session_timeout = '{4 * RENEW_SECONDS:.0f}s'"
)
LOCKED = sql.text(
    "SELECT CAST(objid AS bigint) FROM pg_locks JOIN pg_database ON pg_database.oid = database "
    "WHERE locktype = 'advisory' AND objsubid = 2 AND datname = current_database() "
    f"AND CAST(classid AS bigint) = {FAMILY}"
)


class Taken(Refusal):
    def __init__(self, address: Address, shard: int | None = None) -> None:
        what = f"shard {shard} of the database" if shard is not None else "the database"
        super().__init__(f"Another Parlour is running on {what} {address}, so stop that one first.")


@contextlib.asynccontextmanager
async def claiming(
    address: Address, shards: Shards, patience: float = HANDOVER_SECONDS
) -> AsyncIterator[None]:
    loop = asyncio.get_running_loop()
    give_up_at = loop.time() + patience
    async with contextlib.AsyncExitStack() as stack:
        while True:
            try:
                with refusing_on_failure(f"The database {address} cannot be opened", address):
                    if isinstance(address, Postgres):
                        await stack.enter_async_context(_kept_on_server(address, shards))
                    else:
                        stack.enter_context(_held_in_files(address, shards))
                break
            except Taken:
                if loop.time() >= give_up_at:
                    raise
            await asyncio.sleep(RETRY_SECONDS)
        yield


def is_served(database: Path) -> bool:
    return bool(_counts_held(database))


def _check_counts(address: Address, shards: Shards, counts: set[int]) -> None:
    """Shards of different counts overlap."""
    if others := counts - {shards.count}:
        refusal = Taken(address)
        if shards.count > 1:
            refusal.args = (
                f"Another Parlour is running on the database {address} with a SHARD_COUNT of "
                f"{min(others)}, so stop every process before changing the count.",
            )
        raise refusal


def _folder(database: Path) -> Path:
    return Path(f"{database.resolve()}-serving")


def _lock(file: Path) -> sqlite3.Connection | None:
    """SQLite's own file lock, which works on every system. None if another process has it."""
    connection = sqlite3.connect(file, timeout=0, isolation_level=None)
    try:
        connection.execute("PRAGMA journal_mode=OFF")
        connection.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        connection.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return None
    return connection


def _counts_held(database: Path) -> set[int]:
    counts = set()
    for file in _folder(database).glob("*-of-*"):
        if lock := _lock(file):
            lock.close()
        else:
            counts.add(int(file.name.rpartition("-")[2]))
    return counts


@contextlib.contextmanager
def _held_in_files(database: Path, shards: Shards) -> Iterator[None]:
    def release(lock: sqlite3.Connection, file: Path) -> None:
        with contextlib.suppress(OSError):  # Windows keeps an open file, which does no harm
            file.unlink()
            file.parent.rmdir()
        lock.close()

    _folder(database).mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as stack:
        for shard in shards.ids:
            file = _folder(database) / f"{shard}-of-{shards.count}"
            if (lock := _lock(file)) is None:
                raise Taken(database, shard if shards.count > 1 else None)
            stack.callback(release, lock, file)
        _check_counts(database, shards, _counts_held(database))
        yield


@contextlib.asynccontextmanager
async def _held_on_server(server: Postgres, shards: Shards) -> AsyncIterator[AsyncConnection]:
    async with connect_once(server) as connection:
        if is_pooled(connection):  # whose session is ours only while a transaction stays open
            lock = LOCK_FOR_TRANSACTION
            await connection.execute(END_IF_SILENT)
        else:
            lock = LOCK_FOR_SESSION
            await connection.execution_options(isolation_level="AUTOCOMMIT")
        for shard in shards.ids:
            if not await connection.scalar(lock, {"key": shards.count * MOST_SHARDS + shard}):
                raise Taken(server, shard if shards.count > 1 else None)
        counts = {key // MOST_SHARDS for key in await connection.scalars(LOCKED)}
        _check_counts(server, shards, counts)
        yield connection


@contextlib.asynccontextmanager
async def _kept_on_server(server: Postgres, shards: Shards) -> AsyncIterator[None]:
    """A server that restarts forgets its locks, so they are taken again."""

    async def keep(connection: AsyncConnection | None) -> None:
        while True:
            await asyncio.sleep(RENEW_SECONDS)
            try:
                async with asyncio.timeout(SILENT_SECONDS):
                    connection = connection or await take()
                    await connection.execute(sql.select(1))
            except (Fault, Taken, TimeoutError) as error:
                if isinstance(error, Taken):
                    log.error("%s", error)
                connection = None
                await held.aclose()

    async def take() -> AsyncConnection:
        return await held.enter_async_context(_held_on_server(server, shards))

    async with contextlib.AsyncExitStack() as held:
        keeping = asyncio.create_task(keep(await take()))
        try:
            yield
        finally:
            keeping.cancel()
            await asyncio.wait([keeping])
