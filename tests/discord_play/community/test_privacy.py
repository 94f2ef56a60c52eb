import json

import discord
import pytest

from engines.codenames.teams import Colour
from tests.discord_play.community.test_statistics import solve
from tests.discord_play.connections.test_connections import DAY, TYPED, groups_of, todays_groups
from tests.discord_play.room import answer_of, labels_of, private_text, text_of
from tests.discord_play.test_ghost import group, spell
from tests.host.records import tables_naming

FORM = dict(zip("0123", TYPED.splitlines(), strict=True))


@pytest.fixture
def zed(server):
    """A name that is in no word list."""
    return server.member("Zedrique")


@pytest.fixture
def manager(server):
    role = server.guild.create_role("admin", permissions=discord.Permissions(manage_guild=True))
    return server.member("Max", roles=[role])


async def naming(server, *texts):
    return await tables_naming(server.env.bot.host.store.engine, *texts)


async def tap(person, room, label):
    menu = answer_of(await person.slash(room.channel, "privacy")).message
    return answer_of(await person.click(menu, label=label)).message


async def delete(person, room, label="Delete my data", answer="Delete for good"):
    question = await tap(person, room, label)
    await person.click(question, label=answer)
    [told] = [m for m in room.channel.history(viewer=person) if m.id == question.id]
    return told.content


async def exported(person, room):
    [file] = (await tap(person, room, "Export my data")).attachments
    return (await file.read()).decode()


async def solve_daily(server, room, person):
    await room.command(person, "daily")
    for words in await todays_groups(server):
        await room.command(person, "guess", words=", ".join(words))


async def remove_bot(server):
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()


async def test_after_every_game_a_deletion_leaves_no_cell_with_the_id_or_name(
    server, home, room, zed, ann, ben
):
    await room.start_teams({zed: "Red spymaster", ann: "Red guesser", ben: "Blue guesser"})
    await room.give_clue(zed)
    await room.press(ann, (await room.words(Colour.ASSASSIN))[0])
    ghost, puzzles = server.room("ghost", "ghost"), server.room("puzzles", "connections")
    await solve_daily(server, puzzles, zed)
    await solve(puzzles, zed)
    await zed.submit_modal(await puzzles.command(zed, "create"), FORM)
    await puzzles.press(zed, "Play")
    for words in await groups_of(puzzles):
        await puzzles.command(ann, "guess", words=", ".join(words))
    await server.env.advance_time(2 * DAY)
    await group(ghost, [zed, ann, ben])
    await spell(ghost, [zed, ann, ben], "QUI")
    await puzzles.command(zed, "start")
    await puzzles.press(zed, (await groups_of(puzzles))[0][0])
    await zed.user.slash("connections import", file=("mine.txt", TYPED.encode()))
    shared = [kind for kind, each in server.env.bot.games.items() if each.game.categories()]
    for number, kind in enumerate(shared):
        await zed.user.slash(f"{kind} start")
        ended = server.room(f"ended{number}", kind)
        await ended.command(zed, "start")
        await ended.command(zed, "end")
        assert (await ended.table()).player(zed.id)
    await room.start_teams({zed: "Red partner", ben: "Blue partner"}, mode="duet")
    await room.give_clue(zed)
    await room.command(ben, "end")
    await server.room("lobby").command(zed, "start")
    assert len(await naming(server, zed.id, zed.name)) == 8

    assert await delete(zed, room) == "Your data is deleted."
    assert await naming(server, zed.id, zed.name) == set()
    if server.env.bot.host.store.engine.dialect.name == "sqlite":
        on_disk = b"".join(file.read_bytes() for file in home.glob("*.db*"))
        assert (b"Ann" in on_disk, zed.name.encode() in on_disk) == (True, False)
    assert [player.name for player in (await ghost.table()).players] == ["Ann", "Ben"]
    assert (await ghost.table()).running
    assert zed.name not in text_of(ghost.messages[-1])
    board = await ann.slash(room.channel, "leaderboard")
    assert "**Ann** · 1 win in 2" in text_of(board.response.message)


async def test_a_spymaster_cannot_delete_their_way_to_guessing(server, room, zed, ann):
    await room.start_teams({zed: "Red spymaster", ann: "Red guesser"})
    assert "until a day after it ends" in await delete(zed, room)
    assert await naming(server, zed.name) == set()
    await server.restart()
    told = await room.press(zed, "Join")
    assert "guesser" not in private_text(told) + str(labels_of(answer_of(told).message))
    await delete(zed, room)
    await room.command(ann, "end")
    await server.env.advance_time(DAY + 1)
    assert await naming(server, zed.id, zed.name) == set()


async def test_an_author_cannot_delete_their_way_to_playing_their_puzzle(server, zed):
    room = server.room(kind="connections")
    await zed.submit_modal(await room.command(zed, "create"), FORM)
    await room.press(zed, "Play")
    await delete(zed, room)
    assert await naming(server, zed.name) == set()
    assert "You wrote this" in private_text(await room.press(zed, "WHISK"))


