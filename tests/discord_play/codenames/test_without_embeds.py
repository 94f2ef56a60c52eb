"""What is left for somebody with link previews off, and what the end of a game says."""

import pytest

from engines.codenames.teams import Colour
from tests.discord_play.codenames.test_duet import BLUE, RED, skip_to_sudden_death
from tests.discord_play.room import answer_of, text_of


async def as_text(room, person):
    replies = (await room.press(person, "Board as text")).followups
    assert all(reply.ephemeral and not reply.message.embeds for reply in replies)
    return "\n".join(reply.message.content for reply in replies)


async def test_the_lobby_names_its_seats(room, ann):
    await room.command(ann, "start")
    assert "Guessers: Ann" in room.controls.content and "**Start**" in room.controls.content


@pytest.mark.parametrize("way", ["buttons", "reactions"])
async def test_the_clue_and_the_turn_are_above_the_cards_and_right_under_them(room, ann, ben, way):
    await room.start_teams({ann: "Red spymaster", ben: "Red guesser"}, input=way)
    assert "Red to give a clue** (Ann)" in room.controls.content
    await room.give_clue(ann)
    assert room.controls.content == "**🔴 CALENDAR 2 · Red to guess** (Ben)"
    assert room.board.embeds[0].footer.text == "🔴 CALENDAR 2 · Red to guess"
    assert "CALENDAR 2\nRed to guess: **3 guesses left**" in room.board.content
    last = (await room.state()).cards[-1].upper()
    assert (f"**Y**\u00a0{last}" in room.board.content) == (way == "reactions")


async def test_board_as_text_has_everything_and_the_key_for_spymasters_alone(
    room, four, ann, ben, onlooker
):
    await room.give_clue(ann)
    found, [assassin] = (await room.words(Colour.RED))[0], await room.words(Colour.ASSASSIN)
    await room.press(ben, found)
    public = await as_text(room, onlooker)
    assert all(word.upper() in public for word in (await room.state()).cards)
    assert f"🔴\u00a0~~{found}~~" in public and "CALENDAR 2" in public and "Cleo" in public
    assert "💀" not in public and await as_text(room, ben) == public
    assert f"**Assassin:** {assassin}" in await as_text(room, ann)
    await room.command(ann, "end")
    assert f"💀\u00a0**{assassin}**" in await as_text(room, onlooker)


async def test_board_as_text_leaves_out_no_card_however_long(room, ann):
    await room.command(ann, "start", role="spymaster", input="reactions")
    await room.show_cards(*(f"{'*' * 37}{number:03}" for number in range(25)))
    told = await as_text(room, ann)
    assert all(told.count(f"{number:03}") == 2 for number in range(25))  # the board and the key
    assert "**Y**" in room.board.content


async def test_board_as_text_sends_pictures_as_a_plain_file(server, ann):
    room = server.room(kind="pictures")
    await room.command(ann, "start", mode="solo")
    told = answer_of(await room.press(ann, "Board as text")).message
    assert told.attachments and not told.embeds


async def test_the_recap_has_a_wrong_guess_that_the_computer_answered_or_that_lost(room, ann):
    await room.command(ann, "start", mode="solo")
    for colour in (Colour.NEUTRAL, Colour.ASSASSIN):
        word = (await room.words(colour))[0]
        await room.press(ann, word)
        assert f"→ {word}" in room.board.content and f"→ {word}" in text_of(room.controls)


async def test_the_last_picture_of_the_clues_has_the_guess_that_lost(server, ann):
    room = server.room(kind="pictures")
    await room.command(ann, "start", mode="solo")
    number = (await room.state()).key.index(Colour.ASSASSIN) + 1
    await room.press(ann, str(number))
    assert f": {number}; meant " in room.controls.attachments[0].description


async def test_a_lost_duet_shows_the_fatal_card_and_who_missed_which(room, ann, ben):
    await room.start_teams({ann: RED, ben: BLUE}, mode="duet")
    state = await room.state()
    red, blue = (
        [state.cards[card] for card in state.agents_of(side) if other[card] is Colour.NEUTRAL]
        for side, other in ((Colour.RED, state.blue_key), (Colour.BLUE, state.key))
    )
    await room.give_clue(ann)
    await room.command(ben, "guess", word=blue[0])
    await skip_to_sudden_death(room)
    await room.command(ann, "guess", word=red[0])
    content, picture = room.board.content, room.board.attachments[0].description
    assert f"**{red[0].upper()}** was fatal: 🔴 Red guessed it, in sudden death" in content
    [blues] = [line for line in content.splitlines() if line.startswith("🔷 Blue missed")]
    assert f"⬜ {blue[0].upper()} and did not find" in blues and red[1].upper() in blues
    assert f"{red[0]} (bystander, FATAL: Red)" in picture
    assert f"{blue[0]} (agent, Blue missed)" in picture
    assert f"{red[1]} (agent, Blue needed)" in picture


async def test_help_has_a_short_screen_for_each_topic(room, ann):
    shown = answer_of(await ann.slash(room.channel, "help"))
    topics = {"Guessing": "menu reactions Peek", "Spymaster": "key Hint", "Duet": "sudden"}
    for topic, words in {**topics, "Codenames": "assassin", "Pictures": "Enlarge"}.items():
        await ann.click(shown.message, label=topic)
        content = shown.message.content
        assert all(word in content for word in words.split()) and len(content) < 1000
