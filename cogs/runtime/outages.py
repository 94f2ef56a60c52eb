"""Which of Discord's failures pass by themselves, and how long to wait before the next try."""

import itertools
from collections.abc import Iterator

import aiohttp
import discord

UNREACHABLE = (aiohttp.ClientError, OSError)
DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, *UNREACHABLE)


def will_pass(error: BaseException) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, DISCORD_ERRORS) and not isinstance(error, aiohttp.ClientSSLError)


def cause_of(error: BaseException) -> str:
    """In a few words. In an outage, the body of an answer is a whole web page."""
    if isinstance(error, discord.HTTPException) and will_pass(error):
        return f"{error.status} {error.response.reason}"
    if isinstance(error, TimeoutError):
        return "no answer in time"
    return str(error) or type(error).__name__


def advice_on(error: BaseException) -> str:
    if isinstance(error, aiohttp.ClientSSLError):
        return (
            "check this machine's clock and its root certificates (on macOS, run Python's "
            "Install Certificates.command)"
        )
    if isinstance(error, UNREACHABLE):
        return "check this machine's connection and try again"
    return "look at https://discordstatus.com and try again later"


def waits(longest: float) -> Iterator[float]:
    """In seconds, each twice the last."""
    return itertools.accumulate(itertools.repeat(1.0), lambda wait, _: min(2 * wait, longest))
