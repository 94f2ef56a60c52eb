"""The real process with thousands of tables: at rest, at a steady rate, and flat out."""

import asyncio
import contextlib
import gc
import math
from argparse import Namespace
from collections.abc import AsyncIterator, Awaitable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
import psutil

from bot import create_bot
from engines.game import Refusal
from host.database.opening import open_database
from host.storage.store import Store
from tools.benchmarks.load import busy_table, stopwatch, whole_games
from tools.benchmarks.load.scratch import Environment, bytes_stored, settings_of
from tools.benchmarks.load.seeding import Seeder
from tools.benchmarks.load.traffic import Tally, Traffic
from tools.benchmarks.load.watched import NOTICED_SECONDS, stalls_in, watched
from tools.benchmarks.mock_discord.limits import DISCORDS, Limits
from tools.benchmarks.mock_discord.process import SERVE, BotProcess
from tools.benchmarks.mock_discord.server import MockDiscord
from tools.benchmarks.mock_discord.world import Channel

CHANNELS_A_SERVER = 10
FINISHED_GAMES = 200
MODEL_PATIENCE = 150.0
WORDS_TO_SOLVE = (
    "oak, elm, ash, fir, bass, pike, sole, carp, mars, venus, saturn, pluto, "
    "drum, harp, horn, flute"
)


@contextlib.asynccontextmanager
async def gathering(
    settings: Environment, most: int, seed: int, limits: Limits = DISCORDS
) -> AsyncIterator["Crowd"]:
    chosen, rng = settings_of(settings), Random(seed)
    bot = create_bot(chosen)
    kinds = {kind: cog.game for kind, cog in bot.games.items()}
    store = Store(await open_database(chosen.database), kinds)
    try:
        async with MockDiscord(limits) as mock:
            seeder, traffic = Seeder(bot, store, mock, rng), Traffic(mock, store, rng)
            yield Crowd(mock, settings, store, seeder, traffic, most, rng)
    finally:
        gc.unfreeze()
        await store.close()


