from random import Random

import pytest

from engines.ghost.ai import LEVELS
from engines.ghost.moves import Challenge, Play
from tests.discord_play.room import labels_of, private_text, text_of


@pytest.fixture
def room(server):
    return server.room(kind="ghost")


async def pick(room, person, letter, side="back"):
    message = room.messages[-1]
    if letter not in labels_of(message):
        return await room.choose(person, message, [letter if side == "back" else f"front {letter}"])
    if side == "front":
        await room.press(person, "Add before")
    return await room.press(person, letter)


async def group(room, people, **options):
    await room.command(people[0], "start", mode="group", **options)
    for person in people[1:]:
        await room.press(person, "Join")
    await room.press(people[0], "Start")


async def spell(room, people, letters):
    """Each letter by whoever is mentioned."""
    for letter in letters:
        [person] = [person for person in people if f"<@{person.id}>" in room.messages[-1].content]
        await pick(room, person, letter)


@pytest.mark.parametrize("variant", ["classic", "super"])
async def test_a_whole_game_alone_across_a_restart(server, room, ann, variant):
    await room.command(ann, "start", variant=variant, lives=2, level="hard")
    await server.restart()
    stand_in, rng = server.env.bot.games["ghost"].game.ai, Random(0)
    while not (state := await room.state()).over:
        assert len(room.messages) == len(state.rounds) + 1
        match stand_in.move(state, LEVELS["easy"], rng):
            case _ if state.challenger:
                await room.press(ann, "Give up")
            case Play(letter, front):
                await pick(
                    room, ann, letter.upper(), "front" if front and state.fragment else "back"
                )
            case Challenge():
                await room.press(ann, "Challenge")
    *results, final = room.messages
    assert [m.content[:10] for m in results] == [
        f"**Round {n + 1}." for n in range(len(state.rounds))
    ]
    assert "wins!" in text_of(final)
    await room.press(ann, "Rematch")
    assert (await room.table()).options.variant == variant
    assert (await room.table()).running


async def test_three_people_play_to_the_end_with_each_kind_of_round(server, room, ann, ben, cleo):
    people = (ann, ben, cleo)
    await group(room, people, lives=2)
    await spell(room, people, "GOAT")
    result = room.messages[0].content
    assert "Ann completed a word" in result
    assert "## GOAT\na farm animal" in result
    assert "https://en.wiktionary.org/wiki/goat" in result
    assert "`G _` Ann" in text_of(room.messages[-1])

    assert "Ben starts round 2" in text_of(room.messages[-1])
    await spell(room, people, "CA")
    await room.press(ann, "Challenge")
    form = await room.press(cleo, "Prove")
    await server.restart()
    await cleo.submit_modal(form, {"word": " Café "})
    assert "Ann challenged **CA**, and Cleo proved it" in room.messages[1].content
    assert "is out" in room.messages[1].content

    await spell(room, people, "QZ")
    await room.command(cleo, "challenge")
    await room.press(ben, "Give up")
    assert "No word in my dictionary fits QZ" in room.messages[2].content

    await spell(room, people, "YEE")
    await room.press(cleo, "Challenge")
    assert "not in my dictionary" in private_text(await room.command(ben, "prove", word="yeet"))
    assert "for the others" in private_text(await room.press(ben, "Accept"))
    await room.press(ann, "Accept")
    await room.press(ann, "Accept (1/2)")
    await room.press(cleo, "Accept (1/2)")
    assert "Ben's word was accepted" in room.messages[3].content

    await spell(room, people, "FISH")
    assert "**Cleo** wins" in text_of(room.messages[-1])
    assert len(room.messages) == 6
    await room.press(ben, "Rematch")
    assert "3 players" in text_of(room.messages[-1])


async def test_with_manual_calls_a_word_plays_on_until_someone_notices(room, ann, ben, cleo):
    people = (ann, ben, cleo)
    await group(room, people, calls="manual")
    await spell(room, people, "CAR")
    assert "from 4 letters" in private_text(await room.press(ben, "That's a word"))
    await spell(room, people, "TS")
    assert "own letter" in private_text(await room.press(ben, "That's a word"))
    await room.press(ann, "That's a word")  # out of turn
    assert "Ben completed a word, and Ann called it" in room.messages[0].content
    await spell(room, people, "HOUS")
    await room.command(cleo, "call")
    assert "Cleo called **HOUS**, which is not a word" in room.messages[1].content


