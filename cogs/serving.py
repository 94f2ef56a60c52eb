"""Running the bot on Discord until it is told to stop."""

import asyncio
import logging
import signal
from collections.abc import Callable

import aiohttp
import discord

from cogs.client import Parlour
from engines.game import Refusal
from host.settings import env_file

log = logging.getLogger(__name__)

REJECTED = (
    "Discord rejected DISCORD_TOKEN: press Reset Token on the Bot page at "
    "https://discord.com/developers/applications and paste the new one into {file}."
)


def set_up_logging(level: int) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # At DEBUG these log whole payloads and rows, with keys and interaction tokens in them.
    for name in ("discord", "aiosqlite", "PIL", "asyncio"):
        logging.getLogger(name).setLevel(max(level, logging.WARNING))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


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
    set_up_logging(bot.settings.log_level)
    try:
        asyncio.run(_run(bot, token))
    except discord.LoginFailure as error:
        raise Refusal(REJECTED.format(file=env_file())) from error
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        raise Refusal(
            f"Discord cannot be reached ({error}), so check the connection and try again."
        ) from error


async def _run(bot: Parlour, token: str) -> None:
    async with bot:
        running = asyncio.create_task(bot.start(token))
        on_stop_signal(running.cancel)
        await asyncio.wait([running])
        if not running.cancelled():
            running.result()
    log.info("Stopped; every game is saved")
