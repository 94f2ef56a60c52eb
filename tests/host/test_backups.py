"""`backup` and `copy`, as an owner runs them."""

import asyncio
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from host.database import schema
from host.database.address import parse_address
from host.database.claims import claiming
from host.database.opening import open_database
from host.database.shards import UNSHARDED
from host.storage.shelf import Item
from host.storage.store import Unreadable
from host.tables.table import Place
from tests.host.conftest import ANN, BEN, Process
from tests.host.test_database import query, run
from tests.host.test_faults import only_sqlite
from tools.cli import main


@pytest.fixture
def verb(capsys):
    async def verb(*arguments, status=0):
        ended = await asyncio.to_thread(main, list(map(str, arguments)))
        out, err = capsys.readouterr()
        assert ended == status, err
        return (err if status else out).strip()

    return verb


@pytest.fixture
def configured(database_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url)


async def contents(database):
    engine = await open_database(database)
    async with engine.connect() as connection:
        tables = schema.metadata.sorted_tables
        rows = {t.name: sorted(map(str, await connection.execute(t.select()))) for t in tables}
    await engine.dispose()
    return rows


async def test_a_backup_taken_during_play_shows_one_moment(configured, process, verb, home):
    async def play(channel):
        table = await process.deal(ANN, BEN, place=Place.shared(channel, 20))
        for person in (ANN, BEN) * 5:
            await process.count(table, person)

    await play(0)
    backing_up, channel = asyncio.create_task(verb("backup")), 0
    while not backing_up.done():
        await play(channel := channel + 1)
    file = Path(await backing_up)
    assert list((home / "backups").iterdir()) == [file]
    assert os.name == "nt" or (await asyncio.to_thread(file.stat)).st_mode & 0o777 == 0o600
    [(finished,)] = query(file, "SELECT count(*) FROM games WHERE finished")
    assert query(file, "SELECT count(*) FROM players WHERE result = 'won'") == [(finished,)]
    assert query(file, "SELECT count(*) FROM results WHERE result = 'won'") == [(finished,)]
    assert finished


async def test_a_restored_game_plays_on_and_what_it_replaced_is_kept(configured, start, verb, home):
    before = await start()
    table = await before.count(await before.deal(ANN, BEN), ANN)
    await verb("backup", "monday.db")
    await before.count(table, BEN)
    await before.host.close()

    assert "--replace" in await verb("copy", "monday.db", status=1)
    await verb("copy", "monday.db", "--replace")
    assert (await (await start()).count(table, BEN)).state == 2
    [kept] = home.rglob("*replaced-*")
    assert query(kept, "SELECT json_extract(snapshot, '$.state.count') FROM games") == [(2,)]


async def test_nothing_is_restored_under_a_running_bot(configured, process, database, verb):
    await verb("backup", "monday.db")
    table = await process.deal(ANN, BEN)
    async with claiming(database, UNSHARDED):
        assert "stop that one first" in await verb("copy", "monday.db", "--replace", status=1)
    assert await process.store.load(table.id)


@only_sqlite
async def test_a_ruined_database_spoils_no_backup_and_is_restored(
    configured, start, database, verb
):
    before = await start()
    table = await before.deal(ANN, BEN)
    await before.host.close()
    await verb("backup", "nightly.db")
    database.write_bytes(database.read_bytes()[:4096] + b"\xff" * 100_000)
    assert "malformed" in await verb("backup", "nightly.db", status=1)
    Path(f"{database}-wal").write_bytes(b"left by a crash")  # noqa: ASYNC240
    await verb("copy", "nightly.db", "--replace")
    assert (await (await start()).count(table, ANN)).state == 1


@only_sqlite
async def test_a_backup_overwrites_only_a_backup(configured, process, database, verb, tmp_path):
    (tmp_path / "link.db").symlink_to(database)
    (tmp_path / "notes.txt").write_text("mine")
    query(tmp_path / "other.db", "CREATE TABLE recipes (name)")
    await (await open_database(tmp_path / "older.db")).dispose()
    for file in (database, f"{database}-wal", "link.db"):
        assert "live database" in await verb("backup", file, status=1)
    for file in ("notes.txt", "other.db", "older.db"):
        assert "not an earlier backup" in await verb("backup", file, status=1)
    assert "in use already" in await verb("copy", "link.db", "--replace", status=1)
    assert "not a Parlour database" in await verb("copy", "other.db", "--replace", status=1)
    await verb("backup", "nightly.db")
    await process.deal(ANN, BEN)
    await verb("backup", "nightly.db")
    assert query(tmp_path / "nightly.db", "SELECT count(*) FROM games") == [(1,)]


@only_sqlite
async def test_keep_deletes_only_the_oldest_dated_backups(configured, process, verb, tmp_path):
    for name in ("format-1", *(f"parlour-2001-01-0{day}-000000" for day in (1, 2, 3))):
        await verb("backup", f"nightly/{name}.db")
    newest = Path(await verb("backup", "nightly", "--keep", 2))
    left = {file.name for file in (tmp_path / "nightly").iterdir()}
    assert left == {"format-1.db", "parlour-2001-01-03-000000.db", newest.name}


async def test_a_database_that_was_never_used_is_not_backed_up(configured, verb, tmp_path):
    assert "There is no" in await verb("backup", "empty.db", status=1)
    assert list(tmp_path.iterdir()) == []


async def test_copy_moves_every_row_to_postgres_and_back(home, postgres_url, verb, monkeypatch):
    file, server = home / "parlour.db", parse_address(postgres_url, "URL")
    old = await Process().start(file)
    done, live, broken = [await old.deal(ANN, BEN, place=Place.shared(n, 2**62)) for n in range(3)]
    for person in (ANN, BEN) * 5:
        await old.count(done, person)
    await old.store.shelf.add("scope", [Item(str(n), {"text": "\0é"}) for n in range(450)])
    await old.host.close()
    with closing(sqlite3.connect(file)) as connection, connection:
        damage = "UPDATE games SET snapshot = '{\"cut sh', posts = 'null' WHERE id = ?"
        connection.execute(damage, [broken.id])

    monkeypatch.setenv("DATABASE_URL", postgres_url)
    assert "450 shelf" in await verb("copy")
    back = Path(await verb("backup"))
    assert await contents(file) == await contents(server) == await contents(back)
    new = await Process().start(server)
    assert (await new.count(live, ANN)).state == 1
    with pytest.raises(Unreadable):
        await new.count(broken, ANN)
    await new.host.close()


async def test_a_file_of_an_older_format_is_copied_and_left_as_it_was(database_url, verb, tmp_path):
    file = tmp_path / "old.db"
    await (await open_database(file, schema.MIGRATIONS[:2])).dispose()
    query(file, "INSERT INTO shelf (scope, key, name, data) VALUES ('s', 'k', char(97, 0), '{}')")
    before = file.read_bytes()
    await verb("copy", file, database_url)
    target = parse_address(database_url, "URL")
    assert await run(target, "SELECT version, key FROM schema_version, shelf") == [
        (len(schema.MIGRATIONS), "k")
    ]
    assert file.read_bytes() == before