async def test_a_retyped_proof_counts_and_votes_for_the_old_one_lapse(room, ann, ben, cleo):
    await group(room, (ann, ben, cleo))
    await spell(room, (ann, ben, cleo), "P")
    await room.press(ben, "Challenge")
    await room.command(ann, "prove", word="pepole")
    await room.press(cleo, "Accept")
    await room.command(ann, "prove", word="poeple")
    assert "Accept" in labels_of(room.messages[-1])
    await ann.submit_modal(await room.press(ann, "Retype"), {"word": "people"})
    assert (await room.state()).rounds[0].word == "people"


async def test_bad_letters_and_proofs_are_refused_in_private_and_cost_nothing(
    room, ann, ben, onlooker
):
    await group(room, (ann, ben))
    for letter in ("7", "ab", "?", "ж"):
        assert "one letter" in private_text(await room.command(ann, "play", letter=letter))
    assert "no letter to challenge" in private_text(await room.command(ann, "challenge"))
    assert "not your turn" in private_text(await pick(room, ben, "A"))
    assert "not in this game" in private_text(await pick(room, onlooker, "A"))
    await room.command(ann, "play", letter=" É ")
    assert "at the end" in private_text(await room.command(ben, "play", letter="b", side="start"))
    await room.press(ben, "Challenge")
    for word, reason in (
        ("tree", "does not start with E"),
        ("e4", "letters A to Z"),
        ("egg", "from 4"),
    ):
        assert reason in private_text(await room.command(ann, "prove", word=word))
    assert "not your turn" in private_text(await room.press(ben, "Prove"))
    state = await room.state()
    assert (state.fragment, state.rounds, state.offered) == ("e", (), None)


async def test_old_controls_are_refused(server, room, ann, ben):
    await group(room, (ann, ben))
    await spell(room, (ann, ben), "T")
    old = room.messages[-1]
    server.env.inject_error("DELETE", "/channels/*/messages/*", status=403, times=None)
    await spell(room, (ann, ben), "RA")
    assert "earlier turn" in private_text(await ben.click(old, label="Challenge"))


async def test_superghost_adds_at_either_end(room, ann, ben):
    await group(room, (ann, ben), variant="super", min_length=5)
    await pick(room, ann, "O")
    await pick(room, ben, "H", "front")
    await room.command(ann, "play", letter="s")
    await room.command(ben, "play", letter="t")
    await room.command(ann, "play", letter="g", side="start")
    assert (await room.state()).rounds[0].word == "ghost"


async def test_challenge_with_no_game_starts_one_and_a_hint_marks_it(room, ann):
    await room.command(ann, "challenge")
    assert "is safe" in private_text(await room.command(ann, "hint"))
    assert "Assisted" in text_of(room.messages[-1])


async def test_a_lobby_holds_eight_and_the_ai_plays_for_whoever_leaves(room, ann, ben, cleo):
    await room.command(ann, "start", mode="group")
    await room.press(ben, "Join")
    for _ in range(6):
        await room.press(ann, "Add AI")
    assert "at most 8" in private_text(await room.press(ann, "Add AI"))
    assert "no free seat" in private_text(await room.press(cleo, "Join"))
    await room.press(ann, "Start")
    await room.press(ann, "Leave")
    assert (await room.state()).fragment
    assert f"<@{ben.id}>" in room.messages[-1].content


async def test_ghost_and_codenames_share_a_channel(room, ann):
    await ann.slash(room.channel, "codenames start", mode="solo")
    await room.command(ann, "start")
    await room.command(ann, "end")
    assert (await room.table()).finished
    assert "Clue" in text_of(room.board)


async def test_help_turns_to_ghost_and_starts_it(room, ann):
    shown = (await ann.slash(room.channel, "help")).response
    await ann.click(shown.message, label="Ghost")
    assert "G-H-O-S-T" in text_of(shown.message)
    await ann.click(shown.message, label="Play")
    assert (await room.table()).running


async def test_a_newcomer_takes_a_seat_that_is_still_in(room, ann, ben, cleo, dev, onlooker):
    people = (ann, ben, cleo, dev)
    await group(room, people, lives=1, variant="super")
    await spell(room, people, "GOAT")
    await spell(room, people, "S")
    for leaver in (dev, ann):
        await room.press(leaver, "Leave")
    assert "are out" in private_text(await room.press(dev, "Join"))
    await room.press(onlooker, "Join")
    table = await room.table()
    assert table.player(onlooker.id).seat in table.state.alive


async def test_a_word_can_still_be_called_once_it_is_challenged(room, ann, ben, cleo):
    await group(room, (ann, ben, cleo), calls="manual")
    await spell(room, (ann, ben, cleo), "ZEBU")
    await room.press(ben, "Challenge")
    await room.press(cleo, "That's a word")
    assert "Ann completed a word" in room.messages[0].content
