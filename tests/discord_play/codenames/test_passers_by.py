"""Somebody else's solo game: joining it, whose record it marks, and its rematch."""

import pytest

from cogs.codenames.pages import LETTERS
from engines.codenames.teams import Colour
from tests.discord_play.community.test_fair_records import records
from tests.discord_play.room import answer_of, labels_of, private_text


async def guess(room, person, colour, times=1):
    for _ in range(times):
        await room.command(person, "guess", word=(await room.words(colour))[0])


async def win(room, person):
    while (await room.table()).running:
        await guess(room, person, Colour.BLUE)


@pytest.fixture
async def joined(room, ann, ben):
    """Ann has found a card in her solo game, and Ben has joined it."""
    await room.command(ann, "start", mode="solo", difficulty="easy")
    await guess(room, ann, Colour.BLUE)
    await room.press(ben, "Join")


@pytest.mark.parametrize(("kind", "option"), [("codenames", "word"), ("pictures", "card")])
async def test_a_passer_by_changes_nothing_and_is_offered_join(server, ann, ben, kind, option):
    room = server.room(kind=kind)
    await room.command(ann, "start", mode="solo")
    before = await room.table()
    card = labels_of(room.board)[0]
    for result in (
        await room.press(ben, card),
        await room.press(ben, "Peek"),
        await room.command(ben, "guess", **{option: card if option == "word" else int(card)}),
        await room.command(ben, "pass"),
    ):
        offer = answer_of(result).message
        assert labels_of(offer) == ["Join"]
    assert (await room.table()).revision == before.revision
    await ben.click(offer, label="Join")
    await room.press(ben, card)
    assert 0 in (await room.state()).revealed


async def test_a_passers_by_letter_or_hint_changes_nothing(room, ann, ben):
    await room.command(ann, "start", role="spymaster")
    assert labels_of(answer_of(await room.press(ben, "Hint")).message) == ["Join"]
    assert not (await room.state()).assisted
    await room.command(ann, "end")
    await room.command(ann, "start", mode="solo", input="reactions")
    before = await room.table()
    await ben.react(room.board, LETTERS[0])
    await ben.unreact(room.board, LETTERS[0])
    assert (await room.table()).revision == before.revision


async def test_a_joiners_peek_leaves_the_starter_her_win(server, room, joined, ann, ben):
    await room.press(ben, "Peek")
    await server.restart()
    await win(room, ann)
    assert await records(room, ann, ben) == [["won"], ["assisted"]]


async def test_a_joiners_peek_does_not_save_the_starter_from_her_loss(room, joined, ann, ben):
    await room.press(ben, "Peek")
    await guess(room, ann, Colour.ASSASSIN)
    assert await records(room, ann, ben) == [["lost"], ["assisted"]]


async def test_a_joiner_who_peeks_and_then_guesses_wins_nothing_for_the_starter(
    room, joined, ann, ben
):
    await room.press(ben, "Peek")
    await win(room, ben)
    assert await records(room, ann, ben) == [[], ["assisted"]]


async def test_the_starters_peek_wins_nothing_for_a_joiner(room, joined, ann, ben):
    await room.press(ann, "Peek")
    await win(room, ben)
    assert await records(room, ann, ben) == [["assisted"], ["assisted"]]


async def test_a_joiner_who_barges_in_and_finds_the_assassin_loses_alone(room, joined, ann, ben):
    await guess(room, ben, Colour.RED)
    await guess(room, ben, Colour.ASSASSIN)
    assert await records(room, ann, ben) == [[], ["lost"]]


async def test_a_starter_who_is_behind_cannot_have_a_friend_lose_for_her(room, joined, ann, ben):
    await guess(room, ann, Colour.RED, times=2)
    await guess(room, ben, Colour.ASSASSIN)
    assert await records(room, ann, ben) == [["lost"], ["lost"]]


async def test_a_starter_who_plays_on_beside_a_joiner_shares_his_loss(room, joined, ann, ben):
    await guess(room, ben, Colour.BLUE)
    await guess(room, ann, Colour.BLUE)
    await guess(room, ben, Colour.ASSASSIN)
    assert await records(room, ann, ben) == [["lost"], ["lost"]]


async def seats(room):
    return {player.name: player.seat for player in (await room.table()).players}


async def test_rematch_keeps_everybodys_seat_at_any_difficulty(room, ann, ben, cleo):
    await room.command(ann, "start", role="spymaster")
    for person in (ben, cleo):
        await room.press(person, "Join")
    before = await seats(room)
    await room.command(ann, "end")
    await room.press(ben, "Rematch")
    assert (await seats(room), (await room.table()).running) == (before, True)
    await room.command(ben, "end")
    await room.choose(ann, room.controls, ["hard"])
    assert (await seats(room), (await room.table()).options.difficulty) == (before, "hard")


async def test_an_onlookers_rematch_is_a_game_of_their_own(room, joined, ann, onlooker):
    await room.command(ann, "end")
    old = room.controls
    await room.press(onlooker, "Rematch")
    assert await seats(room) == {"Olive": "blue-guessers"}
    assert "already open" in private_text(await ann.click(old, label="Rematch"))
    await room.command(onlooker, "end")
    await onlooker.click(old, label="Rematch")
    assert await seats(room) == {"Olive": "blue-guessers"}


async def test_a_rematch_cannot_lose_on_time_for_somebody_who_has_gone(server, room, ann, ben):
    await room.command(ann, "start", mode="solo", timer=30)
    await room.press(ben, "Join")
    await room.command(ann, "end")
    await room.press(ben, "Rematch")
    await server.env.advance_time(61)
    await guess(room, ben, Colour.ASSASSIN)
    assert await records(room, ann, ben) == [[], ["lost"]]
