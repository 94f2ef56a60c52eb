import discord

from engines.codenames.teams import Colour
from tests.discord_play.room import labels_of, private_text, text_of


def seats_of(table):
    return {player.name: player.seat for player in table.players}


async def test_start_opens_a_lobby_with_the_starter_seated(room, ann):
    await room.command(ann, "start")
    [lobby] = room.messages
    assert "Guessers: Ann" in text_of(lobby)
    assert "Spymaster: 🤖 AI" in text_of(lobby)
    await room.press(ann, "Start")
    assert (await room.table()).running
    assert lobby.id not in [message.id for message in room.messages]


async def test_a_spymasters_seat_holds_one_person(room, ann, ben):
    await room.command(ann, "start")
    await room.press(ann, "Red spymaster")
    assert "taken" in private_text(await room.press(ben, "Red spymaster"))


async def test_shuffle_makes_even_teams_with_a_spymaster_each(room, ann, ben, cleo, dev):
    await room.command(ann, "start")
    for person in (ben, cleo, dev):
        await room.press(person, "Red guesser")
    await room.press(ben, "Shuffle")
    table = await room.table()
    assert sorted(seats_of(table).values()) == sorted(table.seats)


async def test_an_onlooker_cannot_start_or_shuffle(room, ann, onlooker):
    await room.command(ann, "start")
    for label in ("Start", "Shuffle"):
        assert "not in this game" in private_text(await room.press(onlooker, label))


async def test_the_lobby_closes_when_its_last_player_leaves(room, ann):
    await room.command(ann, "start")
    await room.press(ann, "Leave")
    [closed] = room.messages
    assert "closed" in closed.content
    assert labels_of(closed) == []
    await room.command(ann, "start", mode="solo")
    assert (await room.table()).running


async def test_a_channel_holds_one_game(room, ann, ben):
    await room.command(ann, "start")
    assert "already open" in private_text(await room.command(ben, "start", mode="solo"))


async def test_rematch_reopens_the_lobby_rotated_with_tonights_tally(
    room, four, ann, ben, onlooker
):
    await room.give_clue(ann)
    await room.press(ben, (await room.words(Colour.ASSASSIN))[0])
    assert "not in this game" in private_text(await room.press(onlooker, "Rematch"))
    await room.press(ben, "Rematch")
    table = await room.table()
    assert table.in_lobby
    assert seats_of(table) == {
        "Ann": "red-guessers",
        "Ben": "red-spymaster",
        "Cleo": "blue-guessers",
        "Dev": "blue-spymaster",
    }
    assert "Tonight: 🔴 Red **0** · 🔷 Blue **1**" in text_of(room.controls)


async def test_start_names_every_missing_permission_before_dealing(server, ann):
    denied = discord.PermissionOverwrite(attach_files=False, add_reactions=False)
    room = server.room(overwrites={server.guild.default_role: denied})
    told = private_text(await room.command(ann, "start", mode="solo", input="reactions"))
    assert "**Attach Files** and **Add Reactions**" in told
    assert "Add Reactions" not in private_text(await room.command(ann, "start", mode="solo"))
    assert await room.table() is None


async def test_names_stay_text(server, room):
    await room.command(server.member("eve", nick="**@everyone** [x](y)"), "start")
    assert "\\*\\*@\u200beveryone\\*\\* \\[x\\](y)" in text_of(room.controls)


async def test_commands_without_a_game_say_how_to_start_one(room, ann):
    for name in ("pass", "key", "board", "end"):
        assert "/codenames start" in private_text(await room.command(ann, name))
    assert await ann.autocomplete(room.channel, "codenames guess", "word", "a") == []
