"""`demo`: the same bot on a simulated server, played in the browser."""

import argparse
import asyncio
import contextlib
import sys
import tempfile
from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import discord
import simcord

from bot import create_bot
from cogs.core.feature import Playable
from cogs.core.pages import Page
from cogs.ghost.cog import GhostCog
from cogs.runtime.logs import set_up_logging
from cogs.runtime.serving import on_stop_signal
from engines.game import Refusal
from host.settings.owner import Settings, load_settings
from host.tables.table import TableView
from tools.cli import verb_parser
from tools.demo.real_time import RealClock, catch_up, free_from_slow_work, keep_pages_current
from tools.demo.welcome import MEMBERS, welcome

SETTLE_SECONDS = 600  # a busy machine must not end the demo
GREETING = """\
The Parlour demo is at {url}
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
    parser.add_argument("--dm", action="store_true", help="play in a DM, and not in a server")
    request = parser.parse_args(arguments)
    settings = load_settings()
    set_up_logging(settings.log_level + 10)  # its invite link would lead nowhere
    with tempfile.TemporaryDirectory(prefix="parlour-demo-") as folder:
        scratch = replace(settings, database=Path(folder) / "demo.db", dev_guild_id=None)
        asyncio.run(host_demo(scratch, request.port, request.dm))


async def host_demo(settings: Settings, port: int | None, in_dm: bool) -> None:
    stop = asyncio.Event()
    on_stop_signal(stop.set)
    async with open_demo(settings, port, in_dm) as preview:
        print(preview.url, flush=True)
        greeting = GREETING.format(url=preview.url, port=urlsplit(preview.url).port)
        print(greeting, file=sys.stderr, flush=True)
        closed = asyncio.ensure_future(preview.wait_closed())
        closed.add_done_callback(lambda _: stop.set())
        await keep_pages_current(preview, stop)


@contextlib.asynccontextmanager
async def open_demo(
    settings: Settings, port: int | None, in_dm: bool
) -> AsyncIterator[simcord.Preview]:
    bot = create_bot(settings, clock=RealClock())
    bot.games[GhostCog.kind] = _posted_anew_each_turn(bot.games[GhostCog.kind])
    async with contextlib.AsyncExitStack() as stack:
        stack.push_async_callback(bot.close)
        env = await stack.enter_async_context(
            simcord.run(bot, settle_timeout=SETTLE_SECONDS, check_errors=False)
        )
        await catch_up(env)
        free_from_slow_work(env, bot)
        assert bot.user
        await bot.user.edit(username="Parlour")
        channel, viewers = _dm(env) if in_dm else _server(env)
        await env.settle()
        text, view = welcome(bot.games.values(), in_dm)
        await bot.get_partial_messageable(channel.id).send(text, view=view)
        try:
            preview = await stack.enter_async_context(
                env.preview(channel, viewers=viewers, layout="channel", port=port or None)
            )
        except (OSError, simcord.SetupError) as error:
            raise Refusal(f"The demo cannot listen ({error}): try another --port.") from error
        yield preview


def _posted_anew_each_turn(game: Playable) -> Playable:
    """The page keeps a menu's choice through edits, and ignores the same letter chosen again."""

    def pages(table: TableView) -> list[Page]:
        turn = str(table.turn)
        return [replace(page, repost_key=page.repost_key or turn) for page in game.pages(table)]

    return replace(game, pages=pages)


Viewers = list[simcord.MemberActor | simcord.UserHandle]


def _server(env: simcord.Env) -> tuple[simcord.ChannelHandle, Viewers]:
    guild = env.create_guild("Parlour demo")
    manager = guild.create_role("manager", permissions=discord.Permissions(manage_guild=True))
    return guild.create_text_channel("games"), [
        guild.add_member(env.create_user(name), roles=[manager] if name == MEMBERS[0] else [])
        for name in MEMBERS
    ]


def _dm(env: simcord.Env) -> tuple[simcord.ChannelHandle, Viewers]:
    user = env.create_user(MEMBERS[0])
    return user.dm_channel, [user]
