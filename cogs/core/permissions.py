"""Where a game may run: the permissions that Parlour needs, and the channels a server allows."""

from collections.abc import Iterable

import discord

from cogs.core.installs import is_away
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
# The chat of a voice or stage channel is closed to whoever may not connect. By default all may,
# so the invite does not ask for it.
IN_VOICE = {"connect": "Connect"}
TO_PLAY = ("view_channel", "send_messages", "embed_links", "attach_files", "read_message_history")


def invite_url(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(NAMES, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


def check_permissions(interaction: discord.Interaction, reactions: bool = False) -> None:
    """Refuse, naming what is missing, if a game could not be drawn here."""
    if lacking := why_not_drawable(interaction, reactions):
        raise Refusal(lacking)


def why_not_drawable(interaction: discord.Interaction, reactions: bool = False) -> str | None:
    if absent := why_absent(interaction):
        return absent
    if interaction.guild_id is None:
        return None
    channel, allowed = interaction.channel, interaction.app_permissions
    if isinstance(channel, discord.Thread) and channel.locked and not allowed.manage_threads:
        return "This thread is locked, so I cannot post in it. Ask a moderator to unlock it."
    needed = (*TO_PLAY, "add_reactions") if reactions else TO_PLAY
    if missing := missing_in(channel, allowed, needed):
        return f"I need {in_bold(missing)} in this channel. Ask a moderator to allow that."
    return None


def why_absent(interaction: discord.Interaction) -> str | None:
    """A link without the `bot` scope, like the developer portal's own, adds only the commands."""
    if is_away(interaction):
        return needs_the_bot(interaction, "That")
    if interaction.guild_id is None or interaction.client.get_guild(interaction.guild_id):
        return None
    return (
        "This server has my commands, but I am not a member of it, so I cannot post here. Someone "
        f"with Manage Server can [invite me](<{invite_url(interaction.application_id)}>)."
    )


def needs_the_bot(interaction: discord.Interaction, what: str) -> str:
    """Why something cannot be had where a person's own install has brought Parlour."""
    remedy = "A moderator can allow me **View Channel** here."
    if is_away(interaction):
        link = invite_url(interaction.application_id)
        remedy = f"Someone with Manage Server can [invite me to a server](<{link}>)."
    return (
        f"{what} needs me in the channel, and here I am only an app on your account. {remedy} "
        "The dailies and solo games work anywhere."
    )


def check_not_away(interaction: discord.Interaction, what: str) -> None:
    if is_away(interaction):
        raise Refusal(needs_the_bot(interaction, what))


def missing_in(channel: object, allowed: discord.Permissions, needed: Iterable[str]) -> list[str]:
    """The names of those that are not allowed. `needed` is what a text channel would take."""
    if isinstance(channel, discord.Thread | discord.ForumChannel):
        needed = [f"{flag}_in_threads" if flag == "send_messages" else flag for flag in needed]
    elif isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed = [*needed, *IN_VOICE]
    return [(NAMES | IN_VOICE)[flag] for flag in needed if not getattr(allowed, flag)]


def in_bold(names: Iterable[str]) -> str:
    return listing(f"**{name}**" for name in names)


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
    if not allows_games(interaction, settings):
        allowed = existing_channels(interaction.guild, settings.channels)
        raise Refusal(f"On this server, games are played in {channel_links(allowed)}.")


def allows_games(interaction: discord.Interaction, settings: ServerSettings) -> bool:
    """Whether the server lets games be played in this channel. A thread counts as its parent."""
    allowed = existing_channels(interaction.guild, settings.channels)
    channel = interaction.channel
    here = channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id
    return not allowed or here in allowed
