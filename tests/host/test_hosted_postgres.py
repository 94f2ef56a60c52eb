"""PostgreSQL as hosts offer it: behind a transaction pooler, and with a public certificate."""

import asyncio
import os
import sys

import asyncpg
import pytest

from engines.game import Refusal
from engines.shipped import DATA
from host.database import claims, connections, schema
from host.database.address import parse_address
from host.database.backups import back_up
from host.database.connections import connect_once
from host.database.copying import copy_database
from host.database.faults import Fault
from host.database.opening import open_database, prepare_database
from host.database.postgres import is_pooled
from host.database.schema import MIGRATIONS
from host.database.shards import UNSHARDED, Shards
from host.tables.table import Place
from tests.host.conftest import ANN, BEN
from tests.host.test_database import add_notes, query, run
from tests.postgres import POOLER, through_pooler

HOLD_A_CLAIM = """
import asyncio, sys
from host.database import address, claims, shards

async def hold():
    async with claims.claiming(address.parse_address(sys.argv[1], "URL"), shards.UNSHARDED):
        print(flush=True)
        await asyncio.sleep(60)

asyncio.run(hold())
"""


@pytest.fixture
def database_url(postgres_url):
    return f"{through_pooler(postgres_url)}&pgbouncer=true"


@pytest.fixture
def direct(postgres_url):
    return parse_address(postgres_url, "URL")


async def test_a_pooler_is_told_from_a_server(database, direct):
    async with connect_once(database) as one, connect_once(direct) as other:
        assert (is_pooled(one), is_pooled(other)) == (True, False)


async def test_tables_play_at_once_through_a_pooler_in_the_urls_schema(process, direct):
    async def play(channel):
        table = await process.deal(ANN, BEN, place=Place.shared(channel, 20))
        for person in (ANN, BEN) * 5:
            await process.count(table, person)

    await asyncio.gather(*map(play, range(1, 5)))
    assert await run(direct, "SELECT count(*) FROM games WHERE finished") == [(4,)]


async def test_nothing_is_left_in_the_sessions_that_a_pooler_shares(process, database):
    async with claims.claiming(database, UNSHARDED):
        await process.count(await process.deal(ANN, BEN), ANN)
    await process.host.idle()
    left = """
        SELECT name FROM pg_prepared_statements
        UNION SELECT name FROM pg_settings WHERE source = 'session'
            AND name NOT IN ('application_name', 'client_encoding')  -- which the pooler sets
        UNION SELECT mode FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()
    """
    neighbour = await asyncpg.connect(os.environ[POOLER], statement_cache_size=0)
    try:
        for _ in range(20):  # as many sessions as the pooler has, each in turn
            async with neighbour.transaction():
                assert await neighbour.fetch(left) == []
    finally:
        await neighbour.close()


async def test_a_lock_is_not_waited_for_without_end(database, direct, monkeypatch):
    monkeypatch.setattr(connections, "BUSY_SECONDS", 0.5)
    engine = await open_database(database)
    async with connect_once(direct) as other:
        await other.exec_driver_sql("LOCK TABLE shelf")
        with pytest.raises(Fault, match="locked or busy"):
            await connections.execute(engine, schema.shelf.delete())
    await engine.dispose()


async def test_a_shard_has_one_process_whichever_way_each_connects(database, direct):
    async with claims.claiming(database, Shards(2, (0,))):
        for address in (database, direct):
            with pytest.raises(Refusal, match="shard 0 of"):
                async with claims.claiming(address, Shards(2, (0,)), patience=0):
                    pass
        async with claims.claiming(database, Shards(2, (1,))):
            assert len(await run(database, claims.LOCKED.text)) == 2
    assert await run(direct, claims.LOCKED.text) == []


async def test_a_killed_process_loses_its_claim_though_the_pooler_lives_on(database, database_url):
    holder = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", HOLD_A_CLAIM, database_url),
        stdout=asyncio.subprocess.PIPE,
        cwd=DATA.parent,
    )
    await holder.stdout.readline()
    held = await run(database, claims.LOCKED.text)
    holder.kill()
    await holder.wait()
    async with claims.claiming(database, UNSHARDED):
        assert len(held) == 1


async def test_migrations_backups_and_copies_go_through_a_pooler(process, database, tmp_path):
    table = await process.deal(ANN, BEN)
    await process.host.idle()
    await back_up(database, tmp_path / "before.db")
    await process.count(table, ANN)
    await process.host.idle()
    await copy_database(tmp_path / "before.db", database, tmp_path / "replaced", replace=True)
    assert (await process.store.load(table.id)).state == 0

    later = [*MIGRATIONS, add_notes]  # which would fail a second time
    await asyncio.gather(*(prepare_database(database, later, tmp_path / "old") for _ in range(3)))
    [backup] = (tmp_path / "old").iterdir()
    assert query(backup, "SELECT id FROM games") == [(table.id,)]
    assert await run(database, "SELECT * FROM schema_version") == [(len(later),)]


async def test_a_setting_that_the_pooler_refuses_is_named(database_url):
    with pytest.raises(Refusal, match=r"unsupported startup parameter: work_mem.*DATABASE_URL"):
        await prepare_database(parse_address(f"{database_url}&work_mem=8MB", "URL"))


@pytest.mark.parametrize("mode", ["", "&sslmode=verify-full", "&sslmode=require"])
async def test_sslrootcert_system_trusts_only_the_systems_authorities_and_the_right_name(
    database_url, monkeypatch, mode
):
    if not (certificate := os.environ.get("PARLOUR_TEST_CERTIFICATE")):
        pytest.skip("It needs a server with a certificate: use .ci/with-postgres.")
    url = f"{database_url}&sslrootcert=system{mode}"
    with pytest.raises(Refusal, match=r"self.signed certificate.*the authority that signed it"):
        await prepare_database(parse_address(url, "URL"))

    monkeypatch.setenv("SSL_CERT_FILE", certificate)  # where OpenSSL finds the system's
    assert await run(parse_address(url, "URL"), "SELECT 1") == [(1,)]
    with pytest.raises(Refusal, match=r"not valid for '127\.0\.0\.1'"):
        await prepare_database(parse_address(url.replace("localhost", "127.0.0.1"), "URL"))


async def test_a_read_only_server_is_refused_at_the_start(direct, postgres_url):
    await prepare_database(direct)
    replica = parse_address(f"{postgres_url}&default_transaction_read_only=on", "URL")
    with pytest.raises(Refusal, match="read-only, as a replica is"):
        await prepare_database(replica)


async def test_a_missing_certificate_file_is_named():
    server = parse_address("postgresql://127.0.0.1/parlour?sslrootcert=ca.pem", "URL")
    with pytest.raises(Refusal, match=r"sslrootcert, ca\.pem, is missing"):
        await prepare_database(server)
