"""Marks, votes and letter reactions, and taking each of them back."""

import pytest

from cogs.codenames.pages import LETTERS, LETTERS_ON_BOARD
from engines.codenames.teams import Colour
from tests.discord_play.room import answer_of, labels_of, private_text, text_of
from tests.discord_play.test_ghost import group, spell

TAKE_BACK = "Take back my vote"


def holding(room, card):
    """The message that has a card's letter."""
    return room.board if card < LETTERS_ON_BOARD else room.controls


async def add(room, person, card):
    await person.react(holding(room, card), LETTERS[card])


async def remove(room, person, card):
    await person.unreact(holding(room, card), LETTERS[card])


async def cards(room, colour):
    state = await room.state()
    return [card for card, each in enumerate(state.key) if each is colour]


@pytest.fixture
def guessers(ann, ben, cleo):
    return dict.fromkeys((ann, ben, cleo), "Red guesser")


async def test_choosing_your_own_mark_again_takes_it_back_and_leaves_the_others(
    room, guessers, ann, ben
):
    await room.start_teams(guessers)
    word = (await room.words(Colour.RED))[0]
    for person in (ann, ben, ann):
        await room.press(person, word)
    assert f"**{word}**: Ben\n" in text_of(room.controls)
    await room.press(ben, word)
    assert "👉" not in text_of(room.controls)
    assert f"Reveal {word}" not in labels_of(room.controls)
    assert not (await room.state()).revealed


async def test_a_mark_is_taken_back_and_not_guessed_once_the_teammates_have_left(room, ann, ben):
    await room.start_teams({ann: "Red guesser", ben: "Red guesser"})
    word = (await room.words(Colour.ASSASSIN))[0]
    await room.press(ann, word)
    await room.press(ben, "Leave")
    await room.press(ann, word)
    assert "👉" not in text_of(room.controls)
    assert (await room.table()).running


async def test_a_vote_goes_with_its_mark_and_does_not_return_with_it(room, guessers, ann, ben):
    await room.start_teams(guessers, rules=["majority"])
    word, other, *_ = await room.words(Colour.RED)
    await room.press(ann, word)
    for change_of_mind in (word, other):
        for label in (f"Reveal {word}", change_of_mind, word):
            await room.press(ann, label)
    await room.press(ben, f"Reveal {word}")
    assert f"Reveal {word} (1/2)" in labels_of(room.controls)


async def test_a_vote_to_end_or_to_replace_is_taken_back(room, four, ben, dev):
    to_end = answer_of(await room.command(ben, "end")).message
    more = answer_of(await room.press(ben, "More")).message
    to_replace = answer_of(await room.choose(ben, more, [str(dev.id)])).message
    assert {"Vote to end", "Vote to replace Dev"} <= set(labels_of(room.controls))
    await ben.click(to_end, label=TAKE_BACK)
    assert text_of(room.controls).count("🗳️") == 1
    await ben.click(to_replace, label=TAKE_BACK)
    assert "🗳️" not in text_of(room.controls)


async def test_a_vote_for_a_ghost_word_is_taken_back_until_it_lapses(server, ann, ben, cleo):
    room = server.room(kind="ghost")
    await group(room, [ann, ben, cleo])
    await spell(room, [ann], "Q")
    await room.command(ben, "challenge")
    await room.command(ann, "prove", word="qzzx")
    await ben.click(answer_of(await room.press(ben, "Accept")).message, label=TAKE_BACK)
    vote = answer_of(await room.press(cleo, "Accept")).message
    assert (await room.state()).rounds == ()
    await room.press(ann, "Give up")
    assert "no vote" in private_text(await cleo.click(vote, label=TAKE_BACK))


async def test_removing_a_refused_letter_does_nothing_and_adding_it_again_guesses(
    server, room, ann, ben
):
    await room.start_teams({ann: "Red spymaster", ben: "Red guesser"}, input="reactions")
    first, second, *_ = await cards(room, Colour.RED)
    await add(room, ben, first)
    await add(room, ben, second)
    await room.give_clue(ann)
    await remove(room, ben, first)
    await server.restart()
    await remove(room, ben, second)
    assert not (await room.state()).revealed
    await add(room, ben, second)
    assert (await room.state()).revealed == {second}


async def test_removing_a_letter_takes_back_its_mark_and_never_guesses(room, ann, ben):
    await room.start_teams({ann: "Red guesser", ben: "Red guesser"}, input="reactions")
    first, second, third, *_ = await cards(room, Colour.RED)
    await add(room, ann, first)
    await add(room, ann, second)
    await remove(room, ann, first)
    assert (await room.table()).drafts["marks"] == {ann.id: str(second)}
    await remove(room, ann, second)
    assert "👉" not in text_of(room.controls)

    await add(room, ann, third)
    await room.command(ben, "guess", word=(await room.words(Colour.NEUTRAL))[0])
    await room.press(ben, "Leave")
    before = await room.table()
    assert before.awaited == [before.player(ann.id)]
    await remove(room, ann, third)
    assert (await room.state()) == before.state


async def test_removing_a_refused_letter_leaves_a_vote_for_that_card(room, guessers, ann, dev):
    seats = {**guessers, dev: "Red spymaster"}
    await room.start_teams(seats, rules=["majority"], input="reactions")
    card, word = (await cards(room, Colour.RED))[0], (await room.words(Colour.RED))[0]
    await add(room, ann, card)
    await room.give_clue(dev)
    await room.command(ann, "guess", word=word)
    await remove(room, ann, card)
    assert f"Reveal {word} (1/2)" in labels_of(room.controls)
