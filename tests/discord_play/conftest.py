import base64
import logging
import shutil
from functools import cache
from pathlib import Path
from random import Random

import discord
import pytest
import simcord

from bot import create_bot
from engines.codenames.ai.word_ai import WordAI
from engines.ghost.ai import GhostAI
from engines.meaning.lookup import Lookup
from engines.models.client import Models
from engines.pictures.deck import read_deck
from engines.shipped import DATA
from host.settings.owner import load_settings
from tests.discord_play.limits import check_requests
from tests.discord_play.room import Room

ghost_ai_once, read_deck_once = cache(GhostAI), cache(read_deck)


class Server:
    def __init__(self, env):
        self.env = env
        self.guild = env.create_guild()

    def member(self, name, **details):
        return self.guild.add_member(self.env.create_user(name), **details)

    def room(self, name="games", kind="codenames", **details):
        return Room(self, self.guild.create_text_channel(name, **details), self.guild.id, kind)

    def dm(self, user, kind="codenames"):
        return Room(self, user.dm_channel, None, kind)

    async def restart(self):
        """As after a crash: the old process is given no chance to finish its work."""
        old = self.env.bot
        await self.env.restart_bot(create_bot(rng=Random(99)))
        await old.host.store.close()


@pytest.fixture
def one_worker(models, monkeypatch):
    """Each bot has its own cache, but all ask one real worker, which takes ten seconds to start."""

    class SharingAWorker(Models):
        def ask(self, model, texts):
            answers = Lookup(models, strict=True)._ask(model, texts)  # asked once in a run
            return [base64.b64encode(answers[text]).decode() for text in texts]

    monkeypatch.setattr("bot.Models", SharingAWorker)


def share_shipped_data(monkeypatch):
    """What a bot works out from `data/` and then keeps, such as a card's picture, serves all."""

    def read(name, folder):
        return (read_deck_once if folder.is_relative_to(DATA) else read_deck)(name, folder)

    monkeypatch.setattr("engines.pictures.decks.read_deck", read)
    monkeypatch.setattr("bot.GhostAI", ghost_ai_once)
    monkeypatch.setattr(WordAI, "warm_up", lambda _: None)  # its tables also load on first use


@pytest.fixture
async def server(caplog, one_worker, monkeypatch, empty_database):
    share_shipped_data(monkeypatch)
    if isinstance(file := load_settings().database, Path) and not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(empty_database, file)
    env = simcord.Env(create_bot(rng=Random(1)), settle_timeout=120)
    await env.start()
    yield Server(env)
    await env.bot.close()
    await env.shutdown()
    check_requests(env.http_requests)
    assert env.errors == []
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert errors == []


@pytest.fixture
def room(server):
    return server.room()


@pytest.fixture
def ann(server):
    return server.member("Ann")


@pytest.fixture
def ben(server):
    return server.member("Ben")


@pytest.fixture
def cleo(server):
    return server.member("Cleo")


@pytest.fixture
def dev(server):
    return server.member("Dev")


@pytest.fixture
def manager(server):
    role = server.guild.create_role("admin", permissions=discord.Permissions(manage_guild=True))
    return server.member("Max", roles=[role])


@pytest.fixture
def onlooker(server):
    return server.member("Olive")


@pytest.fixture
async def four(room, ann, ben, cleo, dev):
    """A game of four people, with Red's spymaster to give the first clue."""
    seats = {ann: "Red spymaster", ben: "Red guesser", cleo: "Blue spymaster", dev: "Blue guesser"}
    await room.start_teams(seats)
