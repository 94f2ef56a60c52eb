"""The table that is one message, and switching between layouts."""

import discord
import pytest

from cogs.codenames.pages import LETTERS
from engines.codenames.moves import Clue, Guess
from engines.codenames.teams import Colour
from tests.discord_play.codenames.test_duet import skip_to_sudden_death
from tests.discord_play.codenames.test_pictures import give_first_of_hand, menu_of, select
from tests.discord_play.room import answer_of, labels_of, private_text

TEAMS = ("Red spymaster", "Red guesser", "Blue spymaster", "Blue guesser")


def the_table(room):
    """Its one message, which never has more than three rows."""
    [message] = room.messages
    assert len(message.components) <= 3
    return message


async def pick(room, person, card):
    return await select(person, the_table(room), "choose", str(card))


async def cards_of(room, colour):
    state = await room.state()
    return [c for c, on_key in enumerate(state.key) if on_key is colour and c not in state.revealed]


async def more(room, person):
    return answer_of(await room.press(person, "More")).message


def pinged(server):
    posts = (r.json for r in server.env.http_requests if r.path.endswith("/messages") and r.json)
    people = (post.get("allowed_mentions", {}).get("users") for post in posts)
    return [list(map(int, ids)) for ids in people if ids]


@pytest.mark.parametrize(
    ("kind", "seat", "options"),
    [
        ("codenames", "Red partner", {"mode": "duet"}),
        ("pictures", "Red spymaster", {"size": "5x5"}),
        ("pictures", "Red guesser", {}),
    ],
)
async def test_a_whole_game_is_played_in_one_message(server, ann, kind, seat, options):
    room = server.room(kind=kind)
    await room.start_teams({ann: seat}, input="menu", **options)
    first = the_table(room).id
    while not (table := await room.table()).finished:
        left = {int(entry.value) for entry in menu_of(the_table(room), "choose").options}
        assert left == set(table.view().face_up)
        move = await room.ai_move(table.awaited[0].seat)
        if isinstance(move, Guess):
            await pick(room, ann, move.card)
        elif not isinstance(move, Clue):
            await room.press(ann, "Pass")
        elif kind == "pictures":
            await give_first_of_hand(room, ann)
        else:
            await room.give_clue(ann, move.word, str(move.count))
        assert await room.state() != table.state
    assert the_table(room).id == first
    await room.press(ann, "Rematch")
    assert (await room.table()).options.menu


async def test_it_is_posted_anew_only_to_mention_other_people(server, room, ann, ben, cleo, dev):
    await room.start_teams(dict(zip((ann, ben, cleo, dev), TEAMS, strict=True)), input="menu")
    await room.give_clue(ann)
    before = the_table(room)
    assert "CALENDAR 2" in before.content and f"<@{ben.id}>" in before.content
    assert menu_of(before, "choose").placeholder == "🔴 CALENDAR 2 · Red to guess"
    await pick(room, ben, (await cards_of(room, Colour.RED))[0])
    assert the_table(room).id == before.id
    await room.press(ben, "Pass")
    assert pinged(server) == [[ann.id], [ben.id], [cleo.id]]


async def test_an_ais_turn_between_two_of_a_teams_mentions_nobody_again(server, room, ann, ben):
    await room.start_teams({ann: "Red guesser", ben: "Red guesser"}, input="menu")
    first = the_table(room).id
    await room.command(ann, "guess", word=(await room.words(Colour.NEUTRAL))[0])
    assert len((await room.state()).turns) == 3
    assert (the_table(room).id, pinged(server)) == (first, [[ann.id, ben.id]])


async def test_a_pick_marks_a_second_takes_it_back_and_a_majority_reveals(room, ann, ben, cleo):
    seats = dict.fromkeys((ann, ben, cleo), "Red guesser")
    await room.start_teams(seats, rules=["majority"], input="menu")
    card, word = (await cards_of(room, Colour.RED))[0], (await room.words(Colour.RED))[0]
    await pick(room, ann, card)
    [entry] = [o for o in menu_of(the_table(room), "choose").options if o.description]
    assert (entry.label, entry.description) == (word, "Marked by Ann")
    await pick(room, ann, card)
    assert f"Reveal {word}" not in labels_of(the_table(room))
    await pick(room, ben, card)
    await room.press(ben, f"Reveal {word}")
    await room.press(cleo, f"Reveal {word} (1/2)")
    assert (await room.state()).revealed == {card}


