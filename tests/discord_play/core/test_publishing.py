import discord
import pytest
from simcord.backend.models import Overwrite

from cogs.codenames.pages import LETTERS
from engines.codenames.teams import Colour
from host.play.drawing import RETRY_SECONDS
from tests.discord_play.room import controls_of, private_text, text_of

MESSAGE = "*/messages/*"  # through a channel or a token


def pings(server):
    """Who was notified by each new message so far."""
    posts = [r.json for r in server.env.http_requests if r.method == "POST" and r.json]
    allowed = [post.get("allowed_mentions", {}).get("users") for post in posts]
    return [[int(user) for user in users] for users in allowed if users]


def guessed(room):
    return [button.label for button in controls_of(room.board) if button.disabled]


@pytest.fixture
def janitor(server):
    role = server.guild.create_role("mod", permissions=discord.Permissions(manage_messages=True))
    return server.member("Jan", roles=[role])


async def test_a_move_edits_in_place_and_only_a_new_turn_pings(server, room, four, ann, ben):
    before = (room.board.id, room.controls.id)
    await room.give_clue(ann)
    await room.press(ben, (await room.words(Colour.RED))[0])
    await room.command(ben, "board")
    assert pings(server) == [[ann.id], [ben.id]]
    assert [nudge.content for nudge in room.nudges] == [f"<@{ben.id}> your clue is **CALENDAR 2**."]
    assert (room.board.id, room.controls.id) > before
    assert len(room.messages) == 3


async def test_a_deleted_board_comes_back_above_its_controls(room, four, ann, janitor):
    await janitor.delete(room.board)
    await room.give_clue(ann)
    board, controls, _ = room.messages
    assert (board.id, controls.id) == (room.board.id, room.controls.id)
    assert "CALENDAR 2" in text_of(board)


async def test_deleted_controls_come_back_with_their_letters(room, ann, janitor):
    await room.command(ann, "start", mode="solo", input="reactions")
    await janitor.delete(room.controls)
    await room.command(ann, "guess", word=(await room.words(Colour.RED))[0])
    assert [str(reaction.emoji) for reaction in room.controls.reactions] == list(LETTERS[15:])


async def test_the_next_turn_brings_a_buried_board_down(room, four, ann, ben):
    board = room.board
    await ben.send(room.channel, "a word or two buries nothing")
    await room.give_clue(ann)
    assert room.board.id == board.id
    for line in range(6):
        chat = await ben.send(room.channel, f"chat {line}")
    await room.press(ben, (await room.words(Colour.RED))[0])
    assert room.board.id == board.id  # not from under a finger in mid-turn
    await room.press(ben, "Pass")
    assert room.board.id > chat.id
    assert len(room.messages) == 3


@pytest.mark.parametrize("code", [30046, 50083])
async def test_a_message_that_cannot_be_edited_is_posted_again(server, room, ann, code):
    await room.command(ann, "start", mode="solo")
    word = (await room.words(Colour.BLUE))[0]
    old = room.controls.id
    server.env.inject_error("PATCH", MESSAGE, status=400, code=code, times=None)
    await room.press(ann, word)
    assert guessed(room) == [word]
    assert [message.id > old for message in room.messages] == [True, True]


@pytest.mark.parametrize("recovery", ["retry", "restart"])
async def test_a_move_that_could_not_be_drawn_is_drawn_later(server, room, ann, recovery):
    await room.command(ann, "start", mode="solo")
    word = (await room.words(Colour.BLUE))[0]
    server.env.inject_error("PATCH", MESSAGE, status=500)
    await room.press(ann, word)
    assert guessed(room) == []
    await (server.restart() if recovery == "restart" else server.env.advance_time(RETRY_SECONDS[0]))
    await server.env.settle()
    assert guessed(room) == [word]


async def test_a_restart_with_nothing_to_do_sends_nothing(server, room, four):
    sent = len(server.env.http_requests)
    await server.restart()
    assert [r.path for r in server.env.http_requests[sent:] if r.method != "GET"] == []


async def test_a_permission_lost_in_mid_game_is_named_and_costs_nothing(server, room, ann):
    await room.command(ann, "start", mode="solo")
    deny = discord.Permissions(embed_links=True).value
    server.env.backend.set_overwrite(room.channel.id, Overwrite(server.guild.id, 0, 0, deny))
    told = private_text(await room.press(ann, (await room.words(Colour.BLUE))[0]))
    assert "Embed Links" in told
    assert not (await room.state()).revealed


async def test_a_game_that_cannot_be_posted_says_so_and_blocks_nothing(server, room, ann):
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    assert "could not post" in private_text(await room.command(ann, "start", mode="solo"))
    assert (await room.table()).finished


async def test_the_end_of_a_buried_game_is_brought_down(room, four, ann):
    for line in range(6):
        chat = await ann.send(room.channel, f"chat {line}")
    await room.command(ann, "end")
    assert room.board.id > chat.id
