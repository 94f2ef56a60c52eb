"""The moves in a person's copy of their data, and playing again after deleting it."""

import json

from engines.codenames.teams import Colour
from tests.discord_play.community.test_privacy import delete, exported, naming
from tests.discord_play.connections.test_connections import groups_of
from tests.discord_play.room import SAFE_CLUE, answer_of, private_text
from tests.discord_play.test_ghost import group


async def moves_of(person, room):
    games = json.loads(await exported(person, room))["games"]
    return {game["game"]: game["moves"] for game in games}


async def test_an_export_has_ones_own_clues_and_guesses_and_not_a_teammates(room, ann, ben, cleo):
    await room.start_teams({ann: "Red spymaster", ben: "Red guesser", cleo: "Red guesser"})
    await room.give_clue(ann)
    first, second, *_ = await room.words(Colour.RED)
    await room.command(ben, "guess", word=first)
    await room.command(cleo, "guess", word=second)
    await room.command(ben, "pass")
    assert [(await moves_of(person, room))["codenames"] for person in (ann, ben, cleo)] == [
        [{"turn": 0, "move": "clue", "word": SAFE_CLUE, "count": 2}],
        [{"turn": 1, "move": "guess", "card": first.lower()}, {"turn": 1, "move": "pass"}],
        [{"turn": 1, "move": "guess", "card": second.lower()}],
    ]


async def test_a_majoritys_guess_is_in_the_export_of_each_who_voted_for_it(room, ann, ben, cleo):
    await room.start_teams(dict.fromkeys((ann, ben, cleo), "Red guesser"), rules=["majority"])
    word = (await room.words(Colour.NEUTRAL))[0]
    await room.press(cleo, word)
    for voter in (ann, ben):
        await room.command(voter, "guess", word=word)
    guess = {"turn": 1, "move": "guess", "card": word.lower()}
    found = [(await moves_of(person, room))["codenames"] for person in (ann, ben, cleo)]
    assert found == [[guess], [guess], []]


async def test_every_games_moves_are_exported_without_what_they_showed(server, ann, ben):
    ghost, puzzle, pictures = (server.room(k, k) for k in ("ghost", "connections", "pictures"))
    await group(ghost, [ann, ben])
    await ghost.command(ann, "play", letter="Q")
    await ghost.command(ben, "challenge")
    await ghost.command(ann, "prove", word="Quiz")
    await puzzle.command(ann, "start")
    first, second, *_ = await groups_of(puzzle)
    await puzzle.command(ann, "hint")
    await puzzle.command(ann, "shuffle")
    await puzzle.command(ann, "guess", words=", ".join(words := sorted((*first[:3], second[0]))))
    await pictures.command(ann, "start", mode="solo")
    for _ in range(2):
        await pictures.press(ann, "Peek")
    card = (await pictures.state()).key.index(Colour.BLUE)
    await pictures.command(ann, "guess", card=card + 1)
    picture = (await pictures.state()).cards[card]
    assert await moves_of(ann, ghost) == {
        "ghost": [
            {"turn": 0, "move": "letter", "letter": "q", "side": "end"},
            {"turn": 2, "move": "proof", "word": "quiz"},
        ],
        "connections": [{"turn": 0, "move": "hint"}, {"turn": 0, "move": "guess", "words": words}],
        "pictures": [{"turn": 1, "move": "peek"}, {"turn": 1, "move": "guess", "card": picture}],
    }
    assert await moves_of(ben, ghost) == {"ghost": [{"turn": 1, "move": "challenge"}]}


async def test_whoever_deletes_their_data_can_start_every_game_at_once(server, room, ann):
    games = server.env.bot.games
    rooms = [server.room(kind, kind) for kind in games if not games[kind].only_daily]
    for each in rooms:
        await each.command(ann, "start", **({"mode": "solo"} if each.kind != "connections" else {}))
        if each.kind == "pictures":
            await ann.click(answer_of(await each.press(ann, "More")).message, label="Leave")
    await delete(ann, room)
    assert await naming(server, ann.id) == set()
    for each in rooms:
        assert "already open" not in private_text(await each.command(ann, "start"))
        assert (await each.table()).player(ann.id)


async def test_a_deletion_reaches_a_latecomers_help_and_a_tally_that_was_handed_on(
    server, room, ann, ben, cleo
):
    solo = server.room("solo")
    for each, starter, joiner in ((solo, ann, ben), (server.room("own"), ben, ann)):
        await each.command(starter, "start", mode="solo")
        await each.press(joiner, "Join")
        await each.press(joiner, "Peek")
        await each.press(joiner, (await each.words(Colour.BLUE))[0])
    await room.start_teams({ann: "Red spymaster", cleo: "Red guesser", ben: "Blue guesser"})
    await room.give_clue(ann)
    await room.press(cleo, (await room.words(Colour.ASSASSIN))[0])
    await room.command(ann, "start")
    assert (await room.table()).tally == {ben.id: 1}
    await delete(ben, room)
    assert await naming(server, ben.id) == set()
    assert (await solo.table()).running
