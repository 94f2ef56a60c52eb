"""`bench codenames --played`, on games that went through the host."""

import asyncio
import re
import sqlite3
from contextlib import closing
from itertools import count
from random import Random

import pytest

from engines.codenames.moves import Clue, Guess, Pass, Peek, Timeout
from engines.codenames.options import Options
from engines.codenames.teams import Colour
from engines.game import Refusal
from host.database.connections import execute
from host.database.opening import open_database
from host.database.schema import games
from host.play.host import Host
from host.storage.store import Store
from host.tables import actions, seating
from host.tables.table import Place
from tests.host.conftest import ANN, StoppedClock
from tests.saved.test_saved_games import FIXTURES
from tests.tools.test_bench_guessing import figures_in, run


async def test_only_the_ais_clues_that_people_played_out_are_counted(
    database, database_url, codenames, monkeypatch
):
    async def publish(table_id, repost):
        pass

    store = Store(await open_database(database), {"codenames": codenames})
    host, channels = Host(store, publish, StoppedClock(), Random(0)), count(1)

    async def deal(mode, seat):
        def prepare(table):
            return actions.start(seating.sit(table, ANN, seat, 0), ANN, Random(0))

        table = await host.open(
            "codenames", Place.shared(next(channels), 1), Options(mode), prepare
        )
        await host.idle()
        return await store.load(table.id)

    async def play(table, *moves):
        for move in moves:
            await host.change(table.id, lambda now, move=move: actions.play(now, ANN, move))
        await host.idle()

    async def time_out(table, seat):
        await host.change(table.id, lambda now: actions.apply_move(now, seat, Timeout()))
        await host.idle()

    def card(table, colour):
        return Guess(table.state.key.index(colour))

    solo = [await deal("solo", "blue-guessers") for _ in range(6)]
    await play(solo[0], card(solo[0], Colour.BLUE), Pass())
    await play(solo[1], card(solo[1], Colour.ASSASSIN))
    await play(solo[2], Peek(), card(solo[2], Colour.NEUTRAL))
    await play(solo[3], card(solo[3], Colour.BLUE))
    await host.change(solo[3].id, lambda table: actions.end(table, ANN, 0))
    await time_out(solo[4], "blue-guessers")
    await execute(store.engine, games.update().where(games.c.id == solo[5].id).values(snapshot={}))
    teams = await deal("teams", "red-spymaster")  # the AI guesses this clue, and its own
    await play(teams, Clue("tuesday", 1))
    duet = await deal("duet", "red-side")
    if not duet.state.open_turn:
        await time_out(duet, "red-side")
    await play(duet, Guess(duet.state.blue_key.index(Colour.NEUTRAL)))

    monkeypatch.setenv("DATABASE_URL", database_url)
    report = await asyncio.to_thread(run, "--played")
    await host.close()
    assert figures_in(report, "all")[0] == "3"
    assert figures_in(report, "solo, standard deck, expected")[:4] == [
        "2",
        "0.50",
        "50.0%",
        "50.0%",
    ]
    assert figures_in(report, "duet, standard deck, expected")[3:5] == ["100.0%", "0.0%"]
    assert "could not be read: 1" in report


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda file: file.stem)
def test_an_earlier_releases_database_is_read_and_left_as_it_was(fixture, tmp_path, monkeypatch):
    numbers = {}
    script = re.sub(
        r"\{([a-z]+)\}",
        lambda name: str(numbers.setdefault(name[1], len(numbers) + 1)),
        fixture.read_text("utf-8"),
    )
    file = tmp_path / "saved.db"
    with closing(sqlite3.connect(file)) as database:
        # Most of these games were saved in the middle of a turn.
        database.executescript(script.replace('"ending": null', '"ending": "passed"'))
    before = file.read_bytes()
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{file}")
    report = run("--played")
    assert figures_in(report, "all")[0] == "1"
    assert "could not be read" not in report and file.read_bytes() == before


async def test_it_says_when_there_is_no_database_or_no_such_game(
    database, database_url, monkeypatch
):
    monkeypatch.setenv("DATABASE_URL", database_url)
    with pytest.raises(Refusal, match=r"There is no (Parlour )?database at"):
        await asyncio.to_thread(run, "--played")
    await (await open_database(database)).dispose()
    with pytest.raises(Refusal, match="no game in which people guessed"):
        await asyncio.to_thread(run, "--played")
