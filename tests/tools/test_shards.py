"""Real processes that share a database."""

from dataclasses import replace

import pytest

from bot import create_bot
from host.database.shards import UNSHARDED
from host.settings.owner import load_settings
from tests.host.test_database import run
from tests.tools.test_serve import syncs
from tools.benchmarks.mock_discord.process import running


async def start_ghost(mock, channel):
    person = mock.person("Ann")
    started = await person.slash(channel, "ghost start", mode="solo")
    await mock.until(lambda: started.answer and channel.messages)


async def at_rest(database):
    while await run(database, "SELECT id FROM games WHERE pending"):
        pass


async def test_two_processes_share_a_database_and_each_resumes_its_own(
    mock, database, database_url
):
    def shard(number):
        return running(mock, DATABASE_URL=database_url, SHARD_COUNT="2", SHARD_IDS=str(number))

    even, odd = (mock.world.add_channel(mock.world.add_guild(n, of=2)) for n in (0, 1))
    dm = mock.world.add_dm()
    async with shard(0) as first, shard(1) as second:  # both find the database empty
        await first.ready()
        await second.ready()
        assert len(syncs(mock)) == 1
        for channel in (even, odd, dm):
            await start_ghost(mock, channel)
        await at_rest(database)
    assert "ERROR" not in first.log + second.log

    # Both are killed now. Make it as if no game had been drawn.
    await run(database, "UPDATE games SET pending = TRUE, posts = '{}'")
    mock.rest.limits = replace(mock.rest.limits, nonce_life=0)
    for channel in (even, odd, dm):
        channel.messages.clear()
    async with shard(1) as second:
        await second.ready()
        await mock.until(lambda: odd.messages)
        assert await second.stop() == 0
    assert not even.messages and not dm.messages
    undrawn = await run(database, "SELECT channel_id FROM games WHERE pending ORDER BY 1")
    assert undrawn == [(even.id,), (dm.id,)]
    async with shard(0):
        await mock.until(lambda: even.messages and dm.messages)


async def test_a_shard_count_alone_runs_every_shard_in_one_process(mock):
    channels = [mock.world.add_channel(mock.world.add_guild(n, of=3)) for n in range(3)]
    async with running(mock, SHARD_COUNT="3") as bot:
        await bot.ready()
        async with running(mock) as intruder:
            for channel in channels:
                await start_ghost(mock, channel)
            assert await intruder.exited() == 1
        assert await bot.stop() == 0
    assert [session.count for session in mock.gateway.sessions.values()] == [3, 3, 3]
    assert intruder.log.startswith("Another Parlour is running")
    assert "Traceback" not in bot.log


@pytest.mark.parametrize(
    ("ids", "shards"), [("0,1", [0, 1]), ("0-3", [0, 1, 2, 3]), ("[7, 2 - 3, 2]", [2, 3, 7])]
)
def test_shard_ids_are_lists_or_ranges(monkeypatch, ids, shards):
    monkeypatch.setenv("SHARD_COUNT", "8")
    monkeypatch.setenv("SHARD_IDS", ids)
    bot = create_bot()
    assert (bot.shard_count, bot.shard_ids) == (8, shards)


def test_a_scratch_database_like_the_demos_is_not_sharded(monkeypatch, tmp_path):
    monkeypatch.setenv("SHARD_COUNT", "8")
    monkeypatch.setenv("SHARD_IDS", "5")
    assert replace(load_settings(), database=tmp_path / "demo.db").shards == UNSHARDED