@dataclass
class Crowd:
    mock: MockDiscord
    settings: Environment
    store: Store
    seeder: Seeder
    traffic: Traffic
    most: int  # tables
    rng: Random

    async def report(self, asked: Namespace) -> AsyncIterator[str]:
        yield f"The real process on a mock Discord, with {self.store.engine.dialect.name}"
        if "games" in asked.only:
            async for line in self._whole_games(asked.games):
                yield line
        if "taps" in asked.only:
            async for line in self._busy_tables(asked.taps):
                yield line
        if {"move", "tables", "model"}.intersection(asked.only):
            async for line in self._thousands_of_tables(asked):
                yield line

    async def _whole_games(self, games: int) -> AsyncIterator[str]:
        channels = {name: self._add_channels(games) for name in whole_games.MIX}
        async with watched(self.mock, self.settings, SERVE) as bot:
            spent = _cpu_seconds(bot)
            costs = await whole_games.play_games(self.mock, self.store, channels, self.rng)
            spent = _cpu_seconds(bot) - spent
        yield "Requests that count towards the global limit, in whole games"
        for line in (*whole_games.lines(costs), whole_games.capacity(costs, spent)):
            yield line

    async def _busy_tables(self, taps: int) -> AsyncIterator[str]:
        channels = self._add_channels(len(busy_table.TABLES))
        yield "Taps shown, with six people at one table"
        async with watched(self.mock, self.settings, SERVE):
            for (name, setup), channel in zip(busy_table.TABLES.items(), channels, strict=True):
                seconds = await busy_table.time_taps(
                    self.mock, self.store, setup, channel, taps, self.rng
                )
                yield f"  {name:22}{stopwatch.summary(seconds)}"

    async def _thousands_of_tables(self, asked: Namespace) -> AsyncIterator[str]:
        self.mock.world.guilds.clear()
        yield "Thousands of tables"
        yield f"  resident in no server: {await self._resident_at_start():.0f} MB"
        channels, rate, seconds = self._add_channels(self.most), asked.rate, asked.seconds
        servers = len(self.mock.world.guilds)
        yield f"  in {servers:,} servers, with no table: {await self._resident_at_start():.0f} MB"
        finished = channels[:FINISHED_GAMES]
        before = await bytes_stored(self.store.engine)
        await self.seeder.finish_games([self.mock.world.add_dm() for _ in finished])
        each = (await bytes_stored(self.store.engine) - before) / len(finished)
        yield f"  a finished game, with its results, takes {each:,.0f} bytes"
        for size in sorted(set(asked.tables)):
            rooms, before = self.traffic.rooms, await bytes_stored(self.store.engine)
            added = await self.seeder.open_tables(channels[len(rooms) : size])
            each = (await bytes_stored(self.store.engine) - before) / len(added)
            rooms += added
            gc.freeze()  # or this process's own collections would pass for the bot's delays
            async with watched(self.mock, self.settings) as bot:
                yield f"{size:,} tables, of {each:,.0f} bytes each"
                yield f"  resident while they are idle: {_resident(bot.pid):.0f} MB"
                if "move" in asked.only:
                    yield await _phase("one at a time", bot, self.traffic.in_turn(asked.guesses))
                if "tables" in asked.only:
                    steady = self.traffic.steadily(rate, lambda passed: passed >= seconds)
                    yield await _phase(f"{rate} moves a second", bot, steady)
                    yield await _phase("flat out", bot, self.traffic.flat_out(seconds / 2))
                if "model" in asked.only and size == self.most:
                    yield await self._while_a_model_loads(bot, rate)

    def _add_channels(self, count: int) -> list[Channel]:
        world = self.mock.world
        guilds = [world.add_guild() for _ in range(math.ceil(count / CHANNELS_A_SERVER))]
        return [world.add_channel(guilds[n // CHANNELS_A_SERVER]) for n in range(count)]

    async def _resident_at_start(self) -> float:
        async with watched(self.mock, self.settings) as bot:
            return _resident(bot.pid)

    async def _while_a_model_loads(self, bot: BotProcess, rate: int) -> str:
        """The Connections solver loads the largest models. Play goes on until it has answered."""
        asker, channel, largest = self.mock.person("Asker"), self.mock.world.add_dm(), 0.0
        asked = await asker.slash(channel, "connections solve", words=WORDS_TO_SOLVE)

        def answered(passed: float) -> bool:
            nonlocal largest
            if asked.answer and asked.answer["components"]:
                workers = psutil.Process(bot.pid).children()
                largest = max((_resident(worker.pid) for worker in workers), default=0)
                return True
            return passed > MODEL_PATIENCE

        title = f"{rate} moves a second, while a model loads"
        lines = await _phase(title, bot, self.traffic.steadily(rate, answered))
        if not largest or "Doing without" in bot.log:
            return f"{lines}\n    a model was not loaded: are the models installed and downloaded?"
        return f"{lines}\n    the worker then holds {largest:.0f} MB"


async def _phase(title: str, bot: BotProcess, play: Awaitable[Tally]) -> str:
    spent, logged = _cpu_seconds(bot), len(bot.log)
    tally = await play
    spent = _cpu_seconds(bot) - spent
    await asyncio.sleep(NOTICED_SECONDS)  # for the last of its log
    if not tally.moves:
        raise Refusal(f"The measured bot answered no move:\n{bot.log}")
    stalls = stalls_in(bot.log[logged:])
    longest = f"{1000 * max(stalls):.0f}" if stalls else f"under {1000 * NOTICED_SECONDS:.0f}"
    lines = [
        f"{tally.moves:,} moves in {tally.seconds:.1f} s, {tally.moves / tally.seconds:.0f} a "
        f"second; {tally.new_games} began a game; {tally.unanswered} unanswered",
        f"to the acknowledgement   {percentiles(tally.acknowledged)}",
        f"to the redrawn board     {percentiles(tally.redrawn)}",
        f"longest stall {longest} ms; {sum(stall > 0.1 for stall in stalls)} over 100 ms",
        f"a move takes {1000 * spent / tally.moves:.1f} ms of CPU and "
        f"{tally.requests / tally.moves:.2f} requests, "
        f"{tally.limited_requests / tally.moves:.2f} of them under the global limit",
        f"{tally.too_fast} requests got a 429",
        f"resident afterwards: {_resident(bot.pid):.0f} MB",
    ]
    return "\n    ".join([f"  {title}", *lines])


def percentiles(times: Sequence[float]) -> str:
    """By nearest rank."""
    p50, p99, worst = 1000 * np.quantile(times, [0.5, 0.99, 1], method="inverted_cdf")
    return f"p50 {p50:.0f} ms, p99 {p99:.0f} ms, worst {worst:.0f} ms"


def _cpu_seconds(bot: BotProcess) -> float:
    return float(sum(psutil.Process(bot.pid).cpu_times()[:2]))


def _resident(pid: int) -> float:
    return psutil.Process(pid).memory_info().rss / 2**20
