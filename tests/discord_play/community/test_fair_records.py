"""One side each, losses on time, whose help is whose, and tonight's tally."""

import pytest

from engines.codenames.teams import Colour
from host.records.statistics import summaries
from tests.discord_play.connections.test_connections import groups_of
from tests.discord_play.room import answer_of, labels_of, private_text, text_of
from tests.discord_play.test_ghost import group

TO_RED, TO_BLUE = "Switch to Red guesser", "Switch to Blue spymaster"


async def records(room, *people):
    """Each person's results, as `/stats` reads them."""
    store = room.server.env.bot.host.store
    found = [await summaries(store, room.place.guild_id, person.id) for person in people]
    return [sorted(each[""].results.elements()) if each else [] for each in found]


async def switches(room, person):
    """The seats that Join offers to somebody."""
    return labels_of(answer_of(await room.press(person, "Join")).message)


async def test_a_guesser_cannot_take_the_other_teams_seat_from_the_ai(room, ann):
    await room.start_teams({ann: "Red guesser"})
    assert await switches(room, ann) == ["Switch to Red spymaster"]
    await room.press(ann, "Leave")
    assert await switches(room, ann) == ["Switch to Red spymaster"]


@pytest.mark.parametrize("deed", ["mark", "time out", "offer", "key"])
async def test_whatever_a_latecomer_does_for_a_team_keeps_them_on_it(server, room, ann, ben, deed):
    cleo, dev = server.member("Cleo"), server.member("Dev")
    await room.start_teams({ann: "Red spymaster", ben: "Red guesser"}, timer=30)
    await room.give_clue(ann)
    await cleo.click(answer_of(await room.press(cleo, "Join")).message, label=TO_RED)
    old_offer = answer_of(await room.press(cleo, "Join")).message
    if deed == "mark":
        for _ in range(2):
            await room.press(cleo, (await room.words(Colour.RED))[0])
    elif deed == "time out":
        await room.press(ben, "Leave")
        await server.env.advance_time(31)
    else:
        await room.press(ann, "Leave")
        await room.press(cleo, "AI as Red spymaster" if deed == "offer" else "Be Red spymaster")
    assert "other team" in private_text(await cleo.click(old_offer, label=TO_BLUE))
    assert TO_BLUE in await switches(room, dev)


async def test_in_ghost_nobody_plays_a_second_seat(server, ann, ben, cleo, dev):
    room = server.room(kind="ghost")
    await group(room, [ann, ben, cleo])
    for person, label in ((ben, "Leave"), (dev, "Join"), (cleo, "Leave")):
        await room.press(person, label)
    assert "another seat" in private_text(await room.press(ben, "Join"))
    await room.press(dev, "Leave")
    await room.press(ben, "Join")
    assert (await room.table()).player(ben.id).seat == "seat2"


async def test_ghost_lost_on_time_counts_though_nobody_made_a_move(server, ann, ben, cleo):
    alone, together = server.room("alone", "ghost"), server.room("together", "ghost")
    await alone.command(cleo, "start", lives=1, timer=10)
    await group(together, [ann, ben], lives=1, timer=10)
    await server.env.advance_time(11)
    assert await records(alone, ann, ben, cleo) == [["lost"], ["won"], ["lost"]]


async def test_a_team_whose_spymaster_only_ran_out_of_time_has_lost(
    server, room, ann, ben, cleo, dev
):
    seats = {ann: "Red spymaster", ben: "Red guesser", cleo: "Blue spymaster", dev: "Blue guesser"}
    await room.start_teams(seats, timer=30)
    await server.env.advance_time(61)
    await room.give_clue(cleo, count="unlimited")
    for word in await room.words(Colour.BLUE):
        await room.press(dev, word)
    assert await records(room, *seats) == [["lost"], ["lost"], ["won"], ["won"]]


async def test_a_duet_that_runs_out_of_time_is_lost_by_both(server, room, ann, ben):
    await room.start_teams({ann: "Red partner", ben: "Blue partner"}, mode="duet", timer=10)
    while (table := await room.table()).running:
        if table.pause:
            await room.press(ann, "Resume")
        await server.env.advance_time(21)
    assert await records(room, ann, ben) == [["lost"], ["lost"]]


async def test_a_latecomer_who_loses_a_duet_at_once_loses_it_alone(room, ann, ben):
    await room.start_teams({ann: "Red partner"}, mode="duet")
    await room.press(ben, "Join")
    await room.give_clue(ann)
    await room.press(ben, (await room.words(Colour.ASSASSIN))[0])
    assert await records(room, ann, ben) == [[], ["lost"]]


async def test_a_losers_hint_in_ghost_does_not_spoil_the_winners_game(server, ann, ben):
    room = server.room(kind="ghost")
    await group(room, [ann, ben], lives=1)
    await room.command(ann, "hint")
    await room.command(ann, "play", letter="x")
    await room.command(ben, "challenge")
    await room.press(ann, "Give up")
    assert await records(room, ann, ben) == [["assisted"], ["won"]]


@pytest.mark.parametrize(("hints", "results"), [(0, [[], ["lost"]]), (1, [[], ["assisted"]])])
async def test_a_latecomer_to_connections_neither_loses_nor_hints_for_the_starter(
    server, ann, ben, hints, results
):
    room = server.room(kind="connections")
    await room.command(ann, "start")
    first, second, third, last = await groups_of(room)
    await room.command(ann, "guess", words=", ".join(first))
    assert labels_of(answer_of(await room.command(ben, "hint")).message) == ["Join"]
    misses = [(*second[:3], stray) for stray in third]
    await room.command(ben, "guess", words=", ".join(misses.pop()))
    if hints:
        await room.command(ben, "hint")
    for words in (second, third, last) if hints else misses:
        await room.command(ann if hints else ben, "guess", words=", ".join(words))
    assert await records(room, ann, ben) == results


async def test_the_tally_follows_the_people_to_other_seats(server, room, four, ann, ben, cleo, dev):
    await room.give_clue(ann)
    await room.press(ben, (await room.words(Colour.ASSASSIN))[0])
    await room.press(ben, "Rematch")
    for person, team in ((ann, "Blue"), (ben, "Blue"), (cleo, "Red"), (dev, "Red")):
        await room.press(person, f"{team} guesser")
    assert "Tonight: 🔴 Red **1** · 🔷 Blue **0**" in text_of(room.controls)
    await server.restart()
    await room.press(dev, "Leave")
    await room.press(dev, "Blue guesser")
    assert "Tonight: Cleo **1** · Dev **1** · Ann **0** · Ben **0**" in text_of(room.controls)
    for _ in range(4):
        await room.press(ann, "Shuffle")
        table = await room.table()
        teams = {table.seats[table.player(winner.id).seat].team for winner in (cleo, dev)}
        winners = teams.pop().title() if len(teams) == 1 else "Dev"
        assert f"{winners} **1**" in text_of(room.controls)
