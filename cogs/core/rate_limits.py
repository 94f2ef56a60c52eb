"""Keeping out of discord.py's waits for a rate limit, which nothing can cut short."""

import re
import time

import aiohttp
import discord
from cachetools import TTLCache

from cogs.core.discord_errors import TOO_MANY_EDITS

MESSAGES = re.compile(r".*/channels/(\d+)/messages(/\d+)?")
FEW_REQUESTS = 2  # with no more than these left in a channel, edits are spaced out
MOST_CHANNELS, LONGEST_WAIT = 10_000, 10


class RateLimits:
    """Give `trace` to the client, and it reads each of Discord's answers."""

    def __init__(self) -> None:
        self._free_at: TTLCache[int, float] = TTLCache(MOST_CHANNELS, LONGEST_WAIT)
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._read)

    def seconds_before_an_edit(self, channel_id: int) -> float:
        """So as to leave the channel's last request for a message that mentions somebody."""
        return min(self._free_at.get(channel_id, 0) - time.monotonic(), LONGEST_WAIT)

    async def _read(self, _: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        response, found = end.response, MESSAGES.fullmatch(end.url.path)
        # The cap on editing old messages comes as a 429, but a new message is better than a wait.
        if response.status == 429 and response.content_type == "application/json":
            body = await response.json()
            if body.get("code") == TOO_MANY_EDITS:
                raise discord.HTTPException(response, body)
        left = response.headers.get("X-RateLimit-Remaining")
        if found and end.method in ("POST", "PATCH") and left and int(left) <= FEW_REQUESTS:
            seconds = float(response.headers.get("X-RateLimit-Reset-After", 0))
            self._free_at[int(found[1])] = time.monotonic() + seconds / max(int(left), 1)
