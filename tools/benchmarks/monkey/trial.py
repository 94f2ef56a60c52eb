"""A run: rounds of play, some of them in a storm, with restarts between and a last look at all."""

import asyncio
import contextlib
import json
import re
import sys
import time
import traceback
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path
from random import Random

import discord

from tools.benchmarks.load.scratch import Environment, scratch_settings, settings_of
from tools.benchmarks.mock_discord.limits import DISCORDS, LIFTED
from tools.benchmarks.mock_discord.process import PATIENCE, BotProcess, running
from tools.benchmarks.mock_discord.requests import Request
from tools.benchmarks.mock_discord.server import MockDiscord
from tools.benchmarks.monkey import Plan
from tools.benchmarks.monkey.checks import Checks
from tools.benchmarks.monkey.coverage import Coverage
from tools.benchmarks.monkey.mishaps import CALLBACK, Mishaps
from tools.benchmarks.monkey.player import Player, Scene
from tools.benchmarks.monkey.record import INVALID, RAISED, Fault, Record
from tools.benchmarks.monkey.saved import Saved

SEEDED_BOT = "tools.benchmarks.monkey"
NAMES = ("Ann", "Ben", "**Cleo** @everyone", "דָּוִד", "🙂" * 32, "_" * 32)
MANAGERS = 2  # the first of those
MANAGES = discord.Permissions(manage_guild=True, manage_messages=True).value
ROUND = 40  # actions
SCENES = 2  # at a time
STORMY, IN_TURN = 0.25, 0.15  # shares of the rounds
KILLED, IN_A_DM = 0.7, 0.2  # of the restarts; of the scenes
WALKS_OUT = 0.08  # the chance in each round that people leave a table that they began with
MISHAP = 0.12  # the chance at each action of a storm
LATENCIES = (0, 0, 0.02, 0.1)  # seconds; each round has one
LOOKS_FOR = (0, 0.05, 1, 1)  # seconds that a person waits for an answer before going on
MOST_FAULTS = 30
LOGGED_ERROR = re.compile(
    r"^(?:[\d :,-]+ (?:ERROR|CRITICAL) |Traceback).*?(?=^\d{4}-|\Z)", re.M | re.S
)


@dataclass(frozen=True)
class Outcome:
    seed: int
    faults: list[Fault]
    coverage: Coverage

    def failure(self) -> str:
        lines = [f"The monkey found faults, with seed {self.seed}."]
        for fault in self.faults:
            lines += ["", f"{fault.kind}: {fault.what}", "The last actions:", *fault.last_actions]
        return "\n".join(lines)


