"""Running the bot on Discord until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable

import aiohttp
import discord

from cogs.runtime.client import Parlour
from cogs.runtime.logs import set_up_logging
from engines.game import Refusal
from host.database.claims import claiming
from host.settings.owner import env_file

log = logging.getLogger(__name__)

# The longest that a busy thread keeps the loop waiting, at each of its many calls to the system.
SWITCH_SECONDS = 0.001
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


def serve(bot: Parlour) -> None:
    token = bot.settings.token
    if not token:
        raise Refusal(
            f"There is no DISCORD_TOKEN: put your bot's token in {env_file()}, as "
            "docs/discord-setup.md shows, or try the `demo` verb, which needs none."
        )
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise Refusal(f"DISCORD_TOKEN has stray characters, so paste it into {env_file()} again.")
    set_up_logging(bot.settings.log_level, bot.settings.secrets)
    # Code and word tables last for good. Unfrozen, each full collection would stall on them.
    gc.collect()
    gc.freeze()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        asyncio.run(_run(bot, token))
    except discord.LoginFailure as error:
        raise Refusal(REJECTED.format(file=env_file())) from error
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}, so try again later."
        raise Refusal(CLOSED.get(error.code, closed).format(file=env_file())) from error
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        raise Refusal(
            f"Discord cannot be reached ({error}), so check the connection and try again."
        ) from error
    except Refusal:
        raise
    except Exception:  # Python's own report would not be discreet
        log.exception("Parlour failed")
        raise Refusal("Parlour stopped at the error above. Every game is saved.") from None


async def _run(bot: Parlour, token: str) -> None:
    async with claiming(bot.settings.database, bot.settings.shards), bot:
        running = asyncio.create_task(bot.start(token))
        on_stop_signal(running.cancel)
        await asyncio.wait([running])
        if not running.cancelled():
            running.result()
    log.info("Stopped; every game is saved")
