"""The form for a clue: opening it at once, and opening it again after a refusal."""

import json

import pytest

from engines.codenames.teams import Colour
from tests.discord_play.room import SAFE_CLUE, answer_of, labels_of, private_text
from tests.discord_play.test_ghost import group


def filled_in(result):
    fields = [row["component"] for row in result.modal["components"] if "component" in row]
    return [field.get("value") for field in fields]


async def test_a_refused_clue_is_edited_until_it_is_accepted(server, room, four, ann):
    word = (await room.words(Colour.RED))[0].lower()
    refusal = answer_of(await room.give_clue(ann, word, "two")).message
    assert "on the board" in refusal.content
    await server.restart()
    form = await ann.click(refusal, label="Edit clue")
    assert filled_in(form) == [word, "two"]
    again = await ann.submit_modal(form, {"word": "a:b *c*", "count": "1:2"})
    form = await ann.click(answer_of(again).message, label="Edit clue")
    assert filled_in(form) == ["a:b *c*", "1 2"]
    await ann.submit_modal(form, {"word": SAFE_CLUE, "count": "2"})
    assert (await room.state()).open_turn.clue.word == SAFE_CLUE


@pytest.mark.parametrize("options", [{}, {"clues": "words"}], ids=["codenames", "pictures"])
async def test_a_typed_clue_that_is_refused_can_be_edited_by_a_spymaster(server, ann, ben, options):
    room = server.room(kind="pictures" if options else "codenames")
    await room.start_teams({ann: "Red spymaster", ben: "Red guesser"}, **options)
    for typed, kept in (("two\nwords", "two words"), ("x" * 500, "x" * 40)):
        refusal = answer_of(await room.command(ann, "clue", word=typed, count=-1)).message
        assert filled_in(await ann.click(refusal, label="Edit clue")) == [kept, "unlimited"]
    refusal = answer_of(await room.command(ben, "clue", word=SAFE_CLUE, count=1)).message
    assert labels_of(refusal) == []


async def test_a_refused_proof_in_ghost_can_be_edited_too(server, ann, ben):
    room = server.room(kind="ghost")
    await group(room, [ann, ben])
    await room.command(ann, "play", letter="q")
    await room.command(ben, "challenge")
    refusal = answer_of(await room.command(ann, "prove", word="wuiz")).message
    form = await ann.click(refusal, label="Edit word")
    assert filled_in(form) == ["wuiz"]
    await ann.submit_modal(form, {"word": "quiz"})
    assert (await room.state()).rounds[0].word == "quiz"


async def test_the_form_opens_without_the_database_and_has_the_key_only_if_it_may(
    server, room, four, ann, ben, monkeypatch
):
    word = (await room.words(Colour.ASSASSIN))[0]

    async def opened_by(person):
        with monkeypatch.context() as patch:
            patch.setattr(server.env.bot.host.store, "load", None)
            return await room.press(person, "Give clue")

    assert word in json.dumps((await opened_by(ann)).modal)
    assert "spymasters only" in private_text(await room.press(ben, "Give clue"))
    await server.restart()
    forms = {person: await opened_by(person) for person in (ben, ann)}
    assert word not in json.dumps(forms[ben].modal)
    clue = {"word": SAFE_CLUE, "count": "2"}
    assert "not your turn" in private_text(await ben.submit_modal(forms[ben], clue))
    await ann.submit_modal(forms[ann], clue)
    assert (await room.state()).open_turn


async def test_my_key_can_be_read_with_link_previews_off(room, four, ann):
    key = answer_of(await room.press(ann, "My key")).message
    assert all(word.upper() in key.content for word in (await room.state()).cards)
    assert f"Assassin:** {(await room.words(Colour.ASSASSIN))[0]}" in key.content
