"""`bench load`, made tiny: it runs and counts rightly. Nothing here depends on how fast."""

import argparse
import math
import re
from dataclasses import replace
from random import Random

import sqlalchemy as sql

from host.database.schema import games
from tools.benchmarks import load
from tools.benchmarks.load import busy_table, crowd, effects, party, whole_games
from tools.benchmarks.load.scratch import scratch_settings
from tools.benchmarks.load.seeding import KINDS
from tools.benchmarks.load.stopwatch import Stopwatch, summary
from tools.benchmarks.mock_discord.limits import LIFTED
from tools.benchmarks.mock_discord.requests import Request
from tools.benchmarks.mock_discord.world import EPHEMERAL


def test_it_reports_every_figure_and_leaves_the_owners_database_alone(
    monkeypatch, tmp_path, capsys
):
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path / 'owner.db'}")
    monkeypatch.setenv("SHARD_COUNT", "not even a number")
    parser = argparse.ArgumentParser()
    load.add_parser(parser.add_subparsers())
    tiny = "load --only move tables --tables 8 --seconds 1 --rate 4 --guesses 6"
    request = parser.parse_args(tiny.split())
    request.report(request)
    text = capsys.readouterr().out
    assert "8 tables" in text
    assert re.search(r"one at a time\s+6 moves", text)
    assert text.count(" 0 unanswered") == text.count("to the redrawn board") == 3
    assert not (tmp_path / "owner.db").exists()


async def test_each_move_that_it_counts_reached_the_store_and_discord(tmp_path):
    async with (
        scratch_settings(tmp_path / "scratch", None) as settings,
        crowd.gathering(settings, 8, seed=1, limits=LIFTED) as gathered,
    ):
        mock, traffic, store = gathered.mock, gathered.traffic, gathered.store
        channels = [mock.world.add_channel() for _ in range(8)]
        traffic.rooms += await gathered.seeder.open_tables(channels)
        assert {room.kind for room in traffic.rooms} == set(KINDS)
        async with crowd.watched(mock, settings):
            heard = []
            mock.rest.listeners.append(heard.append)
            tally = await traffic.steadily(20, lambda passed: passed > 1)
        async with store.engine.connect() as connection:
            rows = (await connection.execute(sql.select(games))).all()
    taps = [sent for sent in mock.world.interactions.values() if sent.message]
    assert tally.moves == len(mock.world.interactions) == len(taps) + tally.new_games > 0
    assert not any(tap.replies for tap in taps)  # a refusal is a reply
    assert len(rows) == 8 + tally.new_games and not any(row.pending for row in rows)
    assert tally.requests == len(heard) and {request.status for request in heard} <= {200, 204}
    assert tally.limited_requests == sum(r.path.startswith("/channels/") for r in heard)
    assert all(0 < a < r for a, r in zip(tally.acknowledged, tally.redrawn, strict=True))


async def check_a_mark_and_its_reveal(mock, store):
    setup = replace(busy_table.TABLES["Codenames, menu"], people=2)
    with party.Party(mock, store, setup, mock.world.add_channel()) as two:
        await two.start()
        (ann, bob), table = two.people, await two.table()
        card = table.state.key.index(table.state.team)

        def shown():
            [message] = two.screen
            marks = [effects.is_marked(table, person, card, message) for person in (ann, bob)]
            return *marks, effects.is_revealed(table, table.turn, card, message)

        assert shown() == (False, False, False)
        await two.play(ann, "card", str(card))
        assert shown() == (True, False, False)
        await two.play(bob, "reveal", str(card))
        assert shown() == (False, False, True)


async def test_whole_games_count_each_limited_request_and_every_tap_of_six_is_seen(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(party, "QUIET_SECONDS", 0.03)
    monkeypatch.setattr(busy_table, "PAUSE", (0.1, 0.3))
    async with (
        scratch_settings(tmp_path / "scratch", None) as settings,
        crowd.gathering(settings, 1, seed=1, limits=LIFTED) as gathered,
    ):
        mock, store, names = gathered.mock, gathered.store, ("Connections", "Codenames, teams")
        channels = {name: [mock.world.add_channel()] for name in names}
        async with crowd.watched(mock, settings):
            mock.rest.requests.clear()
            costs = await whole_games.play_games(mock, store, channels, Random(1))
            limited = sum(request.limited for request in mock.rest.requests)
            await check_a_mark_and_its_reveal(mock, store)
            setup, channel = busy_table.TABLES["Connections"], mock.world.add_channel()
            seconds = await busy_table.time_taps(mock, store, setup, channel, 1, Random(1))
    assert sum(cost.total for cost in costs.values()) == limited > 0
    assert set(costs["Connections"].guesses) == {0} and len(costs["Connections"].last_guesses) == 1
    assert len(seconds) > 6 and math.inf not in seconds


async def test_a_tap_is_shown_by_its_effect_or_its_refusal_and_by_no_other_edit(mock):
    channel, ann, bob = mock.world.add_channel(), mock.person("Ann"), mock.person("Bob")

    def draw(at, content, flags=0):
        message = mock.world.post(channel, {"content": content, "flags": flags})
        watch.hear(Request("POST", "/", {}, at=at, message=message))
        return message

    def tap(person, word):
        timed = watch.start(person, lambda message: word in message["content"])
        timed.sent_at = 0
        return timed

    with Stopwatch(mock, channel) as watch:
        tap(ann, "OAK"), tap(ann, "ELM")
        refused, _ = tap(bob, "ELM"), tap(bob, "FIR")
        refused.interaction = await bob.slash(channel, "help")
        draw(0.1, "nothing new")
        draw(0.5, "ELM")
        refused.interaction.replies.append(draw(2, "Too late.", EPHEMERAL))
    assert watch.seconds() == [0.5, 0.5, 2, math.inf]
    assert summary(watch.seconds()) == "50.0% of 4 within 1 s; median 0.50 s, p95 inf s; 1 never"


def test_a_percentile_is_a_time_that_was_measured():
    times = [ms / 1000 for ms in range(200, 0, -1)]
    assert crowd.percentiles(times) == "p50 100 ms, p99 198 ms, worst 200 ms"
