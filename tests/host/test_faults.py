"""A database that fails says so in a sentence, loses nothing, and is picked up again."""

import asyncio
import logging
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace

import pytest
import yarl

from engines.game import Refusal
from host.database import claims, connections
from host.database.address import parse_address
from host.database.connections import connect_once
from host.database.faults import Fault
from host.database.opening import open_database
from host.database.shards import Shards
from host.play import recovery
from host.play.recovery import Recovery
from host.storage.shelf import Item
from host.storage.store import Unreadable
from host.tables.table import Place
from tests.host.conftest import ANN, BEN, PLACE, Process
from tests.host.test_database import run

only_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(connections, "BUSY_SECONDS", 0.3)


class Cable:
    """A way to the test's PostgreSQL that can be cut."""

    def __init__(self, url):
        self.url, self.port, self.ends = yarl.URL(url), 0, []

    async def plug_in(self):
        self.server = await asyncio.start_server(self.carry, "127.0.0.1", self.port)
        self.port = self.server.sockets[0].getsockname()[1]
        return parse_address(str(self.url.with_host("127.0.0.1").with_port(self.port)), "URL")

    async def cut(self):
        self.server.close()
        for end in self.ends:
            end.close()
        await asyncio.sleep(0.05)

    async def carry(self, reader, writer):
        async def pour(source, sink):
            with suppress(ConnectionError), closing(sink):
                while data := await source.read(2**16):
                    sink.write(data)

        far_reader, far_writer = await asyncio.open_connection(self.url.host, self.url.port or 5432)
        self.ends += [writer, far_writer]
        await asyncio.gather(pour(reader, far_writer), pour(far_reader, writer))


@pytest.fixture
async def cable(postgres_url, monkeypatch):
    monkeypatch.setattr(connections, "BUSY_SECONDS", 10)
    cable = Cable(postgres_url)
    yield cable
    await cable.cut()


async def test_a_locked_database_refuses_the_move_and_takes_it_afterwards(process, database):
    table = await process.deal(ANN, BEN)
    await process.host.idle()
    async with connect_once(database) as other_program:
        await other_program.exec_driver_sql("UPDATE games SET revision = revision")
        with pytest.raises(Fault, match="locked or busy"):
            await process.count(table, ANN)
        assert (await process.store.load(table.id)).state == 0
    assert (await process.count(table, ANN)).state == 1


@only_sqlite
async def test_a_full_disk_saves_no_half_move_and_posts_nothing_twice(process):
    async def allow_pages(most):
        async with process.store.engine.connect() as connection:
            await connection.exec_driver_sql(f"PRAGMA max_page_count = {most}")

    table, big = await process.deal(ANN, BEN), "x" * 100_000
    await process.host.idle()
    await allow_pages(1)
    with pytest.raises(Fault, match="disk is full"):
        await process.host.change(table.id, lambda t: replace(t, state=1, notice=big))
    with pytest.raises(Fault, match="disk is full"):
        await process.store.shelf.add("scope", [Item("small", {}), Item("big", {"text": big})])
    with pytest.raises(Fault, match="disk is full"):
        await process.store.save_posts(table, {"posted": big}, True)
    saved = await process.store.load(table.id)
    assert (saved.state, saved.posts) == (0, {"posted": big})
    assert await process.store.shelf.count("scope") == 0
    await allow_pages(10_000)
    assert (await process.count(table, ANN)).state == 1


@only_sqlite
async def test_a_damaged_page_stops_only_what_needs_it(start, database):
    first = await start()
    table = await first.deal(ANN, BEN)
    await first.store.shelf.add("scope", [Item("key", {})])
    await first.host.close()
    with closing(sqlite3.connect(database)) as connection:
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'shelf'")
        [(size,)] = connection.execute("PRAGMA page_size")
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    second = await start()
    with pytest.raises(Fault, match="damaged"):
        await second.store.shelf.get("scope", "key")
    assert (await second.count(table, ANN)).state == 1


