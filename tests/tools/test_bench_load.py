"""`bench load`, made tiny: it runs and counts rightly. Nothing here depends on how fast."""

import argparse
import re

import sqlalchemy as sql

from host.database.schema import games
from tools.benchmarks import load
from tools.benchmarks.load import crowd
from tools.benchmarks.load.scratch import scratch_settings
from tools.benchmarks.load.seeding import KINDS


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
        crowd.gathering(settings, 8, seed=1) as gathered,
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


def test_a_percentile_is_a_time_that_was_measured():
    times = [ms / 1000 for ms in range(200, 0, -1)]
    assert crowd.percentiles(times) == "p50 100 ms, p99 198 ms, worst 200 ms"
