"""People playing at random tables, one at a time, at a set rate, or as fast as the bot answers."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from http import HTTPStatus
from random import Random

import sqlalchemy as sql

from host.database.connections import fetch
from host.database.schema import games
from host.storage import snapshot
from host.storage.store import Store, newest_in
from host.tables.table import Table
from tools.benchmarks.load.choosing import choose
from tools.benchmarks.load.party import offered
from tools.benchmarks.load.seeding import Room
from tools.benchmarks.mock_discord.messages import Payload
from tools.benchmarks.mock_discord.requests import Request
from tools.benchmarks.mock_discord.server import MockDiscord
from tools.benchmarks.mock_discord.tapping import take
from tools.benchmarks.mock_discord.world import EPHEMERAL, Interaction

PATIENCE = 30.0  # after which a move counts as unanswered
POLL_SECONDS = 0.02
EAGER_PLAYERS = 24  # enough to keep the process busy; more only wait


@dataclass
class Tally:
    """Times are in seconds from when a move was due, so a late driver cannot hide a slow bot."""

    acknowledged: list[float] = field(default_factory=list)
    redrawn: list[float] = field(default_factory=list)
    new_games: int = 0  # among the moves
    unanswered: int = 0
    requests: int = 0
    limited_requests: int = 0  # those that count towards Discord's 50 a second
    too_fast: int = 0  # those that got a 429
    seconds: float = 0.0

    @property
    def moves(self) -> int:
        return len(self.redrawn)


@dataclass
class Move:
    interaction: Interaction
    redrawn: asyncio.Future[float]

    def is_redrawn_by(self, message: Payload) -> bool:
        return message is self.interaction.message or int(message["id"]) > self.interaction.id


class Traffic:
    def __init__(self, mock: MockDiscord, store: Store, rng: Random) -> None:
        self.rooms: list[Room] = []
        self._mock, self._store, self._rng = mock, store, rng
        self._under_way: dict[int, Move] = {}  # by channel
        self._taken: set[int] = set()
        self._tally = Tally()
        mock.rest.listeners.append(self._hear)

    async def steadily(self, rate: float, enough: Callable[[float], bool]) -> Tally:
        """Moves come at random times, whether or not the bot has answered the earlier ones."""
        due = began = self._begin()
        async with asyncio.TaskGroup() as moves:
            while not enough(due - began):
                await asyncio.sleep(due - time.perf_counter())
                moves.create_task(self._move(due + POLL_SECONDS))  # time to look at the table
                due += self._rng.expovariate(rate)
        return await self._end(began)

    async def in_turn(self, moves: int) -> Tally:
        began = self._begin()
        for _ in range(moves):
            await self._move(None)
        return await self._end(began)

    async def flat_out(self, seconds: float) -> Tally:
        async def play() -> None:
            while time.perf_counter() < began + seconds:
                await self._move(None)

        began = self._begin()
        await asyncio.gather(*(play() for _ in range(min(EAGER_PLAYERS, len(self.rooms)))))
        return await self._end(began)

    def _begin(self) -> float:
        self._tally = Tally()
        return time.perf_counter()

    async def _end(self, began: float) -> Tally:
        """Once the AI has replied everywhere, and all is drawn."""
        pending = sql.select(games.c.id).where(games.c.pending).limit(1)
        async with asyncio.timeout(PATIENCE):
            while await fetch(self._store.engine, pending):  # noqa: ASYNC110
                await asyncio.sleep(POLL_SECONDS)
        tally, self._tally = self._tally, Tally()
        tally.seconds = time.perf_counter() - began
        self._mock.rest.requests.clear()
        return tally

    async def _move(self, due: float | None) -> None:
        room, table = await self._take_a_table()
        try:
            if due is not None:
                await asyncio.sleep(due - time.perf_counter())
            due = due or time.perf_counter()
            interaction = await self._play(room, table)
            move = self._under_way[room.channel.id] = Move(interaction, asyncio.Future())
            redrawn_at = await asyncio.wait_for(move.redrawn, PATIENCE)
            assert interaction.acknowledged_at
            self._tally.acknowledged.append(interaction.acknowledged_at - due)
            self._tally.redrawn.append(redrawn_at - due)
            if table.finished:  # a command, which ends with a private answer
                self._tally.new_games += 1
                await self._mock.until(lambda: interaction.answer, PATIENCE)
        except TimeoutError:
            self._tally.unanswered += 1
        finally:
            self._under_way.pop(room.channel.id, None)
            self._taken.discard(room.channel.id)

    async def _take_a_table(self) -> tuple[Room, Table]:
        """One that nobody is using, and at which the bot has nothing left to do."""
        while True:
            room = self._rng.choice(self.rooms)
            if room.channel.id not in self._taken:
                self._taken.add(room.channel.id)
                [row] = await fetch(self._store.engine, newest_in(room.kind, room.place.slot))
                if not row["pending"]:
                    return room, snapshot.load(row, self._store.kinds)
                self._taken.discard(room.channel.id)
            await asyncio.sleep(POLL_SECONDS if len(self._taken) * 2 > len(self.rooms) else 0)

    async def _play(self, room: Room, table: Table) -> Interaction:
        if table.finished:
            solo = {} if room.kind == "connections" else {"mode": "solo"}
            return await room.person.slash(room.channel, f"{room.kind} start", **solo)
        return await take(
            room.person, offered(room.channel.messages.values(), *choose(table, self._rng))
        )

    def _hear(self, request: Request) -> None:
        """A move is redrawn by an edit of the message that was tapped, or by new controls."""
        self._tally.requests += 1
        self._tally.limited_requests += request.limited
        self._tally.too_fast += request.status == HTTPStatus.TOO_MANY_REQUESTS
        message = request.message
        if message and message["components"] and not message["flags"] & EPHEMERAL:
            move = self._under_way.get(int(message["channel_id"]))
            if move and not move.redrawn.done() and move.is_redrawn_by(message):
                move.redrawn.set_result(request.at)
