"""Start the bot, check it, play, kill it; and again."""

import asyncio
import contextlib
import re
import sys
import time
from collections.abc import AsyncIterator, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from bot import create_bot
from host.settings.owner import DATABASE_FILE, parse_settings
from tools.benchmarks.crashes import audit, standby, timers
from tools.benchmarks.crashes.aims import Aim, kill_at
from tools.benchmarks.crashes.codenames import CodenamesSitting
from tools.benchmarks.crashes.connections import ConnectionsSitting, DailySitting
from tools.benchmarks.crashes.ghost import GhostSitting
from tools.benchmarks.crashes.pictures import PicturesSitting
from tools.benchmarks.crashes.players import Players
from tools.benchmarks.crashes.sitting import Key, Sitting
from tools.benchmarks.crashes.tally import Tally
from tools.benchmarks.mock_discord.messages import text_of
from tools.benchmarks.mock_discord.process import PATIENCE, BotProcess, running
from tools.benchmarks.mock_discord.requests import Request
from tools.benchmarks.mock_discord.server import MockDiscord
from tools.benchmarks.mock_discord.world import EPHEMERAL

TABLES: dict[str, tuple[type[Sitting], dict[str, Any]]] = {
    "solo": (CodenamesSitting, {"mode": "solo", "timer": 10}),
    "teams": (CodenamesSitting, {"mode": "teams"}),
    "menu": (CodenamesSitting, {"mode": "teams", "input": "menu"}),
    "Duet": (CodenamesSitting, {"mode": "duet"}),
    "Pictures": (PicturesSitting, {"mode": "solo", "timer": 10}),
    "Connections": (ConnectionsSitting, {}),
    "daily": (DailySitting, {}),
    "Ghost": (GhostSitting, {"mode": "solo", "lives": 3, "timer": 10}),
    "Ghost for two": (GhostSitting, {"mode": "group", "lives": 3}),
}
PLAYED = (*TABLES, "daily", "daily")  # at once; with three dailies, one is usually near its end
ANY_REQUEST = Aim("any request", lambda _: True, most=120)
LONGEST_PLAY = 4.0  # seconds; what a kill is aimed at may not come
IN_START_UP = 0.1  # the share of kills
QUIET_EVERY = 25  # restarts; then nobody does anything until every timer has run out

Life = tuple[contextlib.AsyncExitStack, BotProcess]


