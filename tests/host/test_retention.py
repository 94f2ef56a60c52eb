import sqlalchemy as sql

from host.database import schema
from host.database.shards import Shards
from host.records import retention, statistics
from host.tables.table import DAY, Place
from tests.host.records import ADA, BOB, GUILD, deal, play

OLD = (retention.KEPT_DAYS + 1) * DAY


async def kept(process, column=schema.games.c.id):
    async with process.store.engine.connect() as connection:
        return set(await connection.scalars(sql.select(column)))


async def test_old_games_go_with_their_players_and_leave_their_results(process, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 2)
    *_, newest = tables = [await play(process, ADA, BOB) for _ in range(5)]
    before = await statistics.summaries(process.store, GUILD, BOB.id)
    await retention.delete_old_games(process.store, OLD - 2 * DAY)
    assert await kept(process) == {table.id for table in tables}
    await retention.delete_old_games(process.store, OLD)
    for column in (schema.games.c.id, schema.players.c.game_id, schema.traces.c.game_id):
        assert await kept(process, column) == {newest.id}
    assert await statistics.summaries(process.store, GUILD, BOB.id) == before
    assert (await play(process, ADA, BOB)).finished


async def test_dailies_and_games_that_are_undrawn_or_in_play_are_never_too_old(process):
    daily = Place(f"daily:{ADA.id}:1970-01-01", 10, GUILD)
    tables = [await play(process, ADA, BOB, place=daily) for _ in range(2)]
    tables += [undrawn := await play(process, ADA, BOB), await deal(process, ADA, BOB)]
    await process.host.idle()
    async with process.store.engine.begin() as connection:
        games = schema.games
        await connection.execute(games.update().where(games.c.id == undrawn.id), {"pending": True})
    await retention.delete_old_games(process.store, OLD)
    assert await kept(process) == {table.id for table in tables}


async def test_each_process_deletes_only_its_own_servers_old_games(process, start):
    for _ in range(2):
        await play(process, ADA, BOB)
    own = (GUILD >> 22) % 2
    for shard, left in ((1 - own, 2), (own, 1)):
        await retention.delete_old_games((await start(Shards(2, (shard,)))).store, OLD)
        assert len(await kept(process)) == left
