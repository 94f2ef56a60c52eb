import json
from dataclasses import replace

import pytest

from cogs.codenames.pages import pages
from engines.codenames.teams import Colour
from tests.discord_play.room import answer_of, private_text, text_of


async def test_the_form_lists_the_spymasters_words(room, four, ann):
    form = json.dumps((await room.press(ann, "Give clue")).modal)
    assert ", ".join(await room.words(Colour.RED)) in form


async def test_an_illegal_clue_is_refused_with_the_reason_and_can_be_retried(room, four, ann):
    await room.show_cards("tooth")
    assert "TEETH is a form of TOOTH" in private_text(await room.give_clue(ann, "teeth"))
    assert "one word" in private_text(await room.give_clue(ann, "new shoes"))
    assert "0 to 9" in private_text(await room.give_clue(ann, count="lots"))
    assert "0 to 9" in private_text(await room.give_clue(ann, count="12"))
    assert (await room.state()).turns == ()
    await room.give_clue(ann, " Dentist ", "Two")
    assert "DENTIST 2" in text_of(room.board)


@pytest.mark.parametrize(("count", "shown"), [(0, "CALENDAR 0"), (-1, "CALENDAR unlimited")])
async def test_a_typed_clue_may_have_no_cap(room, four, ann, count, shown):
    await room.command(ann, "clue", word="calendar", count=count)
    assert shown in text_of(room.board)
    assert "any number of guesses" in text_of(room.board)


async def test_relaxed_clues_allow_a_phrase(room, ann, ben):
    await room.start_teams({ann: "Red spymaster", ben: "Red guesser"}, rules=["relaxed"])
    await room.give_clue(ann, "Wide awake")
    assert "WIDE AWAKE 2" in text_of(room.board)


async def test_people_may_take_a_clue_said_aloud_but_the_ai_may_not(room, ann, ben):
    await room.start_teams({ann: "Red spymaster"}, rules=["aloud"])
    assert "cannot hear you" in private_text(await room.give_clue(ann, ""))
    await room.press(ben, "Join")
    switch = answer_of(await room.press(ben, "Join")).message
    if (await room.table()).player(ben.id).seat != "red-guessers":
        await ben.click(switch, label="Switch to Red guesser")
    await room.give_clue(ann, "", "3")
    assert "(said aloud) 3" in text_of(room.board)


async def test_an_ai_left_with_a_clue_said_aloud_asks_for_another(room, ann, ben):
    await room.start_teams({ann: "Red spymaster", ben: "Red guesser"}, rules=["aloud"])
    await room.give_clue(ann, "", "3")
    await room.press(ben, "Leave")
    assert (await room.table()).to_act == ("red-spymaster",)
    assert "cannot use that clue" in text_of(room.board)


async def test_the_key_is_private_and_can_be_reopened(room, four, cleo):
    public = len(room.messages)
    for result in (await room.press(cleo, "My key"), await room.command(cleo, "key")):
        key = answer_of(result).message
        assert f"Your words:** {', '.join(await room.words(Colour.BLUE))}" in text_of(key)
        assert "(assassin)" in key.attachments[0].description
    assert len(room.messages) == public


async def test_nobody_else_is_shown_the_key(room, four, ben, onlooker):
    for person, reason in ((ben, "spymasters only"), (onlooker, "not in this game")):
        for label in ("My key", "Give clue"):
            result = await room.press(person, label)
            assert reason in private_text(result)
            assert result.modal is None


@pytest.mark.parametrize("way", ["buttons", "reactions"])
async def test_the_public_messages_are_the_same_whatever_the_key(room, ann, way):
    await room.command(ann, "start", mode="solo", input=way)
    table = await room.table()
    [turn] = table.state.turns
    other_meaning = replace(turn, clue=replace(turn.clue, targets=(0, 1)))
    other = replace(table.state, key=table.state.key[::-1], turns=(other_meaning,))
    digests = [
        [page.digest() for page in pages(t.public())] for t in (table, replace(table, state=other))
    ]
    assert digests[0] == digests[1]


async def test_whoever_has_seen_the_key_never_guesses_even_after_a_restart(
    server, room, four, ann, ben
):
    await room.give_clue(ann)
    await room.press(ann, "Leave")
    await room.press(ben, "AI as Red spymaster")
    await server.restart()
    await room.press(ann, "Join")
    assert (await room.table()).player(ann.id).seat == "red-spymaster"
    assert "not your turn" in private_text(await room.press(ann, (await room.words(Colour.RED))[0]))


async def test_a_solo_spymaster_cannot_leave_and_return_as_a_guesser(room, ann):
    await room.command(ann, "start", mode="solo", role="spymaster")
    await room.press(ann, "Leave")
    await room.press(ann, "Join")
    assert not (await room.table()).seated("blue-guessers")
