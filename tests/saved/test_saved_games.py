"""Every release opens what earlier ones stored, and finishes their games."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from cogs.packs.library import own_packs, saved_pack
from engines.codenames import moves
from engines.connections.moves import Guess
from engines.game import AIContext
from host.tables import actions
from host.tables.table import Person
from tests.discord_play.room import SAFE_CLUE, Room, labels_of, private_text

FIXTURES = sorted(Path(__file__).parent.glob("schema-*.sql"))


def unpack(server, fixture, people, file):
    """Make the fixture a SQLite file, in channels of this server. Returns its open games."""
    # The messages' ids are made older, as the simulated server would give them out again.
    script = re.sub(r"\b\d{5}(\d{14})\b", r"10000\1", fixture.read_text("utf-8"))
    values = {name: person.id for name, person in people.items()}
    with server.env.time_context():
        values |= {"guild": server.guild.id, "now": server.env.bot.host.clock.now()}
    names = set(re.findall(r"\{([a-z]+)\}", script)) - values.keys()
    channels = {name: server.guild.create_text_channel(name) for name in sorted(names)}
    values |= {name: channel.id for name, channel in channels.items()}
    with closing(sqlite3.connect(file)) as database:
        database.executescript(re.sub(r"\{([a-z]+)\}", lambda name: str(values[name[1]]), script))
        games = database.execute("SELECT id, kind, channel_id FROM games WHERE NOT finished")
        games = games.fetchall()
    by_id = {channel.id: channel for channel in channels.values()}
    return {game: Room(server, by_id[at], server.guild.id, kind) for game, kind, at in games}


def next_move(table, seat):
    if table.game.kind == "connections":
        left = [
            g for g in table.state.puzzle.groups if g.level not in table.state.players.levels_found
        ]
        return Guess(left[0].words)
    if table.game.kind == "dailycodenames":
        return moves.Guess(table.state.agents_left[0])
    if table.game.kind == "contest":
        return moves.Clue(SAFE_CLUE, 2)
    return table.game.ai_move(table.view(seat), AIContext(table.options, frozenset(), Random(0)))


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda file: file.stem)
async def test_every_saved_game_is_shown_again_and_played_to_its_end(
    server, ann, ben, home, monkeypatch, fixture
):
    games = unpack(server, fixture, {"ann": ann, "ben": ben}, home / "saved.db")
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{home / 'saved.db'}")
    await server.restart()
    host = server.env.bot.host
    assert len(games) >= 6
    for listed in await own_packs(host.store.shelf, server.guild.id):
        pack = await saved_pack(host.store.shelf, server.guild.id, listed.name)
        assert len(pack.words) == listed.size
        assert len(pack.descriptions) == (listed.size if pack.name == "toys" else 0)
    for game, room in games.items():
        shared = (await host.store.load(game)).place.slot.startswith("channel")
        if shared:
            assert "at the foot" in private_text(await room.command(ann, "board"))
            assert room.messages
            if "Start" in labels_of(room.messages[-1]):
                await room.press(ben, "Start")
        while not (table := await host.store.load(game)).finished:
            [player, *_] = [player for seat in table.to_act for player in table.seated(seat)]
            person, move = Person(player.id, player.name), next_move(table, player.seat)
            with server.env.time_context():
                await host.change(game, lambda now, p=person, m=move: actions.play(now, p, m))
                await host.idle()
        assert not table.outcome.abandoned
