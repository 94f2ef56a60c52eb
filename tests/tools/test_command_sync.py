"""Where the commands are after each start, by the mock's account of them."""

import asyncio
import logging
from dataclasses import replace

import discord
import pytest

from bot import create_bot
from cogs.runtime import sync
from host.database.shards import Shards
from host.settings.owner import load_settings
from tests.tools.test_serve import syncs
from tools.benchmarks.mock_discord.account import APPLICATION
from tools.benchmarks.mock_discord.world import TOKEN

GLOBAL = "/applications/7/commands"


def of_server(guild_id):
    return f"/applications/7/guilds/{guild_id}/commands"


def places(mock):
    return {path for path, commands in mock.world.commands.items() if commands}


@pytest.fixture
def start(mock, monkeypatch):
    """Log in, which is when the commands are synced, and stop. Returns what was put."""
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{mock.port}")

    async def start(**settings):
        mock.rest.requests.clear()
        async with create_bot(replace(load_settings(), **settings)) as bot:
            await bot.login(TOKEN)
        return syncs(mock)

    return start


async def test_the_commands_follow_dev_guild_id_as_it_is_changed_and_removed(start, mock):
    assert await start(dev_guild_id=41) == [of_server(41)]
    assert await start(dev_guild_id=41) == []
    await start(dev_guild_id=42)
    assert places(mock) == {of_server(42)}
    await start()
    assert places(mock) == {GLOBAL}
    assert await start() == []
    assert not any("/guilds" in request.path for request in mock.rest.requests)


async def test_a_copy_made_from_another_machine_is_removed(start, mock, tmp_path):
    _, server = mock.world.add_guild(), mock.world.add_guild()
    await start(dev_guild_id=server, database=tmp_path / "laptop.db")
    assert await start() == [of_server(server), GLOBAL]
    assert places(mock) == {GLOBAL}


async def test_dev_guild_id_makes_no_copy_of_global_commands(start, mock):
    await start()
    assert await start(dev_guild_id=42) == []
    mock.world.commands[of_server(42)] = mock.world.commands[GLOBAL]  # by an older release
    await start(dev_guild_id=42)
    assert places(mock) == {GLOBAL}


async def test_dev_guild_id_tries_out_a_change_and_leaves_other_servers_alone(start, mock, caplog):
    await start()
    mock.world.commands[GLOBAL][0]["description"] = "as other servers have it"
    assert await start(dev_guild_id=42) == [of_server(42)]
    assert "shows both sets" in caplog.text


async def test_processes_that_disagree_on_dev_guild_id_do_not_undo_each_other(start, mock):
    server, database = mock.world.add_guild(1, of=2), load_settings().database
    first, second = ({database: Shards(2, (shard,))} for shard in (0, 1))
    for expected in ([of_server(server), of_server(server), GLOBAL], []):
        put = await start(shards_by_database=second, dev_guild_id=server)
        assert put + await start(shards_by_database=first) == expected
    assert places(mock) == {GLOBAL}


async def test_only_a_real_difference_is_synced(start, mock):
    await start()
    for name, registered, is_synced in [
        ("help", {}, False),
        ("help", {"contexts": [2, 0, 1], "name_localizations": None}, False),
        ("help", {"contexts": [0]}, True),
        ("help", {"dm_permission": False}, True),
        ("help", {"integration_types": [0, 1]}, True),
        ("help", {"description": "from an older release"}, True),
        ("settings", {"contexts": [0, 1]}, True),
        ("settings", {"default_member_permissions": None}, True),
    ]:
        next(c for c in mock.world.commands[GLOBAL] if c["name"] == name).update(registered)
        assert bool(await start()) == is_synced, registered


async def test_the_bot_starts_though_the_days_creations_are_used_up(start, mock, monkeypatch):
    monkeypatch.setattr(sync, "START_SECONDS", 0.2)
    mock.rest.fail("PUT .*/commands", 429, code=30034, retry_after=7200)
    async with asyncio.timeout(60):
        assert await start() == [GLOBAL]
    assert places(mock) == set()


async def test_a_refused_sync_is_explained_and_not_repeated(start, mock, caplog):
    mock.rest.fail("GET .*/guilds/42/commands", 403, code=50001)
    assert await start(dev_guild_id=42) == []
    assert "invite it there" in caplog.text
    mock.rest.fail("PUT .*/commands", 400, code=50035)
    assert await start() == [GLOBAL]
    [error] = [record for record in caplog.records if record.levelno >= logging.ERROR]
    assert "cannot be registered" in error.message


async def test_commands_are_offered_to_accounts_once_the_portal_allows_it(
    start, mock, monkeypatch, caplog
):
    def offered():
        commands = mock.world.commands[GLOBAL]
        return {c["name"]: (c["integration_types"], c["contexts"]) for c in commands}

    caplog.set_level(logging.INFO)
    await start()
    assert offered()["ghost"] == ([0], None) and "tick User Install" in caplog.text
    with monkeypatch.context() as patch:
        patch.setitem(APPLICATION, "integration_types_config", {"0": {}, "1": {}})
        assert (await start(), await start()) == ([GLOBAL], [])
    assert "integration_type=1" in caplog.text
    found = offered()
    assert found.pop("settings") == ([0], [0])
    assert all(where == ([0, 1], [0, 1, 2]) for where in found.values())
    assert await start() == [GLOBAL]
