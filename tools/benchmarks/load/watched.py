"""The real process on the mock, with a timer on its event loop that reports every stall."""

import asyncio
import contextlib
import os
import re
import runpy
import sys
import time
from collections.abc import AsyncIterator

from cogs.runtime.client import Parlour
from engines.game import Refusal
from tools.benchmarks import mock_discord
from tools.benchmarks.load.scratch import Environment
from tools.benchmarks.mock_discord.process import BotProcess, running
from tools.benchmarks.mock_discord.server import MockDiscord

TICK_SECONDS = 0.01
NOTICED_SECONDS = 0.025  # between two ticks, of which up to one tick's time was no stall
STALL = re.compile(r"^stall (\d+\.\d+)$", re.MULTILINE)


@contextlib.asynccontextmanager
async def watched(
    mock: MockDiscord, settings: Environment, module: str = __name__
) -> AsyncIterator[BotProcess]:
    """With another module, it runs without the timer, which takes CPU of its own."""
    async with running(mock, module, **settings) as bot:
        await bot.ready()
        yield bot
        await bot.stop()
    if "Traceback" in bot.log:
        raise Refusal(f"The measured bot failed:\n{bot.log}")


def stalls_in(log: str) -> list[float]:
    return list(map(float, STALL.findall(log)))


def _tick(last: float) -> None:
    now = time.perf_counter()
    if now - last > NOTICED_SECONDS:
        os.write(sys.stderr.fileno(), f"stall {now - last:.4f}\n".encode())
    asyncio.get_running_loop().call_later(TICK_SECONDS, _tick, now)


def _serve() -> None:
    set_up = Parlour.setup_hook

    async def set_up_and_watch(self: Parlour) -> None:
        await set_up(self)
        _tick(time.perf_counter())

    Parlour.setup_hook = set_up_and_watch  # type: ignore[method-assign]
    runpy.run_module(mock_discord.__name__, run_name="__main__")


if __name__ == "__main__":
    _serve()
