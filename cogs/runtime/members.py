"""Asking Discord whether one person is in a server, which takes no privileged intent."""

import logging

import discord

from cogs.core.discord_errors import CONNECTION_ERRORS, code_of

log = logging.getLogger(__name__)

UNKNOWN_MEMBER, UNKNOWN_USER = 10007, 10013


async def is_member(client: discord.Client, guild_id: int, user_id: int) -> bool | None:
    """None if Discord does not say."""
    if (guild := client.get_guild(guild_id)) is None:
        return None
    try:
        await guild.fetch_member(user_id)
    except (discord.HTTPException, OSError, *CONNECTION_ERRORS) as error:
        if code_of(error) in (UNKNOWN_MEMBER, UNKNOWN_USER):
            return False
        log.warning("Could not ask who is in server %s: %s", guild_id, error)
        return None
    return True
