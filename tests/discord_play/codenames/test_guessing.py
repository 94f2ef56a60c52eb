from unittest.mock import AsyncMock

import pytest

from cogs.codenames.pages import LETTERS, pages
from engines.codenames.teams import Colour
from tests.discord_play.room import labels_of, private_text, text_of


async def test_a_double_tap_counts_once(room, four, ann, ben):
    await room.give_clue(ann)
    board, word = room.board, (await room.words(Colour.RED))[0]
    await room.press(ben, word)
    assert "already been guessed" in private_text(await room.press_stale(ben, board, word))
    assert len((await room.state()).open_turn.guesses) == 1


async def test_two_taps_on_pass_end_one_turn(room, ann):
    await room.command(ann, "start", mode="solo")
    await room.press(ann, (await room.words(Colour.BLUE))[0])
    controls = room.controls
    await room.press(ann, "Pass")
    after_one = await room.state()
    assert "earlier turn" in private_text(await room.press_stale(ann, controls, "Pass"))
    assert await room.state() == after_one
    assert len(after_one.turns) == 3


async def test_a_card_tapped_on_an_old_screen_does_not_answer_the_new_clue(room, ann):
    await room.command(ann, "start", mode="solo")
    board = room.board
    await room.press(ann, (await room.words(Colour.NEUTRAL))[0])
    stale = await room.press_stale(ann, board, (await room.words(Colour.ASSASSIN))[0])
    assert "earlier turn" in private_text(stale)
    assert (await room.table()).running


async def test_taps_out_of_turn_or_from_onlookers_are_refused_in_private(
    room, four, ann, ben, dev, onlooker
):
    word = (await room.words(Colour.RED))[0]
    assert "spymaster must give a clue" in private_text(await room.press(ben, word))
    await room.give_clue(ann)
    assert "not your turn" in private_text(await room.press(dev, word))
    assert "not your turn" in private_text(await room.press(ann, word))
    assert "not in this game" in private_text(await room.press(onlooker, word))
    assert "at least one guess" in private_text(await room.press(ben, "Pass"))
    assert not (await room.state()).revealed


async def test_a_typed_guess_is_understood_however_it_is_cased(room, four, ann, ben):
    await room.give_clue(ann)
    assert "no card called" in private_text(await room.command(ben, "guess", word="@everyone"))
    word = (await room.words(Colour.RED))[0]
    assert "🔴 Red" in private_text(await room.command(ben, "guess", word=f" {word.title()} "))
    offered = await ben.autocomplete(room.channel, "codenames guess", "word", "")
    assert len(offered) == 24
    assert "You passed" in private_text(await room.command(ben, "pass"))


@pytest.fixture
def three_guessers(ann, ben, cleo):
    return dict.fromkeys((ann, ben, cleo), "Red guesser")


async def test_with_several_guessers_a_tap_marks_and_any_teammate_reveals(
    room, three_guessers, ann, ben, onlooker
):
    await room.start_teams(three_guessers)
    word = (await room.words(Colour.RED))[0]
    await room.press(ann, word)
    assert not (await room.state()).revealed
    assert f"**{word}**: Ann" in text_of(room.controls)
    assert [
        t.word for t in pages((await room.table()).public())[0].picture.tiles if t.tag == "Ann"
    ] == [word]
    assert "not in this game" in private_text(await room.press(onlooker, f"Reveal {word}"))
    await room.press(ben, f"Reveal {word}")
    assert len((await room.state()).revealed) == 1
    assert f"Reveal {word}" not in labels_of(room.controls)

    await room.press(ben, "Pass")
    assert "**Pass**: Ben" in text_of(room.controls)
    await room.press(ann, "Confirm Pass")
    assert (await room.state()).turns[0].ending == "passed"
    assert "👉" not in text_of(room.controls)


async def test_under_the_majority_rule_most_of_the_team_must_reveal(
    room, three_guessers, ann, ben, cleo
):
    await room.start_teams(three_guessers, rules=["majority"])
    word, other, *_ = await room.words(Colour.RED)
    await room.press(ann, word)
    await room.press(ann, f"Reveal {word}")
    assert "already counted" in private_text(await room.press(ann, f"Reveal {word} (1/2)"))
    await room.press(ann, other)  # a change of mind takes the vote back
    assert "vote is counted" in private_text(await room.command(ben, "guess", word=word))
    assert not (await room.state()).revealed
    await room.press(cleo, f"Reveal {word} (1/2)")
    assert len((await room.state()).revealed) == 1


async def test_a_typed_vote_that_is_overtaken_by_a_guess_is_still_answered_as_a_vote(
    server, room, three_guessers, ann, ben, cleo, monkeypatch
):
    await room.start_teams(three_guessers, rules=["majority"])
    word, other, *_ = await room.words(Colour.RED)
    found_by_ben = AsyncMock(return_value=await room.table())
    for voter in (ann, cleo):
        await room.command(voter, "guess", word=word)
    monkeypatch.setattr(server.env.bot.host, "find", found_by_ben)
    assert "vote is counted" in private_text(await room.command(ben, "guess", word=other))
    assert len((await room.state()).revealed) == 1


async def test_the_letters_lie_on_two_messages_and_on_the_cards(room, ann):
    await room.command(ann, "start", mode="solo", input="reactions")
    shown = [str(r.emoji) for message in (room.board, room.controls) for r in message.reactions]
    assert tuple(shown) == LETTERS
    tiles = pages((await room.table()).public())[0].picture.tiles
    assert "".join(tile.letter for tile in tiles) == "ABCDEFGHIJKLMNOPQRSTUVWXY"
    assert not (await room.state()).revealed


async def test_a_refused_reaction_is_ignored(room, ann, ben, onlooker):
    await room.start_teams({ann: "Red spymaster", ben: "Red guesser"}, input="reactions")
    await ben.react(room.board, LETTERS[0])
    await room.give_clue(ann)
    await onlooker.react(room.board, LETTERS[1])
    await ben.react(room.nudges[0], LETTERS[3])
    await ben.react(await ben.send(room.channel, "not the board"), LETTERS[2])
    assert not (await room.state()).revealed


async def test_letters_do_nothing_in_a_game_of_buttons(room, ann):
    await room.command(ann, "start", mode="solo")
    await ann.react(room.board, LETTERS[0])
    assert not (await room.state()).revealed