async def test_postgres_going_away_is_logged_once_and_play_resumes(cable, caplog, monkeypatch):
    monkeypatch.setattr(recovery, "PROBE_SECONDS", 0.05)
    process = await Process().start(await cable.plug_in())
    process.clock.call_later = asyncio.get_running_loop().call_later
    watch = Recovery(process.host)
    table = await process.deal(ANN)
    await process.host.idle()
    await process.store.commit(table, replace(table, state=1, revision=1))  # the AI is to move
    await cable.cut()
    for _ in range(3):
        with pytest.raises(Fault, match="cannot reach my database"):
            await process.count(table, ANN)
        await asyncio.sleep(0.05)
    await cable.plug_in()
    async with asyncio.timeout(60):
        while 2 not in process.drawn:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert (await process.count(table, ANN)).state == 3
    await watch.close()
    await process.host.close()
    [error] = [record for record in caplog.records if record.levelno >= logging.ERROR]
    assert "server is running" in error.message


async def test_a_restart_of_postgres_costs_only_the_transaction_that_it_broke(cable):
    database = await open_database(await cable.plug_in())
    with pytest.raises(Fault, match="cannot reach"):
        async with database.begin() as connection:
            await connection.exec_driver_sql("DELETE FROM schema_version")
            await cable.cut()
    await cable.plug_in()
    for _ in range(2):  # the second time, an idle connection was cut
        async with database.connect() as connection:
            assert (await connection.exec_driver_sql("SELECT * FROM schema_version")).all()
        await cable.cut()
        await cable.plug_in()
    await database.dispose()


async def test_an_absent_server_or_database_is_refused_without_the_password(cable):
    cable.url = cable.url.with_path("/no_such_database", keep_query=True)
    server = await cable.plug_in()
    for cause in ("does not exist", "Connect call failed"):
        with pytest.raises(Refusal, match=f"{cause}.*check DATABASE_URL") as refusal:
            await open_database(server)
        assert f":{cable.url.password}@" not in f"{refusal.value} {server!r}"
        await cable.cut()


@pytest.mark.parametrize(
    "damage",
    [
        "snapshot = '[]'",
        "snapshot = '{\"version\": 1}'",
        "snapshot = '{\"version\": 999}'",
        "drafts = '7'",
        "posts = 'null'",
    ],
)
async def test_an_unreadable_game_is_kept_and_blocks_nothing(process, database, damage, caplog):
    broken = await process.deal(ANN, BEN)
    other = await process.deal(ANN, BEN, place=Place.shared(11, 20))
    await process.host.idle()
    await run(database, "UPDATE games SET pending = TRUE")
    await run(database, f"UPDATE games SET {damage} WHERE id = '{broken.id}'")
    its_row = f"SELECT snapshot, drafts, posts FROM games WHERE id = '{broken.id}'"
    kept = await run(database, its_row)

    assert await process.store.pending() == [other.id]
    for attempt in (process.count(broken, ANN), process.store.unfinished("counting", PLACE.slot)):
        with pytest.raises(Unreadable, match="newer" if "999" in damage else "start a new game"):
            await attempt
    assert (await process.count(other, ANN)).state == 1
    assert (await process.count(await process.deal(ANN, BEN), ANN)).state == 1
    assert await run(database, its_row) == kept
    assert caplog.text.count(broken.id) == 1


async def test_a_shard_has_one_process_and_all_agree_on_the_count(database):
    def claiming(count, *ids):
        return claims.claiming(database, Shards(count, ids), patience=0)

    async with claiming(4, 0, 1), claiming(4, 2):
        for shards, cause in [((4, 3, 1), "shard 1 of"), ((2, 1), "SHARD_COUNT of 4")]:
            with pytest.raises(Refusal, match=cause):
                async with claiming(*shards):
                    pass
        async with claims.claiming(database, Shards(4, (3,))):  # the refused one let go of it
            pass
    async with claims.claiming(database, Shards(1, (0,))):
        pass


async def test_a_claim_is_renewed_after_postgres_restarts(cable, monkeypatch):
    monkeypatch.setattr(claims, "RENEW_SECONDS", 0.02)
    server = await cable.plug_in()
    async with claims.claiming(server, Shards(2, (1,))):
        await cable.cut()
        await cable.plug_in()
        async with connect_once(server) as connection, asyncio.timeout(60):
            while not (await connection.scalars(claims.LOCKED)).all():  # noqa: ASYNC110
                await asyncio.sleep(0.02)
