import re

from engines.codenames.teams import Colour
from tests.discord_play.room import answer_of, labels_of, private_text, text_of


async def lose(room, person):
    await room.press(person, (await room.words(Colour.ASSASSIN))[0])


async def test_solo_starts_at_once_with_a_clue_beside_the_image(room, ann):
    await room.command(ann, "start", mode="solo")
    state = await room.state()
    clue = state.open_turn.clue
    [image], content = room.board.attachments, room.board.content
    assert f"{clue.word.upper()} {clue.count}" in content
    assert f"{clue.count + 1} guesses left" in content
    assert "You **9**" in content
    assert labels_of(room.board) == [word.upper() for word in state.cards]
    assert all(word in image.description for word in state.cards)


async def test_whoever_joins_guesses_at_once(room, ann, ben):
    await room.command(ann, "start", mode="solo")
    await room.press(ben, "Join")
    await room.press(ben, (await room.words(Colour.BLUE))[0])
    assert len((await room.state()).revealed) == 1
    assert "Ben" in text_of(room.controls)


async def test_the_computer_plays_after_a_miss_and_a_new_clue_follows(room, ann):
    await room.command(ann, "start", mode="solo")
    await room.press(ann, (await room.words(Colour.NEUTRAL))[0])
    mine, computers, next_turn = (await room.state()).turns
    assert computers.guesses
    assert next_turn.clue.word != mine.clue.word
    assert "Computer →" in text_of(room.board)


async def test_peek_shows_the_meaning_in_private_and_marks_the_game(room, ann):
    await room.command(ann, "start", mode="solo")
    state = await room.state()
    told = private_text(await room.press(ann, "Peek"))
    for card in state.open_turn.clue.targets:
        assert state.cards[card].upper() in told
        assert state.cards[card].upper() not in text_of(room.controls)
    assert "Assisted" in text_of(room.controls)
    await lose(room, ann)
    assert (await room.table()).outcome.assisted


async def test_rematch_keeps_the_settings_and_deals_fresh_words(room, ann):
    await room.command(ann, "start", mode="solo", difficulty="hard", spymaster="contrastive")
    before = await room.table()
    await lose(room, ann)
    ended = room.controls
    await room.press(ann, "Rematch")
    after = await room.table()
    assert after.running
    assert after.options == before.options
    assert not set(after.state.cards) & set(before.state.cards)
    assert "already open" in private_text(await ann.click(ended, label="Rematch"))


async def test_rematch_can_change_the_difficulty(room, ann):
    await room.command(ann, "start", mode="solo")
    await lose(room, ann)
    await room.choose(ann, room.controls, ["easy"])
    table = await room.table()
    assert (table.running, table.options.difficulty) == (True, "easy")


async def test_a_dm_plays_solo_unless_told_otherwise(server):
    ann = server.env.create_user("Ann")
    room = server.dm(ann)
    await room.command(ann, "start")
    await room.press(ann, (await room.words(Colour.BLUE))[0])
    state = await room.state()
    assert state.rules.solo
    assert len(state.revealed) == 1
    assert room.nudges == []


async def test_in_a_dm_the_player_may_give_the_clues_to_the_ai(server):
    ann = server.env.create_user("Ann")
    room = server.dm(ann)
    await room.command(ann, "start", role="spymaster")
    await room.show_cards("piano")
    await room.give_clue(ann, "keyboard", "1")
    assert (await room.state()).turns[0].guesses == (0,)
    assert re.search(r"PIANO\s\S \*\((fairly )?sure\)\*", text_of(room.controls))


async def test_in_a_dm_a_button_switches_to_giving_the_clues(server):
    ann = server.env.create_user("Ann")
    room = server.dm(ann)
    await room.command(ann, "start")
    await room.press(ann, "Be the spymaster")
    assert (await room.table()).player(ann.id).seat == "blue-spymaster"
    assert not (await room.state()).revealed
    assert (await room.table()).to_act == ("blue-spymaster",)


async def test_help_explains_the_game_and_its_play_button_starts_one(room, ann):
    shown = answer_of(await ann.slash(room.channel, "help"))
    assert "spymaster" in text_of(shown.message)
    await ann.click(shown.message, label="Play")
    assert (await room.state()).open_turn
