"""`demo`: the same bot on a simulated server, played in the browser."""

import argparse
import asyncio
import contextlib
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import discord
import simcord

from bot import create_bot
from cogs.community.help import guide_message
from cogs.runtime.client import Parlour
from cogs.runtime.logs import set_up_logging
from cogs.runtime.serving import on_stop_signal
from engines.game import Refusal
from host.settings.owner import Settings, load_settings
from tools.cli import verb_parser

MEMBERS = ("Ann", "Ben", "Cleo", "Dev")
TICK_SECONDS = 0.1
SETTLE_SECONDS = 600  # a move may have to wait for a model to download
GREETING = """\
The Parlour demo is at {url}
Press Play there, or type / for the commands. You can switch between {members};
the first of them manages the server.
It listens on this machine only. From another one, run
    ssh -L {port}:127.0.0.1:{port} USER@THIS-MACHINE
and open the same address there. Ctrl+C stops the demo and forgets its games."""


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def run(arguments: list[str]) -> None:
    parser = verb_parser("demo")
    parser.add_argument("--port", type=port_number, help="default: any free port")
    port = parser.parse_args(arguments).port
    settings = load_settings()
    set_up_logging(settings.log_level + 10)  # its invite link would lead nowhere
    with tempfile.TemporaryDirectory(prefix="parlour-demo-") as folder:
        database = Path(folder) / "demo.db"
        asyncio.run(host_demo(replace(settings, database=database, dev_guild_id=None), port))


async def host_demo(settings: Settings, port: int | None) -> None:
    bot, stop = create_bot(settings), asyncio.Event()
    on_stop_signal(stop.set)
    async with contextlib.AsyncExitStack() as stack:
        stack.push_async_callback(bot.close)
        env = await stack.enter_async_context(
            simcord.run(bot, settle_timeout=SETTLE_SECONDS, check_errors=False)
        )
        env.backend.bot_user.name = "Parlour"
        guild = env.create_guild("Parlour demo")
        channel = guild.create_text_channel("games")
        manager = guild.create_role("manager", permissions=discord.Permissions(manage_guild=True))
        members = [
            guild.add_member(env.create_user(name), roles=[manager] if name == MEMBERS[0] else [])
            for name in MEMBERS
        ]
        await env.settle()
        games = list(bot.games.values())
        guide, view = guide_message(games[0], games, in_dm=False)
        await bot.get_partial_messageable(channel.id).send(guide, view=view)
        try:
            preview = await stack.enter_async_context(
                env.preview(channel, viewers=members, layout="channel", port=port or None)
            )
        except (OSError, simcord.SetupError) as error:
            raise Refusal(f"The demo cannot listen ({error}): try another --port.") from error
        print(preview.url, flush=True)
        address = {"url": preview.url, "port": urlsplit(preview.url).port}
        print(GREETING.format(**address, members=", ".join(MEMBERS)), file=sys.stderr, flush=True)
        closed = asyncio.ensure_future(preview.wait_closed())
        closed.add_done_callback(lambda _: stop.set())
        await keep_time(env, bot, preview, stop)


async def keep_time(env: simcord.Env, bot: Parlour, preview: Any, stop: asyncio.Event) -> None:
    """Move the simulated clock to each deadline once its real time has passed.

    SimCord drops a click that lands while its clock is moving, so it moves only when it must.
    """
    real_times: dict[float, float] = {}
    while not stop.is_set():
        await asyncio.sleep(TICK_SECONDS)
        now = bot.host.clock.now()
        real_times = {
            due: real_times.get(due, time.monotonic() + due - now)
            for due in (await bot.host.store.deadlines()).values()
        }
        if passed := [due for due, real in real_times.items() if real <= time.monotonic()]:
            with contextlib.suppress(simcord.SetupError):  # busy with a click: next tick
                await env.advance_time(max(0.0, max(passed) - now) + TICK_SECONDS)
                await preview.refresh()
