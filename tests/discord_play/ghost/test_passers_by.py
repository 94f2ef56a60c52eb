"""Somebody else's solo game: a seat in it, or a game of one's own."""

import pytest

from tests.discord_play.community.test_fair_records import records
from tests.discord_play.installs.conftest import Visit
from tests.discord_play.room import answer_of, labels_of, private_text, text_of
from tests.discord_play.test_ghost import group, pick

SEAT, OWN = "Take a seat", "Play my own game"


@pytest.fixture
def room(server):
    return server.room(kind="ghost")


async def take(room, person, label):
    offer = answer_of(await room.press(person, "Hint")).message
    await person.click(offer, label=label)
    return offer


async def lose_a_round(room, person):
    """Against an AI that challenges nonsense."""
    rounds = len((await room.state()).rounds)
    while len((state := await room.state()).rounds) == rounds:
        await (room.press(person, "Give up") if state.challenger else pick(room, person, "Q"))


async def test_every_control_and_command_makes_the_offer_and_changes_nothing(room, ann, ben):
    await room.command(ann, "start", variant="super", calls="manual", level="perfect")
    await room.press(ann, "S")
    before = await room.table()
    results = [await room.press(ben, label) for label in ("A", *labels_of(room.board)[16:])]
    results += [await pick(room, ben, "B"), await room.command(ben, "play", letter="a")]
    results += [await room.command(ben, name) for name in ("challenge", "hint", "call", "start")]
    results.append(await room.command(ben, "prove", word="ghost"))
    assert all(labels_of(answer_of(result).message)[:2] == [SEAT, OWN] for result in results)
    assert (await room.table()).revision == before.revision


async def test_a_newcomer_plays_from_the_next_round_level_with_the_loser(server, room, ann, ben):
    await room.command(ann, "start", level="perfect", lives=3)
    await room.press(ann, "S")
    assert "from the next round" in (await take(room, ben, SEAT)).content
    assert "next round" in private_text(await room.press(ben, "A"))
    assert room.board.content.startswith(f"<@{ann.id}>")
    await server.restart()
    await lose_a_round(room, ann)
    assert "`G _ _` Ben" in text_of(room.board)
    people = {ann.id: ann, ben.id: ben}
    while (table := await room.table()).running:
        person = people[table.awaited[0].id]
        await (room.press(person, "Give up") if table.state.challenger else pick(room, person, "Q"))
    assert all(len(results) == 1 for results in await records(room, ann, ben))
    await room.press(ben, "Rematch")
    assert "3 players" in room.messages[-1].content


async def test_the_host_may_play_on_alone_and_a_look_in_leaves_no_trace(room, ann, ben, cleo):
    await room.command(ann, "start", level="perfect", lives=1)
    before = await room.table()
    await take(room, ben, SEAT)
    assert len((await room.state()).alive) == 3
    assert "host to decide" in private_text(await room.press(ben, "Play without Ben"))
    await room.press(ann, "Play without Ben")
    assert labels_of(answer_of(await room.press(ben, "Join")).message) == [OWN]
    await take(room, cleo, SEAT)
    await cleo.click(answer_of(await room.press(cleo, "More")).message, label="Leave")
    after = await room.table()
    assert (after.state, after.options) == (before.state, before.options)

    await room.press(ann, "S")
    await take(room, cleo, SEAT)
    await lose_a_round(room, ann)  # which decides the game before Cleo is in
    assert "AI** wins" in room.messages[-1].content
    assert await records(room, ann, ben, cleo) == [["lost"], [], []]


async def test_a_seat_alone_does_not_end_somebodys_game_or_oust_them(room, ann, ben):
    await room.command(ann, "start", level="perfect")
    await take(room, ben, SEAT)
    assert "not played" in private_text(await room.command(ben, "end"))
    more = answer_of(await room.press(ben, "More")).message
    assert "not played" in private_text(await room.choose(ben, more, [str(ann.id)]))
    assert (table := await room.table()).running and table.player(ann.id)
    await room.press(ann, "S")
    await pick(room, ben, "Q")
    await room.command(ben, "end")
    assert (await room.table()).finished


async def test_a_game_of_ones_own_is_private_and_takes_ones_commands(server, room, ann, ben):
    await room.command(ann, "start", level="perfect", lives=1, timer=600)
    hers = await room.table()
    await take(room, ben, OWN)
    his = Visit(server, room.channel, ben, "ghost", server.guild.id)
    assert his.board.flags.ephemeral and (await his.table()).options.level == "perfect"
    await his.run("play", letter="s")
    await server.restart()
    await take(room, ben, OWN)
    assert (await his.state()).fragment.startswith("s")
    while not (state := await his.state()).over:
        await (his.tap("Give up") if state.challenger else his.choose(ben, his.board, ["Q"]))
    await his.tap("Rematch")
    assert (await his.table()).running
    await his.run("end")
    assert (await his.table()).finished and len(room.messages) == 1
    assert (await room.table()).state == hers.state


async def test_a_full_group_game_is_no_dead_end(room, ann, ben, cleo):
    await group(room, (ann, ben))
    assert labels_of(answer_of(await room.press(cleo, "A")).message) == [OWN]
    await room.press(ben, "Leave")
    await take(room, cleo, SEAT)
    assert (await room.table()).player(cleo.id).seat == "seat2"
