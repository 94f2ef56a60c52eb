import json
from dataclasses import replace

import pytest

from engines.game import Refusal
from host.database import schema
from host.database.shards import Shards
from host.records import erasure, retention, statistics
from host.records.export import export_person
from host.storage.shelf import Item
from host.tables import actions
from host.tables.table import Person, Place
from tests.host.records import ADA, BOB, CY, DI, GUILD, deal, play, tables_naming


async def naming(process, person):
    await process.host.idle()
    return await tables_naming(process.store.engine, person.id, person.name)


async def test_a_deletion_leaves_the_others_results_and_draws_no_old_game(process):
    table = await play(process, ADA, BOB)
    assert await naming(process, ADA) == {"games", "players", "results", "standings", "traces"}
    process.drawn.clear()
    assert await erasure.erase_person(process.host, ADA.id) == 0
    assert (await naming(process, ADA), process.drawn) == (set(), [])
    assert (await process.store.load(table.id)).host_id == BOB.id
    await process.host.change(table.id, lambda table: replace(table, notice="Later"))
    found = await statistics.summaries(process.store, GUILD, BOB.id)
    assert found[""].standing.wins == 1


async def test_votes_against_someone_go_with_them_and_the_game_goes_on(process):
    table = await deal(process, ADA, BOB, CY, DI)
    await process.count(table, CY)
    await process.host.change(table.id, lambda table: actions.unseat(table, BOB, CY.id, 0))
    await erasure.erase_person(process.host, CY.id)
    assert await naming(process, CY) == set()
    table = await process.count(table, BOB)
    assert (table.state, len(table.players)) == (2, 3)


async def test_a_moderator_who_only_ended_a_game_is_no_longer_named(process):
    table = await deal(process, ADA, BOB)
    moderator = replace(CY, moderator=True)
    await process.host.change(table.id, lambda table: actions.end(table, moderator, 0))
    assert await naming(process, CY) == {"games"}
    await erasure.erase_person(process.host, CY.id)
    assert await naming(process, CY) == set()


async def test_a_move_by_another_process_in_the_midst_of_a_deletion_is_kept(process, start):
    table, other, commit = await deal(process, ADA, BOB, CY), await start(), process.store.commit

    async def overtaken(before, after):
        process.store.commit = commit
        await other.count(table, ADA)
        await commit(before, after)

    process.store.commit = overtaken
    await erasure.erase_person(process.host, CY.id)
    assert await naming(process, CY) == set()
    assert (await process.store.load(table.id)).state == 1


async def test_an_unreadable_game_stops_neither_an_export_nor_a_deletion(process):
    table = await play(process, ADA, BOB)
    async with process.store.engine.begin() as connection:
        await connection.execute(schema.games.update().values(snapshot={"left": ADA.name}))
    [file] = await export_person(process.store, ADA.id, 0)
    assert json.loads(file)["games"] == [{"game_id": table.id}]
    await erasure.erase_person(process.host, ADA.id)
    assert await naming(process, ADA) == set()
    assert await statistics.summaries(process.store, GUILD, BOB.id)


async def test_an_export_over_the_limit_is_split_into_whole_files_that_lose_nothing(process):
    for _ in range(8):
        await play(process, Person(ADA.id, "Zoë 🎲"), BOB)
    [whole] = map(json.loads, await export_person(process.store, ADA.id, 0))
    parts = await export_person(process.store, ADA.id, 0, limit=1500)
    assert len(parts) > 2
    assert max(map(len, parts)) <= 1500
    assert [game["name"] for game in whole["games"]] == ["Zoë 🎲"] * 8
    for section in ("games", "results", "standings"):
        assert [entry for part in parts for entry in json.loads(part)[section]] == whole[section]


async def test_a_servers_deletion_spares_other_servers_dms_and_private_games(process, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 2)
    for _ in range(5):
        await play(process, ADA, BOB)
    running = await deal(process, ADA, BOB)
    await play(process, ADA, BOB, place=Place(f"daily:{BOB.id}:1970-01-01", 10, GUILD))
    await play(process, CY, DI, place=Place.shared(11, GUILD + 1))
    for owner in (GUILD, GUILD + 1, ADA.id):
        await process.store.shelf.add(f"some:topic:{owner}", [Item("key", {})])
    await retention.erase_server(process.host, GUILD)
    assert await tables_naming(process.store.engine, GUILD) == set()
    assert await tables_naming(process.store.engine, GUILD + 1) >= {"games", "shelf", "standings"}
    assert await process.store.shelf.count(f"some:topic:{ADA.id}") == 1
    assert (await process.store.latest("counting", f"daily:{BOB.id}:1970-01-01")).finished
    with pytest.raises(Refusal, match="no longer exists"):
        await process.count(running, ADA)


async def test_a_process_takes_only_its_own_shards_servers_for_removed(process):
    even, odd = 2 << 22, 3 << 22
    await retention.note_present(process.store, [even, odd])
    process.store.shards = Shards(2, (0,))
    await retention.compare_servers(process.store, set(), 5.0)
    await retention.compare_servers(process.store, set(), 9.0)
    process.store.shards = Shards(2, (0, 1))
    assert await retention.known_servers(process.store) == {even: 5.0, odd: None}
