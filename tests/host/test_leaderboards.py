import asyncio
import datetime
from itertools import groupby
from random import Random
from zoneinfo import ZoneInfo

import pytest

from engines.game import Record
from host.records.leaderboards import leaderboard
from host.records.periods import span_of
from host.records.statistics import Standing
from host.storage import members
from host.storage.members import Members
from tests.host.conftest import STEPS_A_TURN, StoppedClock
from tests.host.records import ADA, BOB, GUILD, play

LONDON = ZoneInfo("Europe/London")


def utc(text):
    return datetime.datetime.fromisoformat(f"{text}Z").timestamp()


@pytest.mark.parametrize(
    ("period", "day", "start", "end"),
    [
        ("week", "2026-03-29", "2026-03-23T00:00", "2026-03-29T23:00"),  # an hour short
        ("week", "2026-10-19", "2026-10-18T23:00", "2026-10-26T00:00"),  # an hour long
        ("month", "2026-03-31", "2026-03-01T00:00", "2026-03-31T23:00"),
        ("month", "2026-12-01", "2026-12-01T00:00", "2027-01-01T00:00"),
    ],
)
def test_a_period_runs_from_midnight_to_midnight(period, day, start, end):
    span = span_of(period, datetime.date.fromisoformat(day), LONDON)
    assert (span.starts_at, span.ends_at) == (utc(start), utc(end))


async def test_a_week_has_its_own_wins_runs_and_averages(process):
    week, rng = span_of("week", datetime.date(2026, 3, 29), LONDON), Random(5)
    process.game.record = lambda state, part: Record(None, 2, 3 if part.seat == "odd" else 1)
    wins = [True, True, *(rng.random() < 0.6 for _ in range(10)), True]
    times = [week.starts_at + hour * 3600 for hour in range(12)] + [week.ends_at - 1]
    before, after = (week.starts_at - 1, True), (week.ends_at, True)
    for process.clock.time, won in (before, *zip(times, wins, strict=True), after):
        await play(process, *((BOB, ADA) if won else (ADA, BOB)))

    async def adas(by, category=""):
        board = await leaderboard(process.store, GUILD, category, by, ADA.id, week)
        return next((one for _, one in board.top if one.name == ADA.name), None)

    assert ((await adas("wins")).wins, (await adas("wins", "counting")).games) == (sum(wins), 13)
    longest = max(len(list(run)) for won, run in groupby(wins) if won)
    assert (await adas("streak")).best_streak == longest
    average = await adas(STEPS_A_TURN)
    assert (average.attempts, average.points) == (26, 13 + 2 * sum(wins))
    assert await adas("wins", "counting-together") is None


async def everybody_but(leavers):
    return [Standing(user_id) for user_id in range(100) if user_id not in leavers]


async def test_a_board_asks_about_few_people_and_remembers_the_answers():
    asked, gone, clock = [], set(range(60)), StoppedClock()

    async def is_member(guild_id, user_id):
        asked.append(user_id)
        return user_id not in gone

    async def first():
        return (await known.without_leavers(GUILD, everybody_but))[0].user_id

    known = Members(is_member, clock.now)
    assert (await first(), len(asked)) == (40, 40)
    assert [await first() for _ in range(3)] == [60] * 3
    assert sorted(asked) == list(range(85))
    gone.remove(2)
    clock.time += members.GONE_SECONDS + 1
    assert await first() == 2


async def test_a_board_does_not_wait_for_slow_answers_which_serve_the_next(monkeypatch):
    monkeypatch.setattr(members, "PATIENCE_SECONDS", 0.05)
    answering = asyncio.Event()

    async def is_member(guild_id, user_id):
        await answering.wait()
        return user_id != 0

    known = Members(is_member)
    assert len(await known.without_leavers(GUILD, everybody_but)) == 100
    answering.set()
    for _ in range(100):
        await asyncio.sleep(0)
    assert len(await known.without_leavers(GUILD, everybody_but)) == 99
