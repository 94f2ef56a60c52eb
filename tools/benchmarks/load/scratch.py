"""A home and a database for one run, and never the owner's."""

import contextlib
import secrets
from collections.abc import AsyncIterator
from pathlib import Path

import sqlalchemy as sql
from sqlalchemy.ext.asyncio import AsyncEngine

from engines.game import Refusal
from host.database.address import Postgres, parse_address
from host.database.connections import connect_once
from host.database.faults import refusing_on_failure
from host.database.schema import metadata
from host.settings.owner import DATABASE_FILE, Settings, parse_settings

Environment = dict[str, str]
OPTION = "--postgres"
# An empty value hides the owner's own, in the environment and in `.env` alike.
UNSET = dict.fromkeys(("DEV_GUILD_ID", "SHARD_COUNT", "SHARD_IDS", "WORD_VECTORS", "LOG_LEVEL"), "")


@contextlib.asynccontextmanager
async def scratch_settings(home: Path, postgres: str | None) -> AsyncIterator[Environment]:
    settings = {**UNSET, "PARLOUR_HOME": str(home)}
    if postgres is None:
        yield {**settings, "DATABASE_URL": f"sqlite:///{home / DATABASE_FILE}"}
        return
    server, schema = parse_address(postgres, OPTION), f"bench_{secrets.token_hex(6)}"
    if not isinstance(server, Postgres):
        raise Refusal(f"{OPTION} must look like postgresql://user:password@host:5432/parlour.")
    await _execute(server, f"CREATE SCHEMA {schema}")
    try:
        url = f"{server.dsn}{'&' if '?' in server.dsn else '?'}search_path={schema}"
        yield {**settings, "DATABASE_URL": url}
    finally:
        await _execute(server, f"DROP SCHEMA {schema} CASCADE")


def settings_of(environment: Environment) -> Settings:
    return parse_settings({name: value for name, value in environment.items() if value})


async def bytes_stored(engine: AsyncEngine) -> int:
    """In use by rows and their indexes."""
    async with engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            pages, free, size = [
                (await connection.exec_driver_sql(f"PRAGMA {name}")).scalar_one()
                for name in ("page_count", "freelist_count", "page_size")
            ]
            return int((pages - free) * size)
        sizes = (sql.func.pg_total_relation_size(sql.text(f"'{n}'")) for n in metadata.tables)
        return sum((await connection.execute(sql.select(*sizes))).one())


async def _execute(server: Postgres, statement: str) -> None:
    with refusing_on_failure(f"The database {server} cannot be used", server):
        async with connect_once(server) as connection:
            await connection.exec_driver_sql(statement)
            await connection.commit()
