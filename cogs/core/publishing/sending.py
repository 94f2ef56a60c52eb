"""Posting a table's new messages, each exactly once, whatever fails or crashes meanwhile."""

import contextlib
import datetime
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord

from cogs.core.discord_errors import EXPIRED, cannot_follow_up, ignoring
from cogs.core.pages import Page
from cogs.core.publishing.posts import Posts, Unconfirmed, fingerprint_of

SEARCH_DEPTH = 100  # messages, for one that may have been sent; as many as one request gives
CLOCK_SKEW = datetime.timedelta(minutes=1)


async def send(
    table_id: str,
    page: Page,
    channel: discord.PartialMessageable,
    posts: Posts,
    save: Callable[[], Awaitable[None]],
    interaction: discord.Interaction | None = None,
) -> None:
    """That it is being sent is saved first, so that `look_for` can find it after a crash.

    The nonce covers a message that is still on its way when the search is made.
    """
    old = posts.pages.get(page.name)
    people = () if old and old.repost_key == page.repost_key else page.pings
    pings = discord.AllowedMentions.none()
    pings.users = [discord.Object(person) for person in people] or False
    how: dict[str, Any] = {"allowed_mentions": pings, "silent": page.silent}
    earliest = discord.utils.time_snowflake(discord.utils.utcnow() - CLOCK_SKEW)
    posts.unconfirmed = sending = Unconfirmed.of(page, after=max(earliest, posts.newest))
    await save()
    message: discord.Message | None = None
    try:
        if interaction:
            with ignoring(*EXPIRED):
                message = await page.post(partial(interaction.followup.send, wait=True, **how))
        if message is None:
            nonce = f"{table_id}{page.digest()[:6]}{posts.sent:x}"  # at most 25 characters
            message = await page.post(partial(channel.send, nonce=nonce, **how))
    except discord.HTTPException as error:
        if error.status < 500:
            posts.unconfirmed = None
        raise
    posts.record(sending, message.id)


async def send_at_most_once(
    page: Page, interaction: discord.Interaction, posts: Posts, save: Callable[[], Awaitable[None]]
) -> None:
    """Where the bot cannot look for a message, it must not try twice."""
    posts.posted_once.append(page.name)
    await save()
    try:
        await page.post(interaction.followup.send)
    except discord.HTTPException as error:
        if not cannot_follow_up(error):
            raise


async def look_for(
    channel: discord.PartialMessageable, author: discord.ClientUser | None, posts: Posts
) -> None:
    """Discord may have posted a message although it answered with an error, or not at all."""
    sending = posts.unconfirmed
    assert sending
    with contextlib.suppress(discord.Forbidden):
        async for message in channel.history(limit=SEARCH_DEPTH):
            ours = message.author == author and message.id > sending.after
            if ours and fingerprint_of(message) == sending.fingerprint:
                posts.record(sending, message.id)
                break
    posts.unconfirmed = None