async def test_marks_that_an_offer_and_votes_crowd_out_are_one_tap_away(
    server, room, ann, ben, cleo, dev
):
    eve = server.member("Eve")
    seats = {ben: "Red guesser", ann: TEAMS[0], cleo: "Red guesser", dev: "Red guesser"}
    await room.start_teams({**seats, eve: "Red guesser"}, input="menu")
    await room.give_clue(ann)
    cards, words = await cards_of(room, Colour.RED), await room.words(Colour.RED)
    for person, card in zip((ben, cleo, dev), cards, strict=False):
        await pick(room, person, card)
    await ann.click(await more(room, ann), label="Leave")
    await cleo.click(await more(room, cleo), label="End game")
    asked = labels_of(the_table(room))
    assert {"Be Red spymaster", "AI as Red spymaster", "Vote to end"} <= set(asked)
    assert "seat is free" in the_table(room).content
    listed = answer_of(await room.press(eve, "Other marks")).message
    await eve.click(listed, label=f"Reveal {words[2]}")
    assert (await room.state()).revealed == {cards[2]}


async def test_pause_and_hints_are_under_more_and_resume_is_on_the_table(room, ann):
    await room.start_teams({ann: TEAMS[0]}, input="menu", timer=60)
    assert ":R>" in the_table(room).content
    assert "💡" in private_text(await ann.click(await more(room, ann), label="Hint"))
    await ann.click(await more(room, ann), label="Pause")
    assert "Paused" in the_table(room).content
    await room.press(ann, "Resume")
    assert not (await room.table()).pause


async def test_in_sudden_death_either_side_picks(room, ann, ben):
    await room.start_teams({ann: "Red partner", ben: "Blue partner"}, mode="duet", input="menu")
    await skip_to_sudden_death(room)
    assert "Red or Blue to guess" in menu_of(the_table(room), "choose").placeholder
    await room.press(ann, "Pass")
    assert "⚡ Blue to guess" in menu_of(the_table(room), "choose").placeholder
    await pick(room, ben, min((await room.state()).agents_of(Colour.RED)))
    assert (await room.state()).agents_left == 14


async def test_a_picture_clue_is_in_the_message_and_anybody_may_enlarge(server, ann, onlooker):
    room = server.room(kind="pictures")
    await room.command(ann, "start", mode="solo", input="menu")
    assert the_table(room).attachments[0].description.startswith("Blue's clue, for ")
    assert " means " in private_text(await room.press(ann, "Peek"))
    panel = await more(room, onlooker)
    assert labels_of(panel) == [None, "Board", "Join"] and "Clues" in labels_of(the_table(room))
    assert answer_of(await select(onlooker, panel, "enlarge", "6")).message.attachments


async def test_a_running_table_switches_layout_and_leaves_nothing_behind(room, ann, ben, cleo):
    await room.start_teams(dict.fromkeys((ann, ben, cleo), "Red guesser"))
    word = (await room.words(Colour.RED))[0]
    await room.press(ann, word)
    state = await room.state()
    for way, messages, letters in (
        ("a menu", 1, ()),
        ("reactions", 3, LETTERS),
        ("buttons", 3, ()),
    ):
        await ben.click(await more(room, ben), label=f"Use {way}")
        assert len(room.messages) == messages
        assert tuple(str(r.emoji) for m in room.messages for r in m.reactions) == letters
        assert f"Reveal {word}" in [label for m in room.messages for label in labels_of(m)]
    assert await room.state() == state


async def test_a_switch_is_refused_to_one_who_has_left_and_where_the_bot_may_not_react(
    server, ann, ben
):
    unable = {server.guild.default_role: discord.PermissionOverwrite(add_reactions=False)}
    room = server.room(overwrites=unable)
    await room.start_teams({ann: TEAMS[0], ben: TEAMS[1]})
    refused = await ann.click(await more(room, ann), label="Use reactions")
    assert "Add Reactions" in private_text(refused)
    panel = await more(room, ben)
    await room.press(ben, "Leave")
    assert "not in this game" in private_text(await ben.click(panel, label="Use a menu"))
    assert (await room.table()).options.input == "buttons"


async def test_a_server_can_make_it_the_default_and_a_vote_replaces_a_player(
    room, manager, ann, ben, cleo
):
    await manager.slash(room.channel, "settings", input="menu")
    await room.start_teams(dict.fromkeys((ann, ben, cleo), "Red guesser"))
    await select(ben, await more(room, ben), "unseat", str(ann.id))
    await cleo.click(the_table(room), label="Vote to replace Ann")
    assert "Ann was replaced" in the_table(room).content
