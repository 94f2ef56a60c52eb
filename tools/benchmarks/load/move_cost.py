"""A whole Codenames move against an idle click, both under SimCord, in turns.

The clock starts before the click. For a move it stops when the handler and everything that the
handler started have ended: the commit, the AI's reply, the drawing and the edits.
"""

import contextlib
import re
import statistics
import time
from collections.abc import Coroutine, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple, Self
from unittest.mock import patch

import discord
import simcord
from discord import ui

from bot import create_bot
from cogs.core.controls import Tap
from cogs.core.posts import Posts
from cogs.runtime.client import Parlour
from host.play.host import Host
from host.tables.table import Place, Table
from tools.benchmarks.load.choosing import pick_card
from tools.benchmarks.load.scratch import Environment, settings_of

CHANNELS = 10  # played in no order, so that a board is seldom the one that was drawn last
WARM_UP = 20  # guesses that are not counted


class Seconds(NamedTuple):
    wall: float
    cpu: float  # which leaves out the disk, and other programs on a busy machine

    @classmethod
    def now(cls) -> Self:
        return cls(time.perf_counter(), time.process_time())

    def since(self, began: "Seconds") -> "Seconds":
        return Seconds(self.wall - began.wall, self.cpu - began.cpu)


@dataclass
class Guesses:
    times: list[Seconds] = field(default_factory=list)
    most_requests: int = 0


@dataclass
class Costs:
    idle: list[Seconds] = field(default_factory=list)
    going_on: Guesses = field(default_factory=Guesses)
    turn_ending: Guesses = field(default_factory=Guesses)


class Idle(ui.DynamicItem[ui.Button[ui.View]], template=r"idle:(?P<number>\d+)"):
    ended_at = Seconds(0, 0)

    def __init__(self, number: int) -> None:
        super().__init__(ui.Button(label=f"CARD {number}", custom_id=f"idle:{number}"))

    @classmethod
    async def from_custom_id(cls, _: Any, __: Any, match: re.Match[str]) -> Self:
        return cls(int(match["number"]))

    async def callback(self, interaction: discord.Interaction) -> None:
        await interaction.response.defer()
        Idle.ended_at = Seconds.now()


class Stopwatch:
    """Notes when the bot's handlers and the host's background tasks end."""

    def __init__(self) -> None:
        self.ended_at = Seconds(0, 0)

    @contextlib.contextmanager
    def attached(self) -> Iterator[None]:
        handle, spawn = Parlour.on_interaction, Host.spawn

        async def route(bot: Parlour, interaction: discord.Interaction) -> None:
            custom_id = interaction.data.get("custom_id") if interaction.data else None
            if not str(custom_id).startswith("idle:"):
                await self._noting(handle(bot, interaction))

        with (
            patch.object(Parlour, "on_interaction", route),
            patch.object(Host, "spawn", lambda host, work: spawn(host, self._noting(work))),
        ):
            yield

    async def _noting(self, work: Coroutine[Any, Any, None]) -> None:
        await work
        self.ended_at = Seconds.now()


async def measure(settings: Environment, guesses: int, seed: int) -> Costs:
    watch = Stopwatch()
    with watch.attached():
        return await _play(watch, settings, guesses, seed)


async def _play(watch: Stopwatch, settings: Environment, guesses: int, seed: int) -> Costs:
    rng, costs = Random(seed), Costs()
    bot = create_bot(settings_of(settings), Random(seed))
    bot.add_dynamic_items(Idle)
    async with simcord.run(bot, settle_timeout=60) as env:
        try:
            guild = env.create_guild()
            ann = guild.add_member(env.create_user("Ann"))
            channels = [guild.create_text_channel(f"games-{n}") for n in range(CHANNELS)]
            idle = await _post_idle_buttons(bot, guild.create_text_channel("idle").id)
            for number in range(-min(WARM_UP, guesses), guesses):
                if number == 0:
                    costs = Costs()
                channel = rng.choice(channels)
                table = await _running_table(bot, ann, channel)
                board_id = Posts.of(table).pages["board"].id
                board = next(message for message in channel.history() if message.id == board_id)
                custom_id = Tap.on(table, "card", pick_card(table, rng)).custom_id

                began = Seconds.now()
                await ann.click(idle, custom_id=f"idle:{rng.randrange(25)}")
                costs.idle.append(Idle.ended_at.since(began))

                sent, began = len(env.http_requests), Seconds.now()
                await ann.click(board, custom_id=custom_id)
                took, requests = watch.ended_at.since(began), len(env.http_requests) - sent
                after = await bot.host.store.load(table.id)
                assert after.revision > table.revision and after.posts != table.posts
                assert took.wall > 0 and costs.idle[-1].wall > 0
                goes_on = after.running and after.turn == table.turn
                alike = costs.going_on if goes_on else costs.turn_ending
                alike.times.append(took)
                alike.most_requests = max(alike.most_requests, requests)
        finally:
            await bot.close()
    return costs


def describe(costs: Costs) -> Iterator[str]:
    idle = _median(costs.idle)
    yield "A solo Codenames guess under SimCord, from the click to the end of its work (medians)"
    yield f"  {len(costs.idle)} idle clicks: {1000 * idle.wall:.2f} ms"
    for name, guesses in (
        ("after which the turn goes on", costs.going_on),
        ("that end the turn, with the AI's reply", costs.turn_ending),
    ):
        if guesses.times:
            took = _median(guesses.times)
            yield (
                f"  {len(guesses.times)} guesses {name}: {1000 * took.wall:.2f} ms, "
                f"{took.wall / idle.wall:.1f} times the idle click ({took.cpu / idle.cpu:.1f} by "
                f"CPU time), at most {guesses.most_requests} requests"
            )


def _median(times: list[Seconds]) -> Seconds:
    return Seconds(*map(statistics.median, zip(*times, strict=True)))


async def _post_idle_buttons(bot: Parlour, channel_id: int) -> discord.Message:
    view = ui.View(timeout=None)
    for number in range(25):
        view.add_item(Idle(number))
    view.stop()  # so that clicks are routed by their ids alone, as after a restart
    return await bot.get_partial_messageable(channel_id).send("Idle", view=view)


async def _running_table(bot: Parlour, player: Any, channel: Any) -> Table:
    slot = Place.shared(channel.id, None).slot
    while (table := await bot.host.store.unfinished("codenames", slot)) is None:
        await player.slash(channel, "codenames start", mode="solo")
    return table
