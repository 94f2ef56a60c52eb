"""Backups. Of either database, a backup is one SQLite file that shows one moment."""

import asyncio
import contextlib
import datetime
import os
import re
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from engines.game import Refusal
from host.database import schema
from host.database.address import Address, Postgres
from host.database.connections import BUSY_SECONDS, connect_once
from host.database.faults import refusing_on_failure
from host.database.rows import copy_rows, table_names

DATED = re.compile(r"parlour-\d{4}-\d\d-\d\d-\d{6}\.db")
COMPANIONS = ("", "-wal", "-shm", "-journal")  # the endings of a SQLite database's files
# How a backup starts. A database that has been served differs in bytes 18 and 19, which say WAL.
SQLITE_MAGIC, NOT_WAL = b"SQLite format 3\0", b"\1\1"


def timestamp() -> str:
    return f"{datetime.datetime.now(datetime.UTC):%Y-%m-%d-%H%M%S}"


def dated_file(folder: Path) -> Path:
    return folder / f"parlour-{timestamp()}.db"


def files_of(database: Path) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in COMPANIONS]


def prune(newest: Path, keep: int) -> list[Path]:
    """Of the dated backups beside `newest`, delete the oldest until `keep` are left."""
    others = [f for f in newest.parent.iterdir() if DATED.fullmatch(f.name) and f != newest]
    old = sorted(filter(_is_backup, others), reverse=True)[keep - 1 :]
    for file in old:
        file.unlink(missing_ok=True)
    return old


async def back_up(
    address: Address, file: Path, migrations: Sequence[schema.Migration] = schema.MIGRATIONS
) -> None:
    """The file appears whole and checked, or not at all. Play goes on meanwhile."""
    with refusing_on_failure(f"The database {address} cannot be backed up to {file}", file):
        _check_paths(address, file)
        with replacing(file) as partial:
            if isinstance(address, Postgres):
                await _copy_postgres(address, partial, migrations)
            else:
                await asyncio.to_thread(_copy_sqlite, address, partial)
            await asyncio.to_thread(_verify, partial, address)


@contextlib.contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read. It goes, with whatever SQLite put beside it."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as scratch:
        file = Path(scratch) / "database"
        file.touch(0o600)
        yield file


@contextlib.contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """A scratch file that becomes `file` if all goes well."""
    with scratch_file(file.parent) as partial:
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(file)
    with contextlib.suppress(OSError):  # not every system can sync a folder
        handle = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _check_paths(address: Address, file: Path) -> None:
    if isinstance(address, Path):
        if not address.is_file():
            raise Refusal(f"There is no database at {address}.")
        if file.resolve() in files_of(address.resolve()) or (
            file.exists() and file.samefile(address)
        ):
            raise Refusal(f"{file} is the live database, so name another file.")
    if file.exists() and not _is_backup(file):
        raise Refusal(f"{file} exists and is not an earlier backup, so name another file.")


def _is_backup(file: Path) -> bool:
    """An empty file, as `mktemp` makes, has nothing to lose either."""
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        header = opened.read(20)
    if not (header.startswith(SQLITE_MAGIC) and header.endswith(NOT_WAL)):
        return not header
    with contextlib.suppress(sqlite3.Error), _connect(file) as connection:
        return _is_parlours(connection)
    return False


def _is_parlours(connection: sqlite3.Connection) -> bool:
    query = "SELECT 1 FROM sqlite_master WHERE name IN (?, ?)"
    names = (schema.schema_version.name, schema.games.name)
    return len(connection.execute(query, names).fetchall()) == len(names)


def _connect(file: Path) -> contextlib.closing[sqlite3.Connection]:
    uri = f"{file.absolute().as_uri()}?mode=rw"
    return contextlib.closing(sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS))


def _copy_sqlite(database: Path, file: Path) -> None:
    with _connect(database) as connection:
        if not _is_parlours(connection):
            raise Refusal(f"{database} is not a Parlour database.")
        connection.execute("VACUUM INTO ?", (str(file),))


async def _copy_postgres(
    server: Postgres, file: Path, migrations: Sequence[schema.Migration]
) -> None:
    async with connect_once(server) as source, connect_once(file) as target:
        await source.execution_options(isolation_level="REPEATABLE READ")
        version = await source.run_sync(schema.read_version, migrations)
        if not version:
            raise Refusal(f"There is no Parlour database at {server}.")
        await target.run_sync(schema.migrate, migrations[:version])
        await copy_rows(source, target, await table_names(target))
        await target.commit()


def _verify(file: Path, original: Address) -> None:
    with _connect(file) as connection:
        verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
    if verdict != "ok":
        raise Refusal(f"The database {original} is damaged ({verdict.splitlines()[-1]}).")
