from itertools import product
from random import Random

import pytest

from cogs.codenames.pages import LETTERS
from engines.codenames.teams import Colour
from tests.discord_play.room import controls_of, labels_of, text_of

SEATS = ("Red spymaster", "Red guesser", "Blue spymaster", "Blue guesser")
MIXES = [mix for mix in product([True, False], repeat=4) if any(mix)]


async def by_button(room, person, word):
    await room.press(person, word)


async def by_command(room, person, word):
    offered = await person.autocomplete(room.channel, "codenames guess", "word", word[:3].lower())
    [value] = [choice["value"] for choice in offered if choice["name"] == word]
    await room.command(person, "guess", word=value)


async def by_reaction(room, person, word):
    letter = LETTERS[(await room.state()).cards.index(word.lower())]
    [message] = [m for m in room.messages if letter in [str(r.emoji) for r in m.reactions]]
    await person.react(message, letter)


async def play_out(room, people, guess=by_button):
    """People act when the nudge mentions them, and mostly guess right."""
    rng = Random(5)
    for _ in range(100):
        state = await room.state()
        if state.over:
            return state
        awaited = (await room.table()).awaited[0].id
        [person] = [person for person in people if person.id == awaited]
        assert [nudge.mentions[0].id for nudge in room.nudges] == [awaited] * (len(people) > 1)
        if state.open_turn is None:
            await room.give_clue(person, count="3")
        else:
            wrong = await room.words(Colour.NEUTRAL) if rng.random() < 0.15 else []
            await guess(room, person, (wrong or await room.words(state.team))[0])
    raise AssertionError("the game did not end")


def check_ending(room, state):
    assert state.winner
    assert "win" in text_of(room.board)
    assert all(button.disabled and button.emoji for button in controls_of(room.board))
    assert "Rematch" in labels_of(room.controls)
    assert len(room.messages) == 2
    for turn in state.turns:
        if turn.clue and turn.clue.targets:
            meant = ", ".join(state.cards[card].upper() for card in turn.clue.targets)
            assert f"meant {meant}" in text_of(room.controls)


@pytest.mark.parametrize("mix", MIXES, ids=lambda mix: "".join("P" if p else "A" for p in mix))
async def test_each_mix_of_people_and_ai_plays_to_the_end(server, room, mix):
    seats = {
        server.member(title): title
        for title, is_person in zip(SEATS, mix, strict=True)
        if is_person
    }
    await room.start_teams(seats)
    check_ending(room, await play_out(room, seats))


@pytest.mark.parametrize("guess", [by_button, by_command, by_reaction])
@pytest.mark.parametrize("mode", ["solo", "teams"])
async def test_each_way_of_guessing_plays_to_the_end(room, ann, guess, mode):
    way = "reactions" if guess is by_reaction else "buttons"
    if mode == "solo":
        await room.command(ann, "start", mode="solo", input=way)
    else:
        await room.start_teams({ann: "Red guesser"}, input=way)
    check_ending(room, await play_out(room, [ann], guess))


@pytest.mark.parametrize("strategy", ["expected", "contrastive", "montecarlo"])
async def test_each_spymaster_can_be_chosen(room, ann, strategy):
    await room.command(ann, "start", mode="solo", spymaster=strategy)
    state = await play_out(room, [ann])
    check_ending(room, state)
    clues = [turn.clue.word for turn in state.turns if turn.clue]
    assert len(set(clues)) == len(clues) > 1


async def test_a_game_goes_on_after_a_restart_with_its_old_buttons(
    server, room, four, ann, ben, cleo, dev
):
    await room.give_clue(ann)
    board, [first, *_] = room.board, await room.words(Colour.RED)
    await server.restart()
    await ben.click(board, label=first)
    assert len((await room.state()).revealed) == 1
    assert room.board.id == board.id
    check_ending(room, await play_out(room, [ann, ben, cleo, dev]))


async def test_a_clue_form_opened_before_a_restart_still_counts(server, room, four, ann):
    form = await room.press(ann, "Give clue")
    await server.restart()
    await ann.submit_modal(form, {"word": "calendar", "count": "2"})
    assert "CALENDAR 2" in text_of(room.board)


async def test_two_channels_do_not_mix(server, ann):
    here, there = server.room("here"), server.room("there")
    for room in (here, there):
        await room.command(ann, "start", mode="solo")
    untouched, shown = await there.state(), text_of(there.board)
    await play_out(here, [ann], by_command)
    assert (await there.state(), text_of(there.board)) == (untouched, shown)
    check_ending(there, await play_out(there, [ann]))
