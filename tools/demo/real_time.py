"""Running SimCord in real time. It is made for tests, where nothing happens between two steps.

It does one thing at once, and a tap that arrives while it moves its clock or refreshes is lost.
So the bot has a clock of its own, and those two are done when a tap is least likely to arrive.
"""

import asyncio
import contextlib
import time
from collections.abc import Callable, Coroutine
from contextvars import Context, copy_context
from typing import Any, ParamSpec, TypeVar, cast

import discord
import simcord

from cogs.packs.cog import PackCog
from cogs.runtime.client import Parlour
from host.play.clock import Alarm

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

SLOW_SECONDS = 2.0  # an AI that takes longer is most likely waiting for a model
DETECTION_SECONDS = 0.3  # enough to tell English, which takes no worker
# A page reads its state a few milliseconds after its tap is answered. A refresh that came later
# would outdate that, and the page's taps would be refused until it next asked.
BUSY_POLL_SECONDS = 0.001
IDLE_POLL_SECONDS = 0.01
MOST_LAG_SECONDS = 30  # of SimCord's clock, which dates the messages
SHOWS_NOTHING = {
    discord.InteractionResponseType.autocomplete_result.value,
    discord.InteractionResponseType.modal.value,
}


class RealClock:
    def now(self) -> float:
        return time.time()

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Alarm:
        # SimCord takes over the timers that are set in the bot's context.
        loop = asyncio.get_running_loop()
        return Context().run(loop.call_later, seconds, copy_context().run, callback)


def in_background(
    env: simcord.Env, work: Callable[Arguments, Coroutine[Any, Any, Result]], after: float
) -> Callable[Arguments, Coroutine[Any, Any, Result]]:
    """SimCord shows nothing until the bot is idle, unless told that the work is not the bot's.

    It is told so `after` that many seconds, so that a quick answer still comes with its tap.
    """

    async def working(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        job = Context().run(asyncio.create_task, work(*args, **kwargs))
        try:
            # A timer in the bot's context would not ring until the bot was idle.
            await Context().run(asyncio.create_task, asyncio.wait([job], timeout=after))
            if not job.done():
                await env.external_wait(job, reason="the AI is slow")
            return job.result()
        finally:
            job.cancel()

    return working


def free_from_slow_work(env: simcord.Env, bot: Parlour) -> None:
    """Else one download, or one model being loaded, would stop every tab."""
    packs, thinking = bot.features[PackCog.kind], bot.host.thinking
    assert isinstance(packs, PackCog)
    packs.detect = in_background(env, packs.detect, DETECTION_SECONDS)
    packs.think = in_background(env, packs.think, 0)
    for name in ("turn", "request"):
        setattr(thinking, name, in_background(env, getattr(thinking, name), SLOW_SECONDS))


async def catch_up(env: simcord.Env) -> None:
    await env.advance_time(max(0.0, _lag(env)))


async def keep_pages_current(preview: simcord.Preview, stop: asyncio.Event) -> None:
    """Show every tab what the bot has done. SimCord shows it only to the one that tapped."""
    env: simcord.Env = preview.env
    host, shown = cast(Parlour, env.bot).host, len(env.http_requests)
    while not stop.is_set():
        is_outdated = any(map(_shows_something, env.http_requests[shown:]))
        if is_outdated or _lag(env) > MOST_LAG_SECONDS:
            await host.idle(SLOW_SECONDS)  # or SimCord would wait, and take no tap meanwhile
            with contextlib.suppress(simcord.SetupError):  # a tap is being answered
                await catch_up(env)
                if is_outdated:
                    await preview.refresh()
                    shown = len(env.http_requests)
                    await _open_new_tabs_at_the_end(preview)
        await asyncio.sleep(BUSY_POLL_SECONDS if is_outdated else IDLE_POLL_SECONDS)


async def _open_new_tabs_at_the_end(preview: simcord.Preview) -> None:
    if messages := preview.channel.history(viewer=preview.viewers[0]):
        await preview.show(messages[-1])


def _lag(env: simcord.Env) -> float:
    return time.time() - env.now().timestamp()


def _shows_something(request: simcord.HttpLogEntry) -> bool:
    answer = request.json if request.path.endswith("/callback") else None
    return not (answer and answer["type"] in SHOWS_NOTHING)
