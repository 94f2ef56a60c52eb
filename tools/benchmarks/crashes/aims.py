"""When to kill: at a chosen request, or a moment after it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from tools.benchmarks.mock_discord.process import BotProcess
from tools.benchmarks.mock_discord.requests import Request
from tools.benchmarks.mock_discord.server import MockDiscord

AT_THE_REQUEST = 0.25  # the share of kills at once: Discord has acted, and the bot never hears
WORK_SECONDS = 0.03  # for the bot to save what it has heard, or to make its next request


@dataclass(frozen=True)
class Aim:
    name: str
    is_at: Callable[[Request], bool]
    most: int = 1  # the kill is at one of the first so many such requests
    legs: int = 1  # the kill comes within so many journeys between Discord and the bot


async def kill_at(
    aim: Aim, count: int, bot: BotProcess, mock: MockDiscord, rng: Random, patience: float
) -> bool:
    """Whether so many such requests came in time. The bot is killed either way."""
    longest = aim.legs * (mock.rest.limits.latency / 2 + WORK_SECONDS)
    delay = 0 if rng.random() < AT_THE_REQUEST else rng.uniform(0, longest)
    reached = asyncio.Event()

    def hear(request: Request) -> None:
        nonlocal count
        count -= aim.is_at(request)
        if count == 0:
            reached.set()
            if not delay:
                bot.kill()

    mock.rest.listeners.append(hear)
    try:
        await asyncio.wait_for(reached.wait(), patience)
        await asyncio.sleep(delay)
    except TimeoutError:
        return False
    finally:
        mock.rest.listeners.remove(hear)
        bot.kill()
    return True
