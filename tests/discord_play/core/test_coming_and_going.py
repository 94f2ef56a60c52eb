import discord
import pytest

from host.tables.actions import IDLE_SECONDS
from host.tables.seating import OFFER_SECONDS
from tests.discord_play.room import answer_of, labels_of, private_text, text_of


@pytest.fixture
def moderator(server):
    role = server.guild.create_role("mod", permissions=discord.Permissions(manage_messages=True))
    return server.member("Mo", roles=[role])


async def test_a_latecomer_joins_with_one_tap_and_may_switch_seats(room, ann, ben):
    await room.start_teams({ann: "Red guesser"})
    told = answer_of(await room.press(ben, "Join")).message
    assert "Blue guesser" in told.content
    await ben.click(told, label="Switch to Red guesser")
    assert "Guessers: Ann (host), Ben" in text_of(room.controls)


async def test_hosting_passes_on_and_the_team_is_offered_the_vacant_seat(room, four, ann, ben):
    await room.press(ann, "Leave")
    assert "Ann left. Ben hosts now." in text_of(room.controls)
    assert f"<@{ben.id}> the Red spymaster seat is free" in room.nudges[0].content
    assert (await room.state()).turns == ()
    await room.press(ben, "Be Red spymaster")
    assert "Give clue" in room.nudges[0].content
    assert "Be Red spymaster" not in labels_of(room.controls)


async def test_the_ai_takes_a_seat_that_nobody_wants_even_across_a_restart(server, room, four, ann):
    await room.press(ann, "Leave")
    await server.env.advance_time(OFFER_SECONDS / 2)
    await server.restart()
    assert (await room.state()).turns == ()
    await server.env.advance_time(OFFER_SECONDS / 2 + 1)
    assert (await room.state()).open_turn.clue.targets
    assert "The AI is now the Red spymaster" in text_of(room.controls)


async def test_only_its_own_team_can_hand_a_seat_to_the_ai(room, four, ann, ben, dev):
    await room.press(ann, "Leave")
    assert "other team" in private_text(await room.press(dev, "AI as Red spymaster"))
    await room.press(ben, "AI as Red spymaster")
    assert (await room.state()).open_turn


async def test_the_ai_guesses_once_the_last_guesser_has_left(room, four, ann, ben):
    await room.give_clue(ann)
    await room.press(ben, "Leave")
    assert (await room.state()).revealed


async def test_a_deserted_game_waits_and_never_blocks_the_channel(room, ann, ben):
    await room.start_teams({ann: "Red guesser"})
    before = await room.table()
    await room.press(ann, "Leave")
    assert await room.state() == before.state
    assert "Everybody has left" in text_of(room.controls)
    await room.command(ben, "start", mode="solo")
    assert (await room.table()).id != before.id
    assert sum("Game ended" in text_of(message) for message in room.messages) == 1


async def replace_player(room, person, target):
    menu = answer_of(await room.press(person, "More")).message
    await room.choose(person, menu, [str(target.id)])


async def test_the_host_replaces_someone_who_has_vanished(room, four, ann, dev):
    await replace_player(room, ann, dev)
    assert (await room.table()).player(dev.id) is None
    assert "Dev was replaced" in text_of(room.controls)


async def test_a_vote_replaces_even_the_host(room, four, ann, ben, cleo, onlooker):
    await replace_player(room, ben, ann)
    await room.press(ben, "Vote to replace Ann")
    assert "not in this game" in private_text(await room.press(onlooker, "Vote to replace Ann"))
    assert (await room.table()).player(ann.id)
    await room.press(cleo, "Vote to replace Ann")
    table = await room.table()
    assert (table.player(ann.id), table.host_id) == (None, ben.id)


async def test_with_three_or_more_people_ending_takes_a_majority(
    room, four, ben, cleo, dev, onlooker
):
    assert "Only its players" in private_text(await room.command(onlooker, "end"))
    assert "2 more votes" in private_text(await room.command(ben, "end"))
    await room.press(ben, "Vote to end")
    await room.press(cleo, "Vote to end")
    assert (await room.table()).running
    await room.press(dev, "Vote to end")
    assert (await room.table()).outcome.abandoned
    assert "(assassin)" in room.board.attachments[0].description


async def test_the_host_ends_a_game_alone(room, four, ann):
    await ann.click(answer_of(await room.press(ann, "More")).message, label="End game")
    assert (await room.table()).finished


async def test_a_moderator_ends_a_game_from_outside(room, four, moderator):
    await room.command(moderator, "end")
    assert "Mo ended the game" in text_of(room.controls)


async def test_either_of_two_people_ends_a_game(room, ann, ben):
    await room.start_teams({ann: "Red spymaster", ben: "Red guesser"})
    await room.command(ben, "end")
    assert (await room.table()).finished


async def test_anyone_may_end_a_game_that_has_gone_idle(server, room, four, onlooker):
    await server.env.advance_time(IDLE_SECONDS)
    await room.command(onlooker, "end")
    assert (await room.table()).finished


async def test_someones_leaving_can_make_a_majority(room, four, ben, cleo, dev):
    for voter in (ben, cleo):
        await room.command(voter, "end")
    await room.press(dev, "Leave")
    assert (await room.table()).finished


async def test_nobody_changes_sides_to_meddle(room, four, ann, dev):
    await room.press(dev, "Leave")
    await room.press(dev, "Join")
    assert (await room.table()).player(dev.id).seat == "blue-guessers"
    await room.press(ann, "Leave")
    assert "other team" in private_text(await room.press(dev, "Be Red spymaster"))


async def test_a_seat_vacated_out_of_turn_is_offered_at_once(room, four, cleo, dev):
    await room.press(cleo, "Leave")
    assert any(f"<@{dev.id}> the Blue spymaster seat" in nudge.content for nudge in room.nudges)
