"""Keeping out of discord.py's waits for a rate limit, which nothing can cut short."""

import re
import time

import aiohttp
import discord
from cachetools import TTLCache

from cogs.core.discord_errors import TOO_MANY_EDITS

# A channel's messages, and all that is done with a token, each have a limit of their own.
WAYS = re.compile(r".*/(?:channels/(\d+)/messages(?:/\d+)?|webhooks/\d+/([^/]+).*)")
FEW_REQUESTS = 2  # with no more than these left, edits are spaced out
MOST_WAYS, LONGEST_WAIT = 10_000, 10


class RateLimits:
    """Give `trace` to the client, and it reads each of Discord's answers."""

    def __init__(self) -> None:
        self._free_at: TTLCache[str, float] = TTLCache(MOST_WAYS, LONGEST_WAIT)
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._read)

    def seconds_before_an_edit(self, way: str) -> float:
        """`way` is a channel's id or a token. Its last request is left for a nudge or a reply."""
        return min(self._free_at.get(way, 0) - time.monotonic(), LONGEST_WAIT)

    async def _read(self, _: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        response, found = end.response, WAYS.fullmatch(end.url.path)
        # The cap on editing old messages comes as a 429, but a new message is better than a wait.
        if response.status == 429 and response.content_type == "application/json":
            body = await response.json()
            if body.get("code") == TOO_MANY_EDITS:
                raise discord.HTTPException(response, body)
        left = response.headers.get("X-RateLimit-Remaining")
        if found and end.method in ("POST", "PATCH") and left and int(left) <= FEW_REQUESTS:
            seconds = float(response.headers.get("X-RateLimit-Reset-After", 0))
            self._free_at[found[1] or found[2]] = time.monotonic() + seconds / max(int(left), 1)
