"""Discord's error codes, and what they mean for a table that is being drawn."""

import contextlib
from collections.abc import Iterator

import aiohttp
import discord

from host.play.drawing import ChannelGone, NoPermission, Outage

UNKNOWN_CHANNEL, UNKNOWN_SERVER, UNKNOWN_MESSAGE = 10003, 10004, 10008
TOO_MANY_REACTIONS, TOO_MANY_EDITS = 30010, 30046
ALREADY_ANSWERED = 40060
NO_DMS, ARCHIVED, LOCKED, NO_UPLOADS = 50007, 50083, 160005, 400001
# The interaction can no longer be answered: it is too old, or has had a user's app's 5 follow-ups.
EXPIRED = {10015, 10062, 50027, 40094}
CONNECTION_ERRORS = (aiohttp.ClientError, ConnectionError, TimeoutError)


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def cannot_follow_up(error: discord.HTTPException) -> bool:
    """Whether only another interaction could post the message."""
    is_forbidden = error.status == 403 and error.code != NO_UPLOADS
    return is_forbidden or error.code in (*EXPIRED, UNKNOWN_CHANNEL, ARCHIVED, LOCKED)


@contextlib.contextmanager
def translating_errors() -> Iterator[None]:
    """Any other error is a mistake in the request."""
    try:
        yield
    except discord.HTTPException as error:
        if error.code == UNKNOWN_CHANNEL:
            raise ChannelGone from error
        if error.status == 403 or error.code in (NO_DMS, ARCHIVED, LOCKED, UNKNOWN_SERVER):
            raise NoPermission(str(error)) from error
        if error.status >= 500 or error.status == 429:
            raise Outage(f"Discord answered {error.status}") from error
        raise
    except CONNECTION_ERRORS as error:
        raise Outage(f"Discord cannot be reached ({type(error).__name__})") from error


@contextlib.contextmanager
def ignoring(*harmless: int) -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if error.code not in harmless:
            raise
