"""Running the bot on Discord until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable

import aiohttp
import discord

from cogs.core.permissions import invite_url
from cogs.runtime.client import Parlour
from cogs.runtime.logs import set_up_logging
from cogs.runtime.outages import DISCORD_ERRORS, UNREACHABLE, advice_on, cause_of, waits, will_pass
from engines.game import Refusal
from host.database.claims import claiming
from host.settings.home import check_writable
from host.settings.owner import DATABASE_FILE, Settings, env_file

log = logging.getLogger(__name__)

# The longest that a busy thread keeps the loop waiting, at each of its many calls to the system.
SWITCH_SECONDS = 0.001
LONGEST_WAIT = 60
# About half a minute, for a machine that is still booting. After that the owner has to look.
TRIES_WITHOUT_A_NETWORK = 6
LOGIN_ERRORS = (discord.LoginFailure, *DISCORD_ERRORS)
REJECTED = (
    "Discord rejected DISCORD_TOKEN: press Reset Token on the Bot page at "
    "https://discord.com/developers/applications and paste the new one into {file}."
)
# By the code with which Discord closes the gateway for good.
CLOSED = {
    4004: REJECTED,
    4010: "Discord rejected these shards, so check SHARD_COUNT and SHARD_IDS in {file}.",
    4011: (
        "Discord requires more shards for this many servers, so set SHARD_COUNT in {file} to one "
        "for each 1,000 of them, as docs/storage.md shows."
    ),
}


def on_stop_signal(callback: Callable[[], object]) -> None:
    """Call back, on the running loop, at SIGTERM or Ctrl+C. This way also works on Windows."""
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, callback)
        except NotImplementedError:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(callback))


def usable_token(settings: Settings) -> str:
    token = settings.token
    if not token:
        raise Refusal(
            f"There is no DISCORD_TOKEN: put your bot's token in {env_file()}, as "
            "docs/discord-setup.md shows, or try the `demo` verb, which needs none."
        )
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise Refusal(f"DISCORD_TOKEN has stray characters, so paste it into {env_file()} again.")
    return token


def refusal_of(error: Exception) -> Refusal:
    """For one of `LOGIN_ERRORS`."""
    if isinstance(error, discord.LoginFailure):
        return Refusal(REJECTED.format(file=env_file()))
    return Refusal(f"Discord cannot be reached ({cause_of(error)}), so {advice_on(error)}.")


def serve(bot: Parlour) -> None:
    token = usable_token(bot.settings)
    set_up_logging(bot.settings.log_level, bot.settings.secrets)
    _check_home(bot.settings)
    # Code and word tables last for good. Unfrozen, each full collection would stall on them.
    gc.collect()
    gc.freeze()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        asyncio.run(_run(bot, token))
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}, so try again later."
        raise Refusal(CLOSED.get(error.code, closed).format(file=env_file())) from error
    except LOGIN_ERRORS as error:
        raise refusal_of(error) from error
    except Refusal:
        raise
    except Exception:  # Python's own report would not be discreet
        log.exception("Parlour failed")
        raise Refusal("Parlour stopped at the error above. Every game is saved.") from None


def _check_home(settings: Settings) -> None:
    try:
        check_writable(settings.home)
    except Refusal as refusal:
        if settings.database == settings.home / DATABASE_FILE:
            raise
        log.warning("%s Until then, no model can be downloaded and no backup made there.", refusal)


async def _run(bot: Parlour, token: str) -> None:
    async with claiming(bot.settings.database, bot.settings.shards), bot:
        running = asyncio.create_task(_start(bot, token))
        on_stop_signal(running.cancel)
        await asyncio.wait([running])
        if not running.cancelled():
            running.result()
    log.info("Stopped; every game is saved")


async def _start(bot: Parlour, token: str) -> None:
    async def on_ready() -> None:
        if bot.application_id and not bot.guilds and bot.settings.shards.count == 1:
            link = invite_url(bot.application_id)
            log.warning("Parlour is in no server yet. Invite it with this link: %s", link)

    bot.add_listener(on_ready)
    await _log_in(bot, token)
    await _connect(bot)


async def _log_in(bot: Parlour, token: str) -> None:
    for tries, wait in enumerate(waits(LONGEST_WAIT), 1):
        try:
            await bot.login(token)
            return
        except DISCORD_ERRORS as error:
            no_network = isinstance(error, UNREACHABLE) and tries >= TRIES_WITHOUT_A_NETWORK
            if no_network or not will_pass(error):
                raise
            cause = cause_of(error)
            log.warning("Discord cannot be reached (%s); trying again in %.0f s", cause, wait)
        await bot.http.close()  # as each login opens a session, which takes its connector along
        bot.http.connector = aiohttp.TCPConnector(limit=0)
        await asyncio.sleep(wait)


async def _connect(bot: Parlour) -> None:
    """When its very first connection fails, discord.py tries to resume it, and trips over None."""
    for wait in waits(LONGEST_WAIT):
        try:
            await bot.connect()
            return
        except AttributeError as error:
            if error.obj is not None or error.name != "sequence":
                raise
        await asyncio.sleep(wait)
