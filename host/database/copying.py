"""Making a database hold what a SQLite file holds: moving to PostgreSQL, or restoring a backup."""

import logging
from pathlib import Path

import sqlalchemy as sql

from engines.game import Refusal
from host.database import schema
from host.database.address import Address, Postgres
from host.database.backups import back_up, files_of, replacing, scratch_file, timestamp
from host.database.claims import claiming, is_served
from host.database.connections import connect_once
from host.database.faults import refusing_on_failure
from host.database.opening import prepare_database
from host.database.rows import copy_rows, count_rows
from host.database.shards import UNSHARDED

log = logging.getLogger(__name__)

CONTENTS = [name for name in schema.metadata.tables if name != schema.schema_version.name]


async def copy_database(
    source: Path, target: Address, backups: Path, replace: bool = False
) -> dict[str, int]:
    """All or nothing, and `source` is left as it is. Returns the rows of each table."""
    with refusing_on_failure(f"{source} cannot be copied to {target}", source):
        _check_files(source, target)
        if is_served(source):
            log.warning("Parlour is running on %s: moves from now on are not copied.", source)
        with scratch_file(backups) as current:
            await back_up(source, current)
            await prepare_database(current)
            async with claiming(target, UNSHARDED, patience=0):
                if isinstance(target, Postgres):
                    await _into_postgres(current, target, backups, replace)
                else:
                    await _into_sqlite(current, target, replace)
            return await _count(current)


def _check_files(source: Path, target: Address) -> None:
    if not source.is_file():
        raise Refusal(f"There is no file {source}: name the SQLite database to copy.")
    if isinstance(target, Path) and target.exists():
        if not target.is_file():
            raise Refusal(f"{target} is not a file, so it cannot be the database.")
        if target.samefile(source):
            raise Refusal(
                f"{source} is the database in use already: set DATABASE_URL to the one to copy "
                "it into, or name a backup to restore."
            )


async def _count(address: Address) -> dict[str, int]:
    async with connect_once(address) as connection:
        return {name: await count_rows(connection, name) for name in CONTENTS}


def _in_use(target: Address) -> Refusal:
    return Refusal(
        f"The database {target} is not empty. Add --replace to set aside what it holds and copy "
        "all the same."
    )


async def _into_postgres(file: Path, server: Postgres, backups: Path, replace: bool) -> None:
    await prepare_database(server, backups=backups)
    if any((await _count(server)).values()):
        if not replace:
            raise _in_use(server)
        kept = backups / f"replaced-{timestamp()}.db"
        await back_up(server, kept)
        log.warning("What %s held is kept in %s", server, kept)
    async with connect_once(file) as source, connect_once(server) as target:
        await copy_rows(source, target, CONTENTS)
        for name in CONTENTS:  # or the first queries would be planned for empty tables
            await target.execute(sql.text(f'ANALYZE "{name}"'))
        await target.commit()


async def _into_sqlite(file: Path, database: Path, replace: bool) -> None:
    """The old files are only renamed, since they may be too damaged to read."""
    old, kept = files_of(database), files_of(Path(f"{database}.replaced-{timestamp()}"))
    if old[0].exists() and (not replace or kept[0].exists()):
        raise Refusal(f"{kept[0]} is in the way.") if replace else _in_use(database)
    with replacing(database) as partial:
        await back_up(file, partial)
        for before, after in zip(old, kept, strict=True):  # an old WAL would ruin the new file
            if before.exists():
                before.rename(after)
                log.warning("%s is kept as %s", before, after.name)
