"""Periods, the dailies' boards, leavers, and streaks beside winning runs."""

import pytest

from tests.discord_play.community.test_privacy import solve_daily
from tests.discord_play.community.test_statistics import fail, shown, solve
from tests.discord_play.room import private_text, text_of
from tests.discord_play.running import DAY, HOUR


@pytest.fixture
def room(server):
    return server.room(kind="connections")


async def test_a_leaver_drops_off_but_not_in_an_outage_and_comes_back(server, room, ann, ben):
    async def names():
        boards = [await shown(ben, room, "leaderboard", game=game) for game in ("", "dailies")]
        return ["Ann" in board for board in boards], "**1.** **Ben**" in boards[0]

    await solve(room, ann)
    for person in (ann, ben):
        await solve_daily(server, room, person)
    server.guild.remove_member(ann)
    server.env.inject_error("GET", "/guilds/*/members/*", status=503, times=2)
    assert await names() == ([True, True], False)
    await server.env.advance_time(61)
    assert await names() == ([False, False], True)
    asked = len(server.env.http_requests)
    await names()
    assert not [r for r in server.env.http_requests[asked:] if "/members/" in r.path]
    assert "streaks" not in await shown(ben, room, "stats", player=ann.user)
    await server.guild.add_member(ann.user).slash(room.channel, "help")
    assert await names() == ([True, True], False)


async def test_streaks_and_winning_runs_are_told_apart_and_say_where_they_ended(server, room, ann):
    for _ in range(2):  # Thursday and Friday
        await solve_daily(server, room, ann)
        await server.env.advance_time(DAY)
    assert "Connections: 🔥 **2 days**, best 2" in await shown(ann, room, "stats")
    await room.command(ann, "daily")
    await server.env.advance_time(DAY)
    assert "2 days, if yesterday's is solved today" in await shown(ann, room, "stats")
    await server.env.advance_time(DAY + HOUR)
    await fail(room, ann)
    told = await shown(ann, room, "stats", game="connections")
    assert "Connections: ended at 2 days, best 2" in told
    assert "Winning run ended at 2, best 2" in told
    elsewhere = text_of((await ann.user.slash("stats")).response.message)
    assert ("ended at 2 days" in elsewhere, "No finished games" in elsewhere) == (True, False)

    week = await shown(ann, room, "leaderboard", period="week")
    assert "This week, 5 to 11 January\nNobody has won" in week
    month = await shown(ann, room, "leaderboard", period="month", by="streak")
    assert month.splitlines()[:3] == [
        "### All games: longest winning run",
        "This month, 1 to 31 January",
        "**1.** **Ann** · 2 in a row 🥇",
    ]
    assert "`/leaderboard game:dailies`" in month
    offered = await ann.autocomplete(room.channel, "leaderboard", "game", "daily con")
    assert [choice["name"] for choice in offered] == ["Daily Connections"]
    daily = await shown(ann, room, "leaderboard", game=offered[0]["value"])
    assert "Daily Connections: most points\n**1.** **Ann** · 20 points in 2 days" in daily
    assert "Nobody has a ranked" in await shown(ann, room, "leaderboard", game="Clue contest")
    refused = await ann.slash(room.channel, "leaderboard", game="dailies", by="cards")
    assert "ranked by points" in private_text(refused)
