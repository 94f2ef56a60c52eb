import re

import pytest

from tests.discord_play.room import answer_of, labels_of, private_text, text_of
from tests.discord_play.running import DAY, HOUR, MINUTE, gateway, go_down, now, sent


@pytest.fixture
def room(server):
    return server.room(kind="ghost")


@pytest.fixture
async def pair(room, ann, ben):
    """Ann hosts, and is first to play, with 20 seconds a turn."""
    await room.command(ann, "start", mode="group", timer=20)
    await room.press(ben, "Join")
    await room.press(ann, "Start")


def shown_left(room):
    found = re.search(r"<t:(\d+):R>", text_of(room.messages[-1]))
    return found and int(found[1]) - now(room.server)


async def rounds(room):
    return len((await room.state()).rounds)


async def test_running_out_of_time_loses_one_round_and_says_so(server, room, pair, ann, ben):
    await server.env.advance_time(12)
    assert shown_left(room) == 8
    await room.command(ann, "play", letter="q")
    await server.env.advance_time(19)
    assert await rounds(room) == 0
    await server.env.advance_time(2)
    assert await rounds(room) == 1
    assert "Ben ran out of time" in room.messages[-2].content
    assert shown_left(room) == 19


@pytest.mark.parametrize("crash", [True, False], ids=["crash", "shutdown"])
async def test_a_timer_waits_out_the_downtime_and_then_expires(server, room, ann, crash):
    await room.command(ann, "start", timer=60)
    await server.env.advance_time(20)
    await go_down(server, HOUR, crash)
    assert (await rounds(room), shown_left(room)) == (0, 40)
    await server.restart()
    await server.env.advance_time(39)
    assert await rounds(room) == 0
    await server.env.advance_time(2)
    assert await rounds(room) == 1


@pytest.mark.parametrize(
    ("lost", "back"),
    [
        ([["disconnect"]], [["resumed"]]),
        ([["disconnect"]], [["ready"]]),
        ([["disconnect"], ["shard_disconnect", 1], ["resumed"]], [["shard_ready", 1]]),
    ],
)
async def test_no_turn_is_lost_with_the_gateway(server, room, pair, lost, back):
    await server.env.advance_time(17)
    for event in lost:
        await gateway(server, *event)
    await server.env.advance_time(10 * MINUTE)
    for event in back:
        await gateway(server, *event)
    assert (await rounds(room), shown_left(room)) == (0, 10)  # three seconds would not be fair
    await server.env.advance_time(11)
    assert await rounds(room) == 1


async def test_no_turn_is_lost_while_the_machine_sleeps(server, room, pair):
    await server.env.advance_time(5)
    server.env._move_clock(server.env._virtual_time + HOUR)
    await server.env.settle()
    assert (await rounds(room), shown_left(room)) == (0, 15)


async def test_the_host_pauses_and_resumes_with_the_time_kept(server, room, pair, ann, ben):
    await server.env.advance_time(8)
    assert "Only the host" in private_text(await room.press(ben, "Pause"))
    await room.press(ann, "Pause")
    assert "**Paused**, with 12 seconds left" in text_of(room.messages[-1])
    assert "paused" in private_text(await room.command(ann, "play", letter="q"))
    await go_down(server, 30 * MINUTE)
    assert "Only the host" in private_text(await room.press(ben, "Resume"))
    await room.press(ann, "Resume")
    assert (shown_left(room), room.messages[-1].mentions[0].id) == (12, ann.id)
    await server.env.advance_time(13)
    assert await rounds(room) == 1


async def test_a_paused_game_is_anybodys_after_an_hour(server, room, ann, onlooker):
    await room.command(ann, "start")
    await ann.click(answer_of(await room.press(ann, "More")).message, label="Pause")
    await server.env.advance_time(HOUR - 1)
    assert "paused for an hour" in private_text(await room.command(onlooker, "end"))
    await server.env.advance_time(1)
    assert "anyone may end it" in private_text(await room.command(onlooker, "start"))
    assert "ended" in private_text(await room.command(onlooker, "end"))


async def test_a_game_walked_away_from_pauses_itself_and_goes_idle(
    server, room, pair, ben, onlooker
):
    await server.env.advance_time(61)
    posted = sent(server)
    assert not room.messages[-1].mentions
    await server.env.advance_time(10 * MINUTE)
    assert (await rounds(room), sent(server)) == (3, posted)
    await server.env.advance_time(4 * MINUTE)  # 15 since the last move, but not since the pause
    assert "anyone may end it" in private_text(await room.command(onlooker, "start"))
    await room.press(ben, "Resume")
    assert shown_left(room) == 20


