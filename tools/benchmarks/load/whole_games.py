"""Whole games, a tap at a time: how many of their requests count towards the global limit."""

import asyncio
import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from host.storage.store import Store
from tools.benchmarks.load.choosing import choose
from tools.benchmarks.load.party import Party, Setup
from tools.benchmarks.mock_discord.limits import GLOBAL
from tools.benchmarks.mock_discord.server import MockDiscord
from tools.benchmarks.mock_discord.world import Channel

MIX = {
    "Connections": Setup("connections start"),
    "Connections, daily": Setup("connections daily"),
    "Codenames, solo": Setup("codenames start", {"mode": "solo"}),
    "Codenames, solo, menu": Setup("codenames start", {"mode": "solo", "input": "menu"}),
    "Codenames, teams": Setup("codenames start", {"mode": "teams"}, people=2),
    "Pictures, solo": Setup("pictures start", {"mode": "solo"}),
    "Ghost, solo": Setup("ghost start", {"mode": "solo", "lives": 3}),
    "Ghost, for two": Setup("ghost start", {"mode": "group", "lives": 3}, people=2),
}
AT_ONCE = 10  # games; few enough that the bot keeps up, and so draws every tap


@dataclass
class Costs:
    """Limited requests, in the games of one kind."""

    starts: list[int] = field(default_factory=list)  # the command and the lobby
    taps: list[int] = field(default_factory=list)  # each with the AI's reply
    guesses: list[int] = field(default_factory=list)  # in Connections: selections and Submit
    last_guesses: list[int] = field(default_factory=list)  # the same, when it ends the game

    @property
    def total(self) -> int:
        return sum(self.starts) + sum(self.taps)

    @property
    def moves(self) -> int:
        return len(self.starts) + len(self.taps)


async def play_games(
    mock: MockDiscord, store: Store, channels: Mapping[str, Sequence[Channel]], rng: Random
) -> dict[str, Costs]:
    """A game in each channel, of the kind in `MIX` that it is listed under."""
    costs, places = {name: Costs() for name in channels}, asyncio.Semaphore(AT_ONCE)

    async def play(name: str, channel: Channel, rng: Random) -> None:
        async with places:
            with Party(mock, store, MIX[name], channel) as party:
                await _play_game(party, costs[name], rng)

    rounds = zip(*channels.values(), strict=True)
    games = [game for each in rounds for game in zip(channels, each, strict=True)]
    await asyncio.gather(*(play(*game, Random(rng.getrandbits(64))) for game in games))
    return costs


async def _play_game(party: Party, costs: Costs, rng: Random) -> None:
    await party.start()
    costs.starts.append(party.limited)
    table, guess_began = await party.table(), party.limited
    while table.running:
        choice, before = choose(table, rng), party.limited
        player = rng.choice(table.awaited or table.players)
        person = next(person for person in party.people if person.id == player.id)
        await party.play(person, choice.action, choice.arg)
        table = await party.table()
        costs.taps.append(party.limited - before)
        if choice.action == "submit":
            guesses = costs.guesses if table.running else costs.last_guesses
            guesses.append(party.limited - guess_began)
        if choice.action in ("submit", "clear"):
            guess_began = party.limited


def lines(costs: Mapping[str, Costs]) -> Iterator[str]:
    for name, cost in costs.items():
        yield f"  {name}"
        figures = {
            "to start": cost.starts,
            "a tap": cost.taps,
            "a whole guess": cost.guesses,
            "the last guess": cost.last_guesses,
        }
        for what, counts in figures.items():
            if counts:
                mean = statistics.mean(counts)
                yield f"    {what:16}mean {mean:.2f}, worst {max(counts)}, of {len(counts)}"


def capacity(costs: Mapping[str, Costs], cpu_seconds: float) -> str:
    moves = sum(cost.moves for cost in costs.values())
    limited, cpu = sum(cost.total for cost in costs.values()) / moves, cpu_seconds / moves
    allowed = GLOBAL.requests / GLOBAL.seconds / limited
    return (
        f"  all together: {moves:,} moves, starts included\n"
        f"    {limited:.2f} such requests a move: the limit allows {allowed:.0f} moves a second\n"
        f"    {1000 * cpu:.1f} ms of CPU a move: one core allows {1 / cpu:.0f} moves a second"
    )
