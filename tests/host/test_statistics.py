import asyncio
from collections import Counter
from dataclasses import replace
from itertools import groupby
from random import Random

import sqlalchemy as sql

from engines.game import Outcome, Record
from host.database import schema
from host.records import erasure, leaderboards, statistics
from host.records.statistics import Standing
from host.storage import snapshot
from host.tables import actions
from host.tables.table import Person, Place
from tests.host.conftest import STEPS_A_TURN
from tests.host.records import ADA, BOB, CY, DI, GUILD, deal, play, tables_naming


async def summaries(process, person, guild_id=GUILD):
    return await statistics.summaries(process.store, guild_id, person.id)


async def board(process, by="wins", asker=ADA):
    return await leaderboards.leaderboard(process.store, GUILD, "", by, asker.id)


async def test_totals_and_streaks_follow_a_random_series(process):
    rng = Random(3)
    wins = [rng.random() < 0.6 for _ in range(30)]
    for won in wins:
        await play(process, *((BOB, ADA) if won else (ADA, BOB)))
    for person, mine in ((ADA, wins), (BOB, [not won for won in wins])):
        runs = [len(list(run)) * won for won, run in groupby(mine)]
        expected = Standing(person.id, person.name, 30, sum(mine), runs[-1], max(runs))
        assert (await summaries(process, person))["counting"].standing == expected


async def test_a_result_counts_once_though_the_finished_table_changes(process):
    table = await play(process, ADA, BOB)
    await process.host.change(table.id, lambda table: replace(table, notice="Later"))
    await process.host.change(table.id, lambda table: replace(table, players=table.players[1:]))
    assert (await summaries(process, BOB))[""].standing.games == 1
    assert (await summaries(process, ADA))[""].results == Counter(lost=1)


async def test_games_that_end_at_once_all_count(process):
    pairs = [(ADA, BOB), (BOB, ADA)] * 4
    await asyncio.gather(
        *(play(process, *pair, place=Place.shared(n, GUILD)) for n, pair in enumerate(pairs))
    )
    assert (await summaries(process, ADA))[""].results == Counter(won=4, lost=4)
    assert [(one.games, one.wins) for _, one in (await board(process)).top] == [(8, 4)] * 2


async def test_only_those_seated_at_the_end_who_played_a_turn_have_a_result(process):
    table = await deal(process, ADA, BOB, CY, DI)
    await process.count(table, CY)
    await process.host.change(table.id, lambda table: actions.leave(table, CY, 0))
    for person in (BOB, ADA) * 4 + (BOB,):
        await process.count(table, person)
    found = [bool(await summaries(process, person)) for person in (ADA, BOB, CY, DI)]
    assert found == [True, True, False, False]


async def test_assisted_and_abandoned_games_neither_rank_nor_break_a_streak(process):
    await play(process, ADA, BOB)
    table = await deal(process, BOB, ADA)
    await process.count(table, BOB)
    await process.host.change(table.id, lambda table: actions.end(table, BOB, 0))
    plain = process.game.outcome
    process.game.outcome = lambda state: plain(state) and replace(plain(state), assisted=True)
    await play(process, BOB, ADA)
    found = (await summaries(process, BOB))["counting"]
    assert found.results == Counter(won=1, abandoned=1, assisted=1)
    assert found.standing == Standing(BOB.id, BOB.name, 1, 1, 1, 1)
    assert [one.name for _, one in (await board(process)).top] == [BOB.name]


async def test_a_tally_that_was_saved_by_team_goes_to_the_people_on_it(process):
    table = await deal(process, ADA, BOB, CY)
    earlier = {**snapshot.dump(table), "tally": {"even": 2, "odd": 1}}
    del earlier["moves"], earlier["credit"]
    async with process.store.engine.begin() as connection:
        await connection.execute(schema.games.update().values(snapshot=earlier))
    assert (await process.store.load(table.id)).tally == {ADA.id: 2, CY.id: 2, BOB.id: 1}


