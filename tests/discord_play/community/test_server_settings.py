import discord
import pytest

from tests.discord_play.room import Room, answer_of, private_text
from tests.discord_play.running import HOUR, manager_of, settings


@pytest.fixture
def room(server):
    return server.room(kind="ghost")


@pytest.fixture
def manager(server):
    return manager_of(server)


async def test_settings_are_a_managers_outlive_a_restart_and_can_be_reset(server, room, manager):
    first = await settings(manager, room)
    await settings(manager, room, time_zone=" new york", timer=90, input="reactions", daily_hour=0)
    await server.restart()
    shown = await settings(manager, room, reset="input")
    for line in ("America/New", "1 minute 30 seconds", "Input: buttons", "00:00"):
        assert line in shown
    await settings(manager, room, reset="everything")
    assert await settings(manager, room) == first


async def test_settings_are_hidden_from_members_and_refused_if_a_server_shows_them(
    server, room, manager, ann
):
    assert "settings" in manager.available_commands(room.channel)
    assert "settings" not in ann.available_commands(room.channel)
    assert "settings" not in manager.user.available_commands()  # in a DM
    command = server.env.backend.find_command("settings", None)
    server.guild.set_command_permissions(int(command["id"]), {ann: True})
    assert "Manage Server" in await settings(ann, room, timer=30)
    assert "Timer: none" in await settings(manager, room)


async def test_one_bad_value_is_named_and_nothing_is_saved(room, manager):
    first = await settings(manager, room)
    for bad, cause in [
        ({"time_zone": "../../etc/passwd"}, "time zone"),
        ({"time_zone": "GMT+2"}, "time zone"),
        ({"pack": "@everyone"}, "no pack “@\u200beveryone”"),
        ({"timer": 5}, "from 10"),
        ({"remove_channel": room.channel}, "not on the list"),
    ]:
        assert cause in await settings(manager, room, difficulty="hard", **bad)
    assert await settings(manager, room) == first


async def test_time_zones_and_packs_complete_as_they_are_typed(room, manager):
    zones = await manager.autocomplete(room.channel, "settings", "time_zone", "madr")
    assert zones[0]["value"] == "Europe/Madrid"
    assert len(await manager.autocomplete(room.channel, "settings", "time_zone", "")) == 25
    pack = (await manager.autocomplete(room.channel, "settings", "pack", ""))[0]["value"]
    assert f"Pack: {pack}" in await settings(manager, room, pack=pack.upper())


async def test_ghost_takes_the_servers_defaults_unless_told_otherwise(room, manager):
    await settings(manager, room, difficulty="hard", timer=30)
    for command, given, expected in [
        ("challenge", {}, ("hard", 30)),
        ("start", {}, ("hard", 30)),
        ("start", {"level": "normal", "timer": 0}, ("normal", 0)),
    ]:
        await room.command(manager, command, **given)
        options = (await room.table()).options
        assert (options.level, options.timer) == expected
        await room.command(manager, "end")


async def test_games_open_only_in_the_chosen_channels_and_their_threads(server, room, manager):
    chosen = server.room("chosen", "ghost")
    await room.command(manager, "start")
    await settings(manager, room, add_channel=chosen.channel)
    assert "ended" in private_text(await room.command(manager, "end"))
    guide = answer_of(await manager.slash(room.channel, "help")).message
    refused = [await room.press(manager, "Rematch"), await manager.click(guide, label="Play")]
    for command in ("ghost start", "codenames start", "connections race", "connections daily"):
        refused.append(await manager.slash(room.channel, command))
    assert all(f"<#{chosen.channel.id}>" in private_text(result) for result in refused)

    parent = server.env.bot.get_channel(chosen.channel.id)
    await parent.create_thread(name="side", type=discord.ChannelType.public_thread)
    await server.env.settle()
    thread = Room(server, chosen.channel.threads[0], server.guild.id, "ghost")
    assert "You start" in private_text(await thread.command(manager, "start"))

    server.env.backend.delete_channel(chosen.channel.id)
    await server.env.settle()
    assert "You start" in private_text(await room.command(manager, "start"))


async def test_the_time_zone_decides_the_dailys_date_and_the_solver_minds_every_zone(
    server, manager
):
    room = server.room(kind="connections")
    await server.env.advance_time(12 * HOUR)
    await settings(manager, room, time_zone="Auckland")
    assert "Parlour #2" in private_text(await room.command(manager, "daily"))
    await server.env.advance_time(61 * HOUR)  # the 4th in UTC, but the 3rd in Honolulu
    await settings(manager, room, time_zone="Honolulu")
    store = server.env.bot.host.store
    begun = await store.latest("connections", f"daily:{manager.id}:2026-01-02")
    puzzle = begun.state.puzzle
    assert "daily" in private_text(
        await room.command(manager, "solve", words=", ".join(puzzle.words))
    )
    for group in puzzle.groups:
        await room.command(manager, "guess", words=", ".join(group.words))
    assert room.messages[-1].content.endswith("🔥 1 day")