async def test_deleting_does_not_deal_todays_daily_again(server, zed):
    room = server.room(kind="connections")
    await solve_daily(server, room, zed)
    assert "today's daily" in await delete(zed, room)
    assert await naming(server, zed.name) == set()
    again = answer_of(await room.command(zed, "daily")).message
    assert (labels_of(again)[:-1], "Streak: 0 days" in again.content) == (["Board as text"], True)
    await server.env.advance_time(3 * DAY)
    assert await naming(server, zed.id) == set()


async def test_a_deletion_that_is_not_confirmed_deletes_nothing(server, zed):
    room = server.room(kind="connections")
    await solve(room, zed)
    assert await delete(zed, room, answer="Keep it") == "Nothing was deleted."
    assert "standings" in await naming(server, zed.name)


async def test_an_export_has_ones_own_part_and_no_secret_or_other_person(server, room, zed, ann):
    puzzles = server.room("puzzles", "connections")
    await solve(puzzles, zed)
    await puzzles.command(zed, "daily")
    await zed.submit_modal(await puzzles.command(zed, "create"), FORM)
    await room.start_teams({ann: "Red spymaster", zed: "Red guesser"})
    text = await exported(zed, room)
    data = json.loads(text)
    assert data["user_id"] == str(zed.id)
    assert sorted(game["seat"] for game in data["games"]) == ["players", "players", "red-guessers"]
    assert [(r["line"], r["result"]) for r in data["results"]] == [("connections", "won")]
    assert "WHISK" in str(data["written"])
    assert all(game["state"] is None for game in data["games"])
    answers = {word for words in await todays_groups(server) for word in words}
    secrets = [str(ann.id), "Ann", "assassin", *(word for word in answers if word not in TYPED)]
    assert [secret for secret in secrets if f'"{secret}"' in text] == []


async def test_only_a_manager_deletes_a_servers_data_at_once(server, room, ann, manager):
    puzzles = server.room("puzzles", "connections")
    await solve(puzzles, ann)
    await puzzles.command(manager, "import", file=("ours.txt", TYPED.encode()))
    await room.command(ann, "start", mode="solo")
    menu = answer_of(await ann.slash(room.channel, "privacy")).message
    assert labels_of(menu) == ["Export my data", "Delete my data"]
    assert "30 days" in text_of(menu)
    assert "is deleted" in await delete(manager, room, "Delete this server's data")
    assert await naming(server, server.guild.id, ann.id) == {"servers"}
    await solve(puzzles, ann)


async def test_a_manager_who_lost_the_permission_cannot_confirm(server, room, manager):
    question = await tap(manager, room, "Delete this server's data")
    with server.env.time_context():
        server.env.backend.get_member(server.guild.id, manager.id).role_ids.clear()
    assert "Manage Server" in private_text(await manager.click(question, label="Delete for good"))


async def test_a_servers_data_goes_thirty_days_after_removal_across_a_restart(server, manager):
    room = server.room(kind="connections")
    await solve(room, manager)
    await room.command(manager, "import", file=("ours.txt", TYPED.encode()))
    await manager.user.slash("connections import", file=("mine.txt", TYPED.encode()))
    await remove_bot(server)
    await server.env.advance_time(10.5 * DAY)
    await server.restart()
    await server.env.advance_time(19.5 * DAY - 60)
    assert await naming(server, server.guild.id) >= {"games", "results", "standings", "shelf"}
    await server.env.advance_time(120)
    assert await naming(server, server.guild.id) == set()
    await server.env.advance_time(2 * DAY)
    assert await naming(server, manager.id) == {"shelf"}


async def test_a_removal_while_the_bot_was_off_is_found_at_start_up(server, ann):
    await solve(server.room(kind="connections"), ann)
    await server.env.bot.remove_cog("PrivacyCog")
    await remove_bot(server)
    await server.restart()
    await server.env.advance_time(29 * DAY)
    assert "games" in await naming(server, server.guild.id)
    await server.env.advance_time(DAY + 60)
    assert await naming(server, server.guild.id) == set()


@pytest.mark.parametrize("event", ["outage", "added again"])
async def test_a_server_that_still_has_the_bot_keeps_its_data(server, ann, event):
    await solve(server.room(kind="connections"), ann)
    backend, guild_id = server.env.backend, server.guild.id
    if event == "outage":
        backend.emit("GUILD_DELETE", {"id": str(guild_id), "unavailable": True})
    else:
        await remove_bot(server)
        await server.env.advance_time(29.9 * DAY)
        backend.emit("GUILD_CREATE", {"id": str(guild_id), "name": "Back", "member_count": 1})
    await server.env.advance_time(32 * DAY)
    assert await naming(server, guild_id) >= {"games", "results", "standings"}
