"""A week of dailies, as schema 3's release stored them, opens with its streaks.

| January | 1 to 3 | 4 | Monday 5 | 6 | 7 | 8 |
|---|---|---|---|---|---|---|
| Ann | solved | solved | one mistake | with a hint | solved | one group found so far |
| Ben | solved | missed | lost, with one group | two mistakes | solved, begun elsewhere | |
"""

import datetime
from pathlib import Path

from host.database import schema
from host.database.address import Postgres
from host.database.connections import connect_once
from host.database.copying import copy_database
from host.database.opening import prepare_database
from host.database.rows import copy_rows, table_names
from host.records.leaderboards import EVERY_DAY, daily_board
from tests.discord_play.community.test_statistics import shown
from tests.discord_play.running import DAY, HOUR
from tests.saved.test_saved_games import unpack

FIXTURE = Path(__file__).parent / "streaks-3.sql"


async def move_without_upgrading(file, server):
    await prepare_database(server, schema.MIGRATIONS[:3])
    async with connect_once(file) as source, connect_once(server) as target:
        await target.run_sync(schema.results_by_time.drop)  # which that release did not have
        await copy_rows(source, target, await table_names(source))
        await target.commit()


async def test_streaks_runs_and_the_weeks_board_are_right_and_go_on(
    server, ann, ben, home, database, database_url, monkeypatch
):
    await server.env.advance_time(7 * DAY + 11 * HOUR)
    other, file = server.env.create_guild(), home / "test.db"
    [room] = unpack(server, FIXTURE, {"ann": ann, "ben": ben, "other": other}, file).values()
    if isinstance(database, Postgres):
        await move_without_upgrading(file, database)
    monkeypatch.setenv("DATABASE_URL", database_url)
    await server.restart()

    async def week(**options):
        return await shown(ann, room, "leaderboard", period="week", **options)

    anns, bens = [await shown(person, room, "stats") for person in (ann, ben)]
    assert "Connections: 🔥 **7 days**, best 7" in anns and "Winning run 6, best 6" in anns
    assert "Connections: 🔥 **2 days**, best 3" in bens and "Winning run 1, best 3" in bens
    points = "**1.** **Ann** · 18 points in 2 days 🥇\n**2.** Ben · 17 points in 3 days 🥈"
    assert points in await week(game="dailies")
    assert "**Ann** · 2 wins in 2 🥇\n**2.** Ben · 1 win in 2" in await week()
    other.add_member(ben.user)
    [there] = await daily_board(server.env.bot.host.store, other.id, *EVERY_DAY)
    assert (there.name, there.points) == ("Ben", 10)

    daily = server.env.bot.features["connections"].daily
    for group in (await daily.puzzle(datetime.date(2026, 1, 8))).groups[1:]:
        told = await room.command(ann, "guess", words=", ".join(group.words))
    assert "Streak: 8 days" in told.response.content
    assert "28 points in 3 days" in await week(game="dailies")


async def test_a_copy_of_it_has_the_dailies_tables_too(server, ann, ben, home, database):
    unpack(server, FIXTURE, {"ann": ann, "ben": ben}, home / "old.db")
    counts = await copy_database(home / "old.db", database, home / "backups")
    assert (counts["dailies"], counts["listings"]) == (13, 15)