class Trial:
    def __init__(self, mock: MockDiscord, settings: Environment, plan: Plan, module: str) -> None:
        self._mock, self._settings, self._plan, self._module = mock, settings, plan, module
        self._rng, world = Random(plan.seed), mock.world
        self.record, self.saved = Record(world), Saved(settings_of(settings))
        self.coverage = Coverage(world, self.record)
        self._checks = Checks(world, self.record, self.saved, plan.patience)
        self._mishaps = Mishaps(mock, self._new_rng(), self.record)
        self._log_read = 0
        mock.rest.listeners.append(self.record.hear)
        for guild_id in (world.add_guild(), world.add_guild()):
            world.add_channel(guild_id)
            world.add_thread(world.add_channel(guild_id))
        self._channels = list(world.channels.values())
        persons = [mock.person(name) for name in NAMES]
        for person in persons[:MANAGERS]:
            person.permissions = MANAGES
        self._players = [
            Player(person, persons, self._new_rng(), self.record, self.saved) for person in persons
        ]
        self._kinds = cycle(self._rng.sample(self.saved.kinds, len(self.saved.kinds)))
        self._scenes = [self._new_scene() for _ in range(SCENES)]

    async def run(self) -> None:
        lives = self._plan.restarts + 1
        for life in range(1, lives + 1):
            async with self._bot(life) as bot:
                if life == 1:  # which chance would seldom arrange
                    self._mock.rest.fail(CALLBACK, 500, 1)  # so that no run is without an error
                    daily = {"daily_channel": self._channels[0], "daily_hour": 0}
                    await self._players[0].hands.slash(self._channels[0], "settings", daily)
                while self.record.actions < self._plan.actions * life / lives and self._goes_on():
                    await self._round(bot)
                if life == lives or not self._goes_on():
                    await self._wind_up(bot)
                    return
                await self._interrupt(bot)
            found = len(self.record.faults)
            print(f"{self.record.actions} actions: {found} faults", file=sys.stderr)

    def _goes_on(self) -> bool:
        return len(self.record.faults) < MOST_FAULTS

    @contextlib.asynccontextmanager
    async def _bot(self, life: int) -> AsyncIterator[BotProcess]:
        """People begin as soon as it is connected, which is before it is ready."""
        mock, plan = self._mock, self._plan
        own = {"MONKEY_SEED": f"{plan.seed} {life}", "MONKEY_MODELS": "1" if plan.models else ""}
        mock.gateway.sessions.clear()
        async with running(mock, self._module, **self._settings, **own) as bot:
            self._log_read = 0
            try:
                await mock.until(lambda: mock.gateway.sessions, PATIENCE)
                await self._settle(bot)
                yield bot
            finally:
                self._read_log(bot)

    async def _round(self, bot: BotProcess) -> None:
        rng, plan = self._rng, self._plan
        if not plan.limits:
            self._mock.rest.limits = replace(LIFTED, latency=rng.choice(LATENCIES))
        self._scenes = [await self._next_scene(scene) for scene in self._scenes]
        stormy = rng.random() < STORMY
        self.record.at_once = not plan.one_at_a_time and rng.random() > IN_TURN
        await (
            self._play_at_once(stormy) if self.record.at_once else self._play_in_turn(bot, stormy)
        )
        if stormy:
            await self._mishaps.heal()
        await self._settle(bot)

    async def _play_at_once(self, stormy: bool) -> None:
        last = self.record.actions + ROUND

        async def play(player: Player, scene: Scene) -> None:
            while self.record.actions < last:
                if stormy and player.rng.random() < MISHAP:
                    await self._mishaps.strike(scene.channel)
                action = await player.act(scene)
                with contextlib.suppress(TimeoutError):
                    await self._mock.until(
                        lambda: action and self.record.is_answered(action),  # noqa: B023
                        player.rng.choice(LOOKS_FOR) if action else LOOKS_FOR[1],
                    )

        await asyncio.gather(*(play(p, scene) for scene in self._scenes for p in scene.players))

    async def _play_in_turn(self, bot: BotProcess, stormy: bool) -> None:
        """Here nobody else's drawing can be taken for a tap's effect."""
        self._mock.rest.limits = DISCORDS if self._plan.limits else LIFTED
        for _ in range(ROUND):
            scene = self._rng.choice(self._scenes)
            if struck := stormy and self._rng.random() < MISHAP:
                await self._mishaps.strike(scene.channel)
            action = await self._rng.choice(scene.players).act(scene)
            if struck:
                with contextlib.suppress(TimeoutError):
                    await self._mock.until(lambda: action and self.record.is_answered(action), 1)  # noqa: B023
                await self._mishaps.heal()
            await self._settle(bot)

    async def _interrupt(self, bot: BotProcess) -> None:
        """Kill or stop the bot in the middle of a round."""
        self.record.at_once = not self._plan.one_at_a_time
        rest, killed = self._mock.rest, self._rng.random() < KILLED
        last = len(rest.requests) + self._rng.randint(1, ROUND if self.record.at_once else 3)

        def kill_at_the_last(_: Request) -> None:
            if killed and len(rest.requests) >= last:
                bot.kill()

        rest.listeners.append(kill_at_the_last)
        scene = self._scenes[0]
        acting = self._play_at_once(False) if self.record.at_once else scene.players[0].act(scene)
        playing = asyncio.ensure_future(acting)
        with contextlib.suppress(TimeoutError):
            await self._mock.until(lambda: len(rest.requests) >= last, 1)
        if killed:
            bot.kill()
        status = await bot.stop()
        playing.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await playing
        rest.listeners.remove(kill_at_the_last)
        self.record.note(f"The bot is {'killed' if killed else 'stopped'}")
        self.record.happened["kills" if killed else "clean restarts"] += 1
        if status and not killed:
            self.record.fault(RAISED, f"The bot exited with status {status}")
        self.record.forget()

    async def _wind_up(self, bot: BotProcess) -> None:
        """Dailies first and personal tables last, so that each command finds its table."""
        self._mock.rest.limits = DISCORDS if self._plan.limits else LIFTED
        began = time.time()
        tables = await self.saved.unfinished()
        for table in sorted(tables, key=lambda table: (not table.daily, table.place.is_personal)):
            if self._goes_on():
                await self._checks.wind_up(table, self._players, self._rng)
        for table in await self.saved.changed_since(began):
            self.coverage.see(table)
        if status := await bot.stop():
            self.record.fault(RAISED, f"The bot exited with status {status}")

    async def _settle(self, bot: BotProcess) -> None:
        self._read_log(bot)
        for table in await self._checks.settle():
            self.coverage.see(table)
        self._read_log(bot)
        self._mock.rest.requests.clear()

    def _read_log(self, bot: BotProcess) -> None:
        for found in LOGGED_ERROR.finditer(bot.log, self._log_read):
            self.record.fault(RAISED, re.sub(r"^[\d :,-]+", "", found[0]).strip())
        self._log_read = len(bot.log)

    async def _next_scene(self, scene: Scene) -> Scene:
        """People mostly stay until their table is finished."""
        tables = await self.saved.under_way(scene.kind, scene.channel.id)
        ids = {table.id for table in tables if table.dealt}
        is_done = bool(scene.table_ids) and not scene.table_ids & ids
        scene.table_ids = scene.table_ids or ids
        return self._new_scene() if is_done or self._rng.random() < WALKS_OUT else scene

    def _new_scene(self) -> Scene:
        rng, kind = self._rng, next(self._kinds)
        players = rng.sample(self._players, rng.randint(1, len(self._players)))
        if rng.random() < IN_A_DM:
            return Scene(players[0].dm, kind, players[:1])
        return Scene(rng.choice(self._channels), kind, players)

    def _new_rng(self) -> Random:
        return Random(self._rng.getrandbits(64))


async def run_trial(home: Path, plan: Plan, module: str = SEEDED_BOT) -> Outcome:
    """`module` runs the bot, given the mock's port."""
    began = time.perf_counter()
    limits = DISCORDS if plan.limits else LIFTED
    async with scratch_settings(home, None) as settings, MockDiscord(limits) as mock:
        trial = Trial(mock, settings, plan, module)
        if plan.openapi:
            _check_requests(mock, plan.openapi, trial.record)
        try:
            await trial.run()
        except Exception:  # such as a bot that does not start; the faults so far may explain it
            trial.record.fault(RAISED, f"The run broke off:\n{traceback.format_exc()}")
        finally:
            await trial.saved.store.close()
    trial.coverage.seconds = time.perf_counter() - began
    return Outcome(plan.seed, trial.record.faults, trial.coverage)


def _check_requests(mock: MockDiscord, file: Path, record: Record) -> None:
    from tools.benchmarks.mock_discord.openapi import OpenAPI  # which needs the extra `dev`

    described = OpenAPI(file)

    def check(request: Request) -> None:
        body = json.loads(request.sent or "null")
        for fault in described.faults(request.method, request.path, request.query, body):
            record.fault(INVALID, fault)

    mock.rest.listeners.append(check)