async def test_a_game_says_whether_two_winners_drew_and_which_category_counts_it(process):
    both = Outcome(frozenset({"odd", "even"}))
    process.game.outcome = {10: replace(both, drawn=True)}.get
    await play(process, ADA, BOB)
    process.game.outcome = {10: both}.get
    await play(process, ADA, BOB, together=True)
    assert {line: found.results for line, found in (await summaries(process, ADA)).items()} == {
        "": Counter(won=1, drawn=1),
        "counting": Counter(drawn=1),
        "counting-together": Counter(won=1),
    }


async def test_servers_and_dms_are_counted_apart(process):
    await play(process, ADA, BOB, place=Place.shared(11, GUILD + 1))
    await play(process, BOB, ADA, place=Place.shared(12, None))
    assert await summaries(process, ADA) == {}
    assert (await summaries(process, ADA, GUILD + 1))[""].results == Counter(lost=1)
    assert (await summaries(process, ADA, None))[""].results == Counter(won=1)


async def test_ties_share_a_rank_and_the_asker_follows_the_top_ten(process):
    people = [Person(100 + number, f"P{number}") for number in range(12)]
    for person in (*people, *people[:11], people[0]):
        await play(process, ADA, person)
    found = await board(process, asker=people[11])
    assert [rank for rank, _ in found.top] == [1] + [2] * 9
    assert (found.own[0], found.own[1].name, found.entrants) == (12, "P11", 12)
    assert (await board(process, asker=people[10])).own[0] == 2
    assert (await board(process, asker=people[0])).own is None


async def test_an_average_ranks_by_the_ratio_and_takes_enough_attempts(process):
    for winner, turns, steps in ((BOB, 10, 15), (CY, 20, 30), (DI, 9, 36), (ADA, 10, 19)):
        records = {"odd": Record("hard", turns, steps), "even": Record()}
        process.game.record = lambda state, part, records=records: records[part.seat]
        await play(process, Person(5, "Eve"), winner)
    ranks = [(rank, one.name) for rank, one in (await board(process, STEPS_A_TURN)).top]
    assert ranks == [(1, ADA.name), (2, BOB.name), (2, CY.name)]
    assert (await summaries(process, DI))["counting"].against == {"hard": Counter(won=1)}


async def test_the_migration_carries_over_results_streaks_and_whom_games_name(process):
    damaged = schema.games.c.id == (await play(process, ADA, BOB)).id
    for pair in ((BOB, ADA), (BOB, ADA), (ADA, BOB), (BOB, ADA)):
        process.clock.time += 1
        await play(process, *pair)
    running = await deal(process, ADA, BOB, CY)
    await process.host.change(running.id, lambda table: actions.leave(table, CY, 0))
    await process.host.idle()
    before = [await summaries(process, person) for person in (ADA, BOB)]

    def upgrade_again(connection):
        new = [schema.results, schema.standings, schema.traces, schema.servers]
        schema.metadata.drop_all(connection, new)
        connection.execute(schema.games.update().where(damaged).values(snapshot={}))
        schema.MIGRATIONS[2](connection)
        return connection.scalars(sql.select(schema.servers.c.guild_id)).all()

    async with process.store.engine.begin() as connection:
        assert await connection.run_sync(upgrade_again) == [GUILD]
    after = [await summaries(process, person) for person in (ADA, BOB)]
    assert after[0][""].standing == Standing(ADA.id, ADA.name, 5, 3, 1, 2)
    assert after == before
    await erasure.erase_person(process.host, CY.id)
    assert await tables_naming(process.store.engine, CY.id, CY.name) == set()


async def test_all_games_sums_only_the_categories_that_share_an_average(process):
    process.game.record = lambda state, part: Record(None, 10, 90 if part.options.together else 20)
    for together in (False, True):
        await play(process, ADA, BOB, together=together)
    found = (await summaries(process, BOB))[""]
    assert (found.attempts, found.points) == ({STEPS_A_TURN: 10}, {STEPS_A_TURN: 20})
    [(_, first), _] = (await board(process, STEPS_A_TURN)).top
    assert (first.games, first.attempts, first.points) == (2, 10, 20)
