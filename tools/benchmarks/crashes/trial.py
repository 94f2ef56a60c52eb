"""Start the bot, check it, play, kill it; and again."""

import asyncio
import contextlib
import re
import sys
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from bot import create_bot
from host.settings.owner import DATABASE_FILE, parse_settings
from tools.benchmarks.crashes import audit
from tools.benchmarks.crashes.codenames import CodenamesSitting, PicturesSitting
from tools.benchmarks.crashes.connections import ConnectionsSitting
from tools.benchmarks.crashes.ghost import GhostSitting
from tools.benchmarks.crashes.players import Players
from tools.benchmarks.crashes.sitting import Key, Sitting
from tools.benchmarks.crashes.tally import Tally
from tools.benchmarks.mock_discord.process import PATIENCE, BotProcess, running
from tools.benchmarks.mock_discord.requests import Request
from tools.benchmarks.mock_discord.server import MockDiscord
from tools.benchmarks.mock_discord.world import EPHEMERAL

TABLES: dict[str, tuple[type[Sitting], dict[str, Any]]] = {
    "solo": (CodenamesSitting, {"mode": "solo", "timer": 10}),
    "teams": (CodenamesSitting, {"mode": "teams"}),
    "Duet": (CodenamesSitting, {"mode": "duet"}),
    "Pictures": (PicturesSitting, {"mode": "solo", "timer": 10}),
    "Connections": (ConnectionsSitting, {}),
    "Ghost": (GhostSitting, {"mode": "solo", "lives": 3, "timer": 10}),
    "Ghost for two": (GhostSitting, {"mode": "group", "lives": 3}),
}
REQUESTS_A_LIFE = (1, 120)  # the bot is killed after so many
LONGEST_DELAY = 0.03  # seconds, from that request to the kill
AT_THE_REQUEST = 0.25  # the share of kills at once: Discord has acted, and the bot never hears
IN_START_UP = 0.1  # the share of kills
QUIET_EVERY = 20  # restarts; then nobody does anything until every timer has run out


