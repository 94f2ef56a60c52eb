import pytest

from engines.codenames.state import Ending
from engines.codenames.teams import Colour
from tests.discord_play.room import private_text, text_of


@pytest.fixture(params=["codenames", "pictures"])
async def room(request, server, ann, ben, cleo, dev):
    room = server.room(kind=request.param)
    seats = {ann: "Red spymaster", ben: "Red guesser", cleo: "Blue spymaster", dev: "Blue guesser"}
    words = {"clues": "words"} if room.kind == "pictures" else {}
    await room.start_teams(seats, timer=60, **words)
    return room


async def endings(room):
    return [turn.ending for turn in (await room.state()).turns]


async def test_the_first_clue_has_extra_time_and_guesses_are_timed_apart(server, room, ann):
    assert f"<t:{(await room.table()).turn_ends_at:.0f}:R>" in text_of(room.board)
    await server.env.advance_time(110)
    await room.give_clue(ann)
    await server.env.advance_time(55)
    assert await endings(room) == [None]
    await server.env.advance_time(10)
    assert await endings(room) == [Ending.TIMED_OUT]
    assert (await room.state()).team is Colour.BLUE
    await server.env.advance_time(61)
    assert await endings(room) == [Ending.TIMED_OUT] * 2


async def test_a_timer_expires_across_a_restart_and_lasts_into_the_rematch(server, room, ann):
    await room.give_clue(ann)
    await server.env.advance_time(20)
    await server.restart()
    assert await endings(room) == [None]
    await server.env.advance_time(65)
    assert await endings(room) == [Ending.TIMED_OUT]
    await room.command(ann, "end")
    await room.press(ann, "Rematch")
    await room.press(ann, "Start")
    assert ":R>" in text_of(room.board)


async def test_a_pause_stops_the_clock_and_the_moves(server, room, ann):
    await room.press(ann, "Pause")
    await server.env.advance_time(600)
    assert "paused" in private_text(await room.command(ann, "clue", word="calendar", count=1))
    await room.press(ann, "Resume")
    await room.give_clue(ann)
    assert await endings(room) == [None]
