"""The Connections dailies that an earlier release dealt outlive its bank."""

import datetime

from engines.connections.schedule import daily_puzzle, parse_board
from engines.shipped import read_lines
from tests.saved.test_saved_games import unpack
from tests.saved.test_streaks import FIXTURE
from tools.building.connections.calendar import PLAYED_FILE


async def test_a_stored_day_keeps_its_board_and_the_others_follow_the_calendar(
    server, ann, ben, home, monkeypatch
):
    other = server.env.create_guild()
    unpack(server, FIXTURE, {"ann": ann, "ben": ben, "other": other}, home / "saved.db")
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{home / 'saved.db'}")
    await server.restart()
    daily = server.env.bot.features["connections"].daily
    for number, line in enumerate(read_lines(PLAYED_FILE)[:8], 1):
        day = datetime.date(2026, 1, number)
        stored = await daily.puzzle(day)
        assert stored.groups == parse_board(line).groups != daily_puzzle(day).groups
    unstored = datetime.date(2026, 2, 1)
    assert await daily.puzzle(unstored) == daily_puzzle(unstored)