class Trial:
    def __init__(self, mock: MockDiscord, home: Path, seed: int) -> None:
        self.tally, self.database = Tally(), home / DATABASE_FILE
        self._mock, self._rng = mock, Random(seed)
        self._settings = {
            **{"PARLOUR_HOME": str(home), "DATABASE_URL": f"sqlite:///{self.database}"},
            **{"SHARD_COUNT": "1", "SHARD_IDS": "0", "LOG_LEVEL": "INFO"},
        }
        games = create_bot(parse_settings(self._settings)).games
        self._kinds = {kind: cog.game for kind, cog in games.items()}
        self._guild = mock.world.add_guild()
        self._sittings: dict[int, tuple[str, Sitting]] = {}  # by channel
        self._unchecked: list[Sitting] = []
        self._lost: dict[tuple[int, Key], str] = {}
        self._ai_due: set[int] = set()
        self._start_seconds = 1.0
        self._players = [Players(partial(self._sit, name), self.tally) for name in TABLES]
        mock.rest.listeners.append(self._watch)

    async def crash_in_start_up(self) -> None:
        """At any time before it has connected, or as it takes up what was left undone."""
        async with running(self._mock, **self._settings) as bot:
            if self._rng.random() < 0.5:
                await asyncio.sleep(self._rng.uniform(0, self._start_seconds))
            else:
                with contextlib.suppress(TimeoutError):
                    await self._kill_after(bot, self._rng.randint(2, 8), 2 * self._start_seconds)
        self.tally.kills_in_start_up += 1
        await self._after_a_kill(bot)

    async def crash_in_play(self, quiet: bool = False, requests: int | None = None) -> None:
        async with running(self._mock, **self._settings) as bot:
            await self._check(bot, quiet)
            playing = [asyncio.create_task(players.play()) for players in self._players]
            try:
                await self._kill_after(
                    bot, requests or self._rng.randint(*REQUESTS_A_LIFE), PATIENCE
                )
            finally:
                for task in playing:
                    task.cancel()
                endings = await asyncio.gather(*playing, return_exceptions=True)
        for name, ending in zip(TABLES, endings, strict=True):
            if isinstance(ending, TimeoutError):
                self._fault(f"{name} stopped answering")
            elif isinstance(ending, Exception):
                raise ending
        await self._after_a_kill(bot)
        for players in self._players:
            players.take_stock()
        self.tally.kills_in_mid_move += any(players.in_mid_move for players in self._players)

    async def finish(self, quiet: bool = True) -> Tally:
        async with running(self._mock, **self._settings) as bot:
            await self._check(bot, quiet)
            await bot.stop()
        self._read_log(bot)
        for name, sitting in self._sittings.values():
            self.tally.games += bool(sitting.table_ids)
            self.tally.moves[name] += sitting.made.total()
            self.tally.duplicate_messages += audit.duplicates_in(sitting)
        return self.tally

    def _sit(self, name: str) -> Sitting:
        kind, options = TABLES[name]
        channel = self._mock.world.add_channel(self._guild)
        ann, bob = self._mock.person("Ann"), self._mock.person("Bob")
        sitting = kind(channel, ann, bob, Random(self._rng.getrandbits(64)), **options)
        self._sittings[channel.id] = name, sitting
        self._unchecked.append(sitting)
        return sitting

    def _watch(self, request: Request) -> None:
        if (message := request.message) and not message["flags"] & EPHEMERAL:
            _, sitting = self._sittings[int(message["channel_id"])]
            sitting.see(message)

    async def _kill_after(self, bot: BotProcess, requests: int, patience: float) -> None:
        rest, at_once = self._mock.rest, self._rng.random() < AT_THE_REQUEST
        rest.requests.clear()

        def count(_: Request) -> None:
            if at_once and len(rest.requests) >= requests:
                bot.kill()

        rest.listeners.append(count)
        try:
            await self._mock.until(lambda: len(rest.requests) >= requests, patience)
        finally:
            rest.listeners.remove(count)
        await asyncio.sleep(0 if at_once else self._rng.uniform(0, LONGEST_DELAY))
        bot.kill()

    async def _after_a_kill(self, bot: BotProcess) -> None:
        self.tally.kills += 1
        self._read_log(bot)
        self._ai_due |= await audit.awaiting_the_ai(self.database, self._kinds)

    async def _check(self, bot: BotProcess, quiet: bool) -> None:
        began = time.perf_counter()
        self._mock.gateway.sessions.clear()
        await self._mock.until(lambda: 0 in self._mock.gateway.sessions, PATIENCE)
        self._start_seconds = time.perf_counter() - began
        if not await audit.comes_to_rest(self.database, PATIENCE):
            self._fault("work that was left undone was not taken up")
        shown = [sitting for sitting in self._unchecked if sitting.table_ids]
        self._count_ai_turns(shown)
        if quiet:
            await self._wait_out([sitting for sitting in shown if audit.deadline_of(sitting)])
            await audit.comes_to_rest(self.database, PATIENCE)
        self._unchecked = [sitting for sitting in self._unchecked if not sitting.over]
        compared = await asyncio.gather(*map(audit.compare, shown))
        for sitting, (missing, undrawn) in zip(shown, compared, strict=True):
            self._note_lost(sitting, missing | sitting.contradicted)
            if undrawn:
                self._fault(f"{self._name(sitting)} was not drawn again until Board was pressed")
        self.tally.lost = list(self._lost.values())
        sittings = self._sittings.values()
        self.tally.doubled = [f"{name}: {move}" for name, s in sittings for move in s.doubled]
        await bot.ready()

    def _count_ai_turns(self, shown: Sequence[Sitting]) -> None:
        """Nobody has touched anything yet, so a game that awaits a person got there by itself."""
        resumed = {s.channel.id for s in shown if s.over or s.next_act()} & self._ai_due
        for channel_id in self._ai_due - resumed:
            self._fault(f"the AI did not resume its turn at {self._sittings[channel_id][0]}")
        self.tally.ai_turns += len(self._ai_due)
        self.tally.ai_turns_resumed += len(resumed)
        self._ai_due.clear()

    async def _wait_out(self, timed: Sequence[Sitting]) -> None:
        outcomes = await asyncio.gather(*map(audit.runs_out, timed))
        for sitting, kept in zip(timed, outcomes, strict=True):
            self.tally.deadlines += 1
            self.tally.deadlines_resumed += kept
            if not kept:
                self._fault(f"the timer of {self._name(sitting)} ran out early, or never")

    def _note_lost(self, sitting: Sitting, keys: set[Key]) -> None:
        for key in keys:
            what = f"{self._name(sitting)}, {key[1]}: {sitting.facts.get(key, 'confirmed')}"
            self._lost.setdefault((sitting.channel.id, key), f"{what} (kill {self.tally.kills})")

    def _read_log(self, bot: BotProcess) -> None:
        if re.search("ERROR|Traceback", bot.log):
            self._fault(f"the bot logged an error:\n{bot.log}")

    def _name(self, sitting: Sitting) -> str:
        return self._sittings[sitting.channel.id][0]

    def _fault(self, what: str) -> None:
        self.tally.other_faults.append(f"after kill {self.tally.kills}, {what}")


async def run_trial(home: Path, kills: int, seed: int) -> Tally:
    rng = Random(seed)
    async with MockDiscord() as mock:
        trial = Trial(mock, home, seed)
        for kill in range(1, kills + 1):
            quiet = kill % QUIET_EVERY == 0
            if not quiet and rng.random() < IN_START_UP:
                await trial.crash_in_start_up()
            else:
                await trial.crash_in_play(quiet)
            faults = trial.tally.faults
            print(f"Kill {kill} of {kills}: {len(faults)} faults", *faults[-1:], file=sys.stderr)
        return await trial.finish()
