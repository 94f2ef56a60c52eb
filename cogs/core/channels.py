"""The channels to which a server has confined its games."""

from collections.abc import Iterable

import discord

from engines.game import Refusal
from host.settings.server import ServerSettings
from render.text import listing


def existing(guild: discord.Guild | None, channel_ids: Iterable[int]) -> tuple[int, ...]:
    """Without those that have been deleted. In an outage there is no telling, so all stay."""
    if guild is None or guild.unavailable or not guild.channels:
        return tuple(channel_ids)
    return tuple(channel_id for channel_id in channel_ids if guild.get_channel(channel_id))


def links(channel_ids: Iterable[int]) -> str:
    return listing(f"<#{channel_id}>" for channel_id in channel_ids)


def check_channel(interaction: discord.Interaction, settings: ServerSettings) -> None:
    """Refuse to open a game outside them. A thread counts as its parent."""
    allowed = existing(interaction.guild, settings.channels)
    channel = interaction.channel
    here = channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id
    if allowed and here not in allowed:
        raise Refusal(f"On this server, games are played in {links(allowed)}.")
