import asyncio
import os
import sqlite3
from contextlib import closing

import pytest

from engines.game import Refusal
from host.database.connections import connect_once
from host.database.opening import check_files, open_database
from host.database.schema import MIGRATIONS
from host.storage.shelf import Item
from tests.host.conftest import ANN, BEN


def query(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


async def run(database, statement):
    async with connect_once(database) as connection, connection.begin():
        result = await connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


def add_notes(connection):
    connection.exec_driver_sql("CREATE TABLE notes (note text)")


async def test_the_database_is_durable(home):
    engine = await open_database(home / "new" / "p.db")
    async with engine.connect() as connection:
        assert (await connection.exec_driver_sql("PRAGMA journal_mode")).scalar() == "wal"
        assert (await connection.exec_driver_sql("PRAGMA synchronous")).scalar() == 2  # FULL
        assert (await connection.exec_driver_sql("PRAGMA secure_delete")).scalar() == 1
    await engine.dispose()


async def test_results_are_saved_with_the_last_move(process, database):
    table = await process.deal(ANN, BEN)
    for person in (ANN, BEN) * 5:
        assert await run(database, "SELECT result FROM players") == [(None,), (None,)]
        await process.count(table, person)
    results = await run(database, "SELECT user_id, result FROM players ORDER BY 1")
    assert results == [(ANN.id, "lost"), (BEN.id, "won")]


async def test_a_later_migration_runs_once_and_keeps_the_games(process, database):
    table = await process.deal(ANN, BEN)
    for _ in range(2):
        await (await open_database(database, [*MIGRATIONS, add_notes])).dispose()
    assert await run(database, "SELECT * FROM schema_version") == [(len(MIGRATIONS) + 1,)]
    assert (await process.store.load(table.id)).players == table.players


async def test_a_migration_that_fails_leaves_nothing_behind(process, database):
    with pytest.raises(Refusal, match="already exists"):
        await open_database(database, [*MIGRATIONS, add_notes, add_notes])
    await run(database, "CREATE TABLE notes (note text)")  # the name is free
    assert await run(database, "SELECT * FROM schema_version") == [(len(MIGRATIONS),)]


async def test_start_ups_at_once_migrate_once_and_back_up_first(database, tmp_path):
    async def open_four(migrations):
        openings = (open_database(database, migrations, tmp_path / "backups") for _ in range(4))
        for engine in await asyncio.gather(*openings):
            await engine.dispose()

    await open_four(MIGRATIONS[:2])
    assert not (tmp_path / "backups").exists()  # a new database has nothing to lose
    await run(database, "INSERT INTO shelf (scope, key, name, data) VALUES ('s', 'k', '', '{}')")
    await open_four([*MIGRATIONS, add_notes])  # which would fail a second time
    [backup] = (tmp_path / "backups").iterdir()
    assert query(backup, "SELECT version, key FROM schema_version, shelf") == [(2, "k")]
    assert await run(database, "SELECT * FROM schema_version") == [(len(MIGRATIONS) + 1,)]


async def test_without_its_backup_a_migration_does_not_run(process, database, tmp_path):
    (tmp_path / "backups").write_text("a file where the folder should be")
    with pytest.raises(Refusal, match="cannot be backed up"):
        await open_database(database, [*MIGRATIONS, add_notes], tmp_path / "backups")
    assert await run(database, "SELECT * FROM schema_version") == [(len(MIGRATIONS),)]


async def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    file = tmp_path / "p.db"
    query(file, "CREATE TABLE schema_version AS SELECT 999 AS version")
    before = file.read_bytes()
    with pytest.raises(Refusal, match="newer Parlour"):
        await open_database(file)
    assert file.read_bytes() == before


async def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    file = tmp_path / "p.db"
    file.write_text("my shopping list\n" * 50)
    with pytest.raises(Refusal, match="not a database"):
        await open_database(file)
    assert file.read_text() == "my shopping list\n" * 50


async def test_a_database_of_the_first_format_gains_the_shelf(database, start):
    await (await open_database(database, MIGRATIONS[:1])).dispose()
    shelf = (await start()).store.shelf
    items = [
        Item("a", {"n": 1}, "100%", "2031-03-14"),
        Item("b", {}, date="2031-03-14"),
        Item("a", {}),
    ]
    assert [await shelf.add(scope, items) for scope in ("mine", "mine", "yours")] == [1, 0, 1]
    assert (
        await shelf.search("mine", "%", 9)
        == await shelf.named("mine", "2031-03-14", 9)
        == items[:1]
    )
    assert await shelf.search("mine", "_", 9) == []


def test_a_file_that_another_start_up_has_just_made_is_not_called_read_only(tmp_path, monkeypatch):
    file, access = tmp_path / "new.db", os.access

    def made_meanwhile(path, mode):
        answer = access(path, mode)
        if path == file:
            file.touch()
        return answer

    monkeypatch.setattr(os, "access", made_meanwhile)
    check_files(file)
    assert file.exists()