async def test_the_clock_stops_at_a_deserted_table_and_a_newcomer_has_the_whole_turn_once(
    server, room, ann, ben
):
    await room.command(ann, "start", timer=20)
    await server.env.advance_time(15)
    await room.press(ann, "Leave")
    await server.env.advance_time(HOUR)
    assert (await rounds(room), shown_left(room)) == (0, None)
    await room.press(ben, "Join")
    assert shown_left(room) == 20
    await server.env.advance_time(5)
    await room.press(ben, "Leave")
    await room.press(ben, "Join")
    assert shown_left(room) == 15


async def test_retyping_nonsense_does_not_stall_for_ever(room, pair, ann, ben):
    await room.command(ann, "play", letter="q")
    await room.command(ben, "challenge")
    allowed = []
    for word in ("qzzza", "qzzzb", "qzzza"):
        await room.command(ann, "prove", word=word)
        allowed.append(shown_left(room))
    assert allowed == [20, 10, 5]


async def test_a_rematch_keeps_the_timer(server, room, ann):
    assert "from 10 to 3600" in private_text(await room.command(ann, "start", timer=3))
    await room.command(ann, "start", timer=10, lives=1, variant="super")
    assert "Pause" in labels_of(room.messages[-1])
    await server.env.advance_time(11)
    assert "AI** wins" in text_of(room.messages[-1])
    await room.press(ann, "Rematch")
    assert shown_left(room) == 10


async def test_abandoned_games_close_after_a_day_with_no_new_message(server, room, ann):
    lobby, board = server.room("lobby", "ghost"), server.room("board", "connections")
    cards = server.room("cards")
    await lobby.command(ann, "start", mode="group")
    await cards.command(ann, "start", mode="solo")
    for each in (room, board):
        await each.command(ann, "start")
    for _ in range(8):
        await ann.send(room.channel, "chat that buries the game")
    rooms, posted = (room, lobby, board, cards), sent(server)
    await server.env.advance_time(DAY - 1)
    assert not any([(await each.table()).finished for each in rooms])
    await server.env.advance_time(2)
    assert all([(await each.table()).outcome.abandoned for each in rooms])
    assert all("closed" in text_of(each.messages[-1]) for each in rooms)
    assert sent(server) == posted


async def test_a_game_in_a_dm_lasts_thirty_days(server):
    user = server.env.create_user("Dee")
    room = server.dm(user)
    room.kind = "ghost"
    await room.command(user, "start")
    await server.env.advance_time(30 * DAY - 1)
    assert (await room.table()).running
    await server.env.advance_time(2)
    assert "Nobody played for 30 days" in text_of(room.messages[-1])


async def test_an_idle_lobby_gives_way_to_a_new_game(server, room, ann, ben):
    await room.command(ann, "start", mode="group")
    assert "already open" in private_text(await room.command(ben, "start"))
    await server.env.advance_time(15 * MINUTE)
    assert "You start" in private_text(await room.command(ben, "start"))


async def test_a_shared_connections_board_can_be_paused(server, ann):
    room = server.room(kind="connections")
    await room.command(ann, "start")
    await ann.click(answer_of(await room.press(ann, "More")).message, label="Pause")
    assert "paused" in private_text(await room.command(ann, "hint"))
    assert "paused" in private_text(await room.press(ann, labels_of(room.messages[-1])[0]))
    await room.press(ann, "Resume")
    assert "Submit" in labels_of(room.messages[-1])


async def test_a_clue_and_its_guesses_are_timed_apart(server, ann, ben, cleo):
    room = server.room()
    seats = {ann: "Red spymaster", ben: "Red guesser", cleo: "Blue spymaster"}
    await room.start_teams(seats, timer=10)

    def shown():
        return "\n".join(map(text_of, room.messages))

    assert f"<t:{now(server) + 20:.0f}:R>" in shown()
    await server.env.advance_time(15)
    await room.give_clue(ann)
    assert f"<t:{now(server) + 10:.0f}:R>" in shown()
    await server.env.advance_time(11)
    assert [nudge.mentions[0].id for nudge in room.nudges] == [cleo.id]
    await room.press(ann, "Pause")
    assert (room.nudges, "**Paused**, with 9 seconds left" in shown()) == ([], True)
