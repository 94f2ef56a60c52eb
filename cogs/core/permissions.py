"""Where a game may run: the permissions that Parlour needs, and the channels a server allows."""

from collections.abc import Iterable

import discord

from engines.game import Refusal
from host.settings.server import ServerSettings
from render.text import listing

NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "add_reactions": "Add Reactions",
}


def invite_url(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(NAMES, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


def check_permissions(interaction: discord.Interaction, reactions: bool = False) -> None:
    """Refuse, naming what is missing, if a game could not be drawn here."""
    if lacking := why_not_drawable(interaction, reactions):
        raise Refusal(lacking)


def why_not_drawable(interaction: discord.Interaction, reactions: bool = False) -> str | None:
    if interaction.guild_id is None:
        return None
    channel, allowed = interaction.channel, interaction.app_permissions
    if isinstance(channel, discord.Thread) and channel.locked and not allowed.manage_threads:
        return "This thread is locked, so I cannot post in it. Ask a moderator to unlock it."
    in_thread = isinstance(channel, discord.Thread)
    unneeded = {"send_messages" if in_thread else "send_messages_in_threads"}
    if not reactions:
        unneeded.add("add_reactions")
    missing = [
        f"**{name}**"
        for flag, name in NAMES.items()
        if flag not in unneeded and not getattr(allowed, flag)
    ]
    if missing:
        return f"I need {listing(missing)} in this channel. Ask a moderator to allow that."
    return None


def manages_server(interaction: discord.Interaction) -> bool:
    allowed = interaction.permissions
    return interaction.guild_id is not None and (allowed.manage_guild or allowed.administrator)


def existing_channels(guild: discord.Guild | None, channel_ids: Iterable[int]) -> tuple[int, ...]:
    """Without those that have been deleted. In an outage there is no telling, so all stay."""
    if guild is None or guild.unavailable or not guild.channels:
        return tuple(channel_ids)
    return tuple(channel_id for channel_id in channel_ids if guild.get_channel(channel_id))


def channel_links(channel_ids: Iterable[int]) -> str:
    return listing(f"<#{channel_id}>" for channel_id in channel_ids)


def check_channel(interaction: discord.Interaction, settings: ServerSettings) -> None:
    """Refuse to open a game outside them. A thread counts as its parent."""
    allowed = existing_channels(interaction.guild, settings.channels)
    channel = interaction.channel
    here = channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id
    if allowed and here not in allowed:
        raise Refusal(f"On this server, games are played in {channel_links(allowed)}.")
