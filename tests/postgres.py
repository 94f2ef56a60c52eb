"""The PostgreSQL server that the tests are given, if any."""

import asyncio
import contextlib
import os
import secrets
from concurrent.futures import ThreadPoolExecutor

import asyncpg
import pytest

from host.database.address import parse_address

SETTING = "PARLOUR_TEST_POSTGRES"
POOLER = "PARLOUR_TEST_POOLER"
MISSING = f"They need PostgreSQL: set {SETTING} to a server's URL, or use .ci/with-postgres."


def _execute(url, statement):
    async def execute():
        connection = await asyncpg.connect(parse_address(url, SETTING).dsn)
        try:
            await connection.execute(statement)
        finally:
            await connection.close()

    with ThreadPoolExecutor(1) as thread:  # this one may have a loop running
        thread.submit(asyncio.run, execute()).result()


@contextlib.contextmanager
def fresh_schema():
    url, name = os.environ.get(SETTING), f"test_{secrets.token_hex(8)}"
    if not url:
        pytest.skip(MISSING)
    _execute(url, f"CREATE SCHEMA {name}")
    try:
        yield f"{url}{'&' if '?' in url else '?'}search_path={name}"
    finally:
        _execute(url, f"SET lock_timeout = '20s'; DROP SCHEMA {name} CASCADE")


def through_pooler(url):
    """The same schema, reached through PgBouncer in transaction mode."""
    if not (pooler := os.environ.get(POOLER)):
        pytest.skip(f"It needs PgBouncer: set {POOLER} to its URL, or use .ci/with-postgres.")
    return f"{pooler}?{url.partition('?')[2]}"