class Trial:
    def __init__(self, mock: MockDiscord, home: Path, seed: int) -> None:
        self.tally, self.database = Tally(), home / DATABASE_FILE
        self._mock, self._rng = mock, Random(seed)
        self._settings = {
            **{"PARLOUR_HOME": str(home), "DATABASE_URL": f"sqlite:///{self.database}"},
            **{"SHARD_COUNT": "1", "SHARD_IDS": "0", "LOG_LEVEL": "INFO"},
        }
        self._games = create_bot(parse_settings(self._settings)).games
        self._guild = mock.world.add_guild()
        self._sittings: dict[int, tuple[str, Sitting]] = {}  # by channel
        self._unchecked: list[Sitting] = []
        self._lost: dict[tuple[int, Key], str] = {}
        self._ai_due: set[int] = set()
        self._start_seconds = 1.0
        self._next_life: Life | None = None
        self._players = [Players(partial(self._sit, name), self.tally) for name in PLAYED]
        self.aims = [
            ANY_REQUEST,
            Aim("a new message", self._is_sent, most=6, legs=2),
            Aim("a daily's last move", self._may_end_a_daily, legs=4),
            Aim("a daily's result", self._is_a_result, legs=2),
        ]
        mock.rest.listeners.append(self._watch)

    async def crash_in_start_up(self) -> None:
        """At any time before it has connected, or as it takes up what was left undone."""
        async with self._life() as bot:
            if self._rng.random() < 0.5:
                await asyncio.sleep(self._rng.uniform(0, self._start_seconds))
            else:
                count, patience = self._rng.randint(2, 12), 2 * self._start_seconds
                await kill_at(ANY_REQUEST, count, bot, self._mock, self._rng, patience)
        self.tally.kills_in_start_up += 1
        await self._after_a_kill(bot)

    async def crash_in_play(
        self, quiet: bool = False, requests: int | None = None, patience: float = LONGEST_PLAY
    ) -> None:
        """After so many requests, or else at one of the aims."""
        aim = ANY_REQUEST if requests else self._rng.choice(self.aims)
        count = requests or self._rng.randint(1, aim.most)
        patience = PATIENCE if requests else patience
        async with self._life() as bot:
            await self._check(bot, quiet)
            async with self._playing():
                if quiet:
                    await self._expect_answers()
                if await kill_at(aim, count, bot, self._mock, self._rng, patience):
                    self.tally.kills_aimed[aim.name] += 1
        await self._after_a_kill(bot)
        for players in self._players:
            players.take_stock()
        self.tally.kills_in_mid_move += any(players.in_mid_move for players in self._players)

    async def finish(self, quiet: bool = True) -> Tally:
        """Check every game once more, the old ones too."""
        self._unchecked = [sitting for _, sitting in self._sittings.values()]
        async with self._life(is_last=True) as bot:
            await self._check(bot, quiet)
            await bot.stop()
        self._read_log(bot)
        for name, sitting in self._sittings.values():
            self.tally.games += bool(sitting.table_ids)
            self.tally.moves[name] += sitting.made.total()
            if isinstance(sitting, DailySitting) and sitting.is_finished:
                self.tally.dailies += 1
                self.tally.dailies_posted_once += len(sitting.results) == 1
        return self.tally

    async def aclose(self) -> None:
        if self._next_life:
            await self._next_life[0].aclose()

    @contextlib.asynccontextmanager
    async def _life(self, is_last: bool = False) -> AsyncIterator[BotProcess]:
        """A restart takes long enough, outside this trial, for Discord's buckets to refill."""
        stack, bot = self._next_life or await self._stand_by()
        async with stack:
            self._next_life = None if is_last else await self._stand_by()
            self._mock.gateway.sessions.clear()
            self._mock.rest.requests.clear()
            self._mock.rest.refill()
            bot.go()
            yield bot

    async def _stand_by(self) -> Life:
        stack, bot = (
            contextlib.AsyncExitStack(),
            running(self._mock, standby.__name__, **self._settings),
        )
        return stack, await stack.enter_async_context(bot)

    @contextlib.asynccontextmanager
    async def _playing(self) -> AsyncIterator[None]:
        playing = [asyncio.create_task(players.play()) for players in self._players]
        try:
            yield
        finally:
            for task in playing:
                task.cancel()
            endings = await asyncio.gather(*playing, return_exceptions=True)
        for name, ending in zip(PLAYED, endings, strict=True):
            if isinstance(ending, TimeoutError):
                self._fault(f"{name} stopped answering")
            elif isinstance(ending, Exception):
                raise ending

    async def _expect_answers(self) -> None:
        """Give a table that has jammed the time to show it, which most lives are too short for."""
        before = {players: players.answered for players in self._players}
        with contextlib.suppress(TimeoutError):
            await self._mock.until(lambda: all(p.answered > before[p] for p in before), PATIENCE)

    def _sit(self, name: str) -> Sitting:
        kind, options = TABLES[name]
        channel = self._mock.world.add_channel(self._guild)
        ann, bob = self._mock.person("Ann"), self._mock.person("Bob")
        sitting = kind(channel, ann, bob, Random(self._rng.getrandbits(64)), **options)
        self._sittings[channel.id] = name, sitting
        self._unchecked.append(sitting)
        return sitting

    def _watch(self, request: Request) -> None:
        if message := request.message:
            _, sitting = self._sittings[int(message["channel_id"])]
            is_private = bool(message["flags"] & EPHEMERAL)
            if is_private == sitting.is_private and (message["components"] or not is_private):
                sitting.see(message)

    def _is_sent(self, request: Request) -> bool:
        is_public = request.message is not None and not request.message["flags"] & EPHEMERAL
        return is_public and request.method == "POST"

    def _is_a_result(self, request: Request) -> bool:
        sitting = request.message and self._sittings[int(request.message["channel_id"])][1]
        return self._is_sent(request) and isinstance(sitting, DailySitting)

    def _may_end_a_daily(self, request: Request) -> bool:
        """Its acknowledgement, after which the move is saved."""
        moves = filter(None, (players.last_move_of_a_daily for players in self._players))
        return any(request.path.endswith(f"{move.token}/callback") for move in moves)

    async def _after_a_kill(self, bot: BotProcess) -> None:
        self.tally.kills += 1
        self._read_log(bot)
        self._ai_due |= await audit.awaiting_the_ai(self.database, self._games)

    async def _check(self, bot: BotProcess, quiet: bool) -> None:
        """Nobody has touched anything yet, so whatever the bot does, it does unasked."""
        began = time.perf_counter()
        await self._mock.until(lambda: 0 in self._mock.gateway.sessions, PATIENCE)
        self._start_seconds = time.perf_counter() - began
        async with audit.auditing(self.database, self._games) as saved:
            if not await saved.comes_to_rest(PATIENCE):
                self._fault("work that was left undone was not taken up")
            if quiet:
                await self._wait_out([s for s in self._unchecked if timers.deadline_of(s)])
                await saved.comes_to_rest(PATIENCE)
            checked, self._unchecked = self._unchecked, [s for s in self._unchecked if not s.over]
            findings = await saved.compare(checked)
        for sitting, found in findings.items():
            self._note(sitting, found)
        self.tally.lost = list(self._lost.values())
        sittings = self._sittings.values()
        self.tally.doubled = [f"{name}: {move}" for name, s in sittings for move in s.doubled]

    async def _wait_out(self, timed: Sequence[Sitting]) -> None:
        outcomes = await asyncio.gather(*map(timers.runs_out, timed))
        for sitting, kept in zip(timed, outcomes, strict=True):
            self.tally.deadlines += 1
            self.tally.deadlines_resumed += kept
            if not kept:
                self._fault(f"the timer of {self._name(sitting)} ran out early, or never")

    def _note(self, sitting: Sitting, found: audit.Findings) -> None:
        name, kill, channel = self._name(sitting), f"kill {self.tally.kills}", sitting.channel
        sitting.is_finished = found.is_finished
        for key in found.lost | sitting.contradicted:
            what = f"{name}, {key[1]}: {sitting.facts.get(key, 'confirmed')}"
            self._lost.setdefault((channel.id, key), f"{what} ({kill})")
        for message in found.undrawn:
            self._fault(f"{name} was not drawn: {text_of(message)!r}")
        sitting.duplicates |= found.duplicates
        for message_id in found.duplicates:
            text = text_of(channel.messages[int(message_id)])
            self.tally.duplicates.append(f"{name}: {text!r} ({kill})")
        if channel.id in self._ai_due:
            self._ai_due.remove(channel.id)
            self.tally.ai_turns += 1
            self.tally.ai_turns_resumed += not found.awaits_the_ai
            if found.awaits_the_ai:
                self._fault(f"the AI did not resume its turn at {name}")

    def _read_log(self, bot: BotProcess) -> None:
        if re.search("ERROR|Traceback", bot.log):
            self._fault(f"the bot logged an error:\n{bot.log}")

    def _name(self, sitting: Sitting) -> str:
        return self._sittings[sitting.channel.id][0]

    def _fault(self, what: str) -> None:
        self.tally.other_faults.append(f"after kill {self.tally.kills}, {what}")


async def run_trial(home: Path, kills: int, seed: int) -> Tally:
    rng = Random(seed)
    async with MockDiscord() as mock, contextlib.aclosing(Trial(mock, home, seed)) as trial:
        for kill in range(1, kills + 1):
            quiet = kill % QUIET_EVERY == 0
            if not quiet and rng.random() < IN_START_UP:
                await trial.crash_in_start_up()
            else:
                await trial.crash_in_play(quiet)
            faults = trial.tally.faults
            print(f"Kill {kill} of {kills}: {len(faults)} faults", *faults[-1:], file=sys.stderr)
        return await trial.finish()
