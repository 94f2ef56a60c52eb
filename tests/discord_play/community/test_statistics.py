import pytest

from engines.codenames.teams import Colour
from tests.discord_play.codenames.test_duet import BLUE, RED, play_out
from tests.discord_play.connections.test_connections import groups_of
from tests.discord_play.room import private_text, text_of


async def shown(person, room, command, **options):
    answer = (await person.slash(room.channel, command, **options)).response
    assert not answer.ephemeral
    return text_of(answer.message)


async def solve(room, person, hint=False):
    await room.command(person, "start")
    if hint:
        await room.command(person, "hint")
    for words in await groups_of(room):
        await room.command(person, "guess", words=", ".join(words))


async def fail(room, person):
    await room.command(person, "start")
    first, second, *_ = await groups_of(room)
    for stray in second:
        await room.command(person, "guess", words=", ".join((*first[:3], stray)))


async def test_a_leaderboard_after_a_known_series_of_games(server, room, ann, ben, cleo, dev, four):
    await room.give_clue(ann, count="2")
    for word in (await room.words(Colour.RED))[:3]:
        await room.press(ben, word)
    await room.give_clue(cleo)
    await room.press(dev, (await room.words(Colour.ASSASSIN))[0])
    puzzles = server.room("puzzles", "connections")
    for game, person in ((solve, ann), (fail, ann), (solve, ann), (solve, cleo), (solve, cleo)):
        await game(puzzles, person)
    await server.restart()
    await solve(puzzles, cleo)
    await solve(puzzles, ben, hint=True)
    await puzzles.command(ann, "start")
    await puzzles.command(ann, "shuffle")
    await puzzles.command(ann, "end")

    assert (await shown(ben, room, "leaderboard")).splitlines() == [
        "### All games: most wins",
        "**1.** Ann · 3 wins in 4 🥇",
        "**1.** Cleo · 3 wins in 4 🥇",
        "**3.** **Ben** · 1 win in 1 🥉",
        "-# 3 players ranked · Assisted and abandoned games do not count",
    ]
    streaks = await shown(dev, room, "leaderboard", game="Connections", by="streak")
    assert streaks.splitlines()[1:-1] == [
        "**1.** Cleo · 3 in a row (now 3) 🥇",
        "**2.** Ann · 1 in a row (now 1) 🥈",
    ]
    assert "Nobody has given 10 clues" in await shown(ann, room, "leaderboard", by="cards")
    assert (await shown(ben, room, "stats", player=ann)).splitlines() == [
        "### Ann in this server",
        "**All games**",
        "**3 wins** in 4 games (75%)",
        "Winning run 1, best 2",
        "Spymaster: 3.00 cards a clue (1 clue)",
        "Not ranked: 1 abandoned",
        "",
        "**Codenames**",
        "**1 win** in 1 game (100%)",
        "Winning run 1, best 1",
        "Spymaster: 3.00 cards a clue (1 clue)",
        "",
        "**Connections**",
        "**2 wins** in 3 games (67%)",
        "Winning run 1, best 1",
        "Not ranked: 1 abandoned",
    ]
    only = await shown(ben, room, "stats", game="connections")
    assert only.splitlines()[1:] == ["**Connections**", "Not ranked: 1 assisted"]


async def test_a_dm_has_its_own_results_against_the_ai_which_nobody_else_may_see(server, room):
    sam, pat = server.env.create_user("Sam"), server.env.create_user("Pat")
    dm = server.dm(sam)
    await dm.command(sam, "start", difficulty="hard")
    await dm.press(sam, (await dm.words(Colour.ASSASSIN))[0])
    told = text_of((await sam.slash("stats")).response.message)
    assert "**Codenames**\n**0 wins** in 1 game" in told
    assert "Against the hard AI: 1 lost" in told
    assert "only your own" in private_text(await pat.slash("stats", player=sam))
    assert "belong to servers" in private_text(await sam.slash("leaderboard"))
    assert "No finished games yet" in await shown(server.guild.add_member(sam), room, "stats")


async def test_duet_partners_share_a_result_on_a_line_of_its_own(room, ann, ben):
    await room.start_teams({ann: RED, ben: BLUE}, mode="duet")
    wins = "1 win" if (await play_out(room, [ann, ben])).won else "0 wins"
    for person in (ann, ben):
        told = await shown(person, room, "stats", game="codenames")
        assert f"**Codenames Duet**\n**{wins}** in 1 game" in told
        assert "cards a clue" in told
    assert "Nobody has won" in await shown(ann, room, "leaderboard", game="codenames")


async def test_a_name_stays_text_on_the_leaderboard(server):
    room, loud = server.room(kind="connections"), server.member("@everyone **<@1>")
    await solve(room, loud)
    for command in ("leaderboard", "stats"):
        assert "@\u200beveryone \\*\\*\\<@\u200b1\\>" in await shown(loud, room, command)


async def test_an_empty_leaderboard_says_how_to_begin(room, ann):
    offered = await ann.autocomplete(room.channel, "leaderboard", "game", "names du")
    assert [choice["name"] for choice in offered] == ["Codenames Duet"]
    told = await shown(ann, room, "leaderboard", game=offered[0]["value"])
    assert "top spot is free. `/codenames start mode:duet`" in told


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"game": "chess"}, "no such game"), ({"game": "ghost", "by": "cards"}, "no spymaster")],
)
async def test_a_leaderboard_that_cannot_be_is_refused(room, ann, options, cause):
    assert cause in private_text(await ann.slash(room.channel, "leaderboard", **options))
