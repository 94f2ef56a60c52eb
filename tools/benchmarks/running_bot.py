"""Start-up time, memory and speed of the whole bot, in a process of its own under SimCord."""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import psutil

from engines.game import Refusal

GAMES_PER_SPYMASTER = 2
TIMED_CLUES = 200


def report() -> Iterator[str]:
    child = subprocess.run(
        [sys.executable, "-P", "-m", __name__, str(time.time())], stdout=subprocess.PIPE
    )
    if child.returncode:
        raise Refusal("The measured bot failed: see its message above.")
    yield from child.stdout.decode().splitlines()


async def measure(started: float, folder: Path) -> None:
    import simcord

    from bot import create_bot
    from host.settings.owner import load_settings

    settings = replace(load_settings(), database=folder / "bench.db", dev_guild_id=None)
    bot, process = create_bot(settings, Random(0)), psutil.Process()
    async with simcord.run(bot, settle_timeout=60) as env:
        try:
            ready = time.time() - started
            clue_ms = _time_clues(bot.games["codenames"].game)
            guild = env.create_guild()
            channel = guild.create_text_channel("games")
            player = guild.add_member(env.create_user("Ann"))
            resident, worker = 0, False
            for strategy in list(clue_ms) * GAMES_PER_SPYMASTER:
                await player.slash(channel, "codenames start", mode="solo", spymaster=strategy)
                while word := await _next_guess(bot, channel.id):
                    await player.slash(channel, "codenames guess", word=word)
                    resident = max(resident, process.memory_info().rss)
                    worker |= bool(process.children())
        finally:
            await bot.close()
    print(f"ready, from process start     {ready:.1f} s")
    print(f"most resident in a game       {resident // 2**20} MB (SimCord included)")
    print(f"torch imported                {'yes' if 'torch' in sys.modules else 'no'}")
    print(f"model worker started          {'yes' if worker else 'no'}")
    for strategy, (first, *rest) in clue_ms.items():
        times = f"median {statistics.median(rest):.1f} ms, worst {max(rest):.0f} ms"
        print(f"a clue by {strategy:20}{times}, the first {first:.0f} ms")


async def _next_guess(bot: Any, channel_id: int) -> str | None:
    from host.tables.table import Place

    table = await bot.host.store.latest("codenames", Place.shared(channel_id, None).slot)
    return None if table.finished else table.view("blue-spymaster").words_of(table.state.team)[0]


def _time_clues(game: Any) -> dict[str, list[float]]:
    """Opening clues, which have the most cards to weigh."""
    from engines.codenames.options import SPYMASTERS, Options
    from engines.game import AIContext

    times: dict[str, list[float]] = {}
    for strategy in SPYMASTERS:
        options, rng = Options(spymaster=strategy), Random(0)
        for _ in range(TIMED_CLUES):
            state = game.deal(options, {}, rng)
            view = game.view(state, game.to_act(state)[0])
            began = time.perf_counter()
            game.ai_move(view, AIContext(options, frozenset(), rng))
            times.setdefault(strategy, []).append(1000 * (time.perf_counter() - began))
    return times


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(measure(float(sys.argv[1]), Path(scratch)))
