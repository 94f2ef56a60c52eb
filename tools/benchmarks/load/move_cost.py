"""The time and the requests that a whole Codenames guess takes, under SimCord.

The clock starts before the click. It stops when the handler and everything that the handler
started have ended: the commit, the AI's reply, the drawing and the edits.
"""

import contextlib
import statistics
from collections.abc import Coroutine, Iterator
from random import Random
from time import perf_counter
from typing import Any, NamedTuple
from unittest.mock import patch

import simcord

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


class Cost(NamedTuple):
    seconds: float
    requests: int
    turn_goes_on: bool


@contextlib.contextmanager
def _noting_ends() -> Iterator[list[float]]:
    """The times at which the bot's handlers and the host's background tasks have ended."""
    handle, spawn, ends = Parlour.on_interaction, Host.spawn, list[float]()

    async def noting(work: Coroutine[Any, Any, None]) -> None:
        await work
        ends.append(perf_counter())

    with (
        patch.object(Parlour, "on_interaction", lambda bot, click: noting(handle(bot, click))),
        patch.object(Host, "spawn", lambda host, work: spawn(host, noting(work))),
    ):
        yield ends


async def measure(settings: Environment, guesses: int, seed: int) -> list[Cost]:
    rng, costs = Random(seed), []
    with _noting_ends() as ends:
        bot = create_bot(settings_of(settings), Random(seed))
        async with simcord.run(bot, settle_timeout=60) as env:
            try:
                guild = env.create_guild()
                ann = guild.add_member(env.create_user("Ann"))
                channels = [guild.create_text_channel(f"games-{n}") for n in range(CHANNELS)]
                for _ in range(min(WARM_UP, guesses) + guesses):
                    channel = rng.choice(channels)
                    table = await _running_table(bot, ann, channel)
                    board_id = Posts.of(table).pages["board"].id
                    board = next(message for message in channel.history() if message.id == board_id)
                    custom_id = Tap.on(table, "card", pick_card(table, rng)).custom_id

                    sent, began = len(env.http_requests), perf_counter()
                    await ann.click(board, custom_id=custom_id)
                    took, requests = ends[-1] - began, len(env.http_requests) - sent
                    after = await bot.host.store.load(table.id)
                    assert after.revision > table.revision and after.posts != table.posts
                    assert took > 0
                    costs.append(Cost(took, requests, after.running and after.turn == table.turn))
            finally:
                await bot.close()
    return costs[-guesses:]


def describe(costs: list[Cost]) -> Iterator[str]:
    yield "A solo Codenames guess under SimCord, from the click to the end of its work (medians)"
    for goes_on, name in (
        (True, "after which the turn goes on"),
        (False, "that end the turn, with the AI's reply"),
    ):
        if alike := [cost for cost in costs if cost.turn_goes_on == goes_on]:
            took = statistics.median(cost.seconds for cost in alike)
            most = max(cost.requests for cost in alike)
            yield f"  {len(alike)} guesses {name}: {1000 * took:.2f} ms, at most {most} requests"


async def _running_table(bot: Parlour, player: Any, channel: Any) -> Table:
    slot = Place.shared(channel.id, None).slot
    while (table := await bot.host.store.unfinished("codenames", slot)) is None:
        await player.slash(channel, "codenames start", mode="solo")
    return table
