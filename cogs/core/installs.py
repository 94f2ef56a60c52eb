"""Parlour on a person's account, where it is called to places that the bot is not in."""

import discord

AWAY = "away"  # in an interaction's `extras`


def install_url(application_id: int) -> str:
    url = discord.utils.oauth_url(application_id, scopes=["applications.commands"])
    return f"{url}&integration_type=1"


def allows_user_installs(application: discord.AppInfo | None) -> bool:
    """Unless the developer portal has Guild Install alone ticked."""
    return application is not None and (
        application.user_integration_config is not None
        or application.guild_integration_config is None
    )


def note_if_away(interaction: discord.Interaction) -> None:
    """Called as an interaction arrives. A server without the bot is from then on like a DM.

    Such a server never removes the bot, so nothing kept under its id would ever be deleted.
    Dropping the id here means that no command can keep anything there.
    """
    guild_id = interaction.guild_id
    is_member = interaction.is_guild_integration() and interaction.client.get_guild(guild_id or 0)
    brought_along = guild_id is not None and interaction.is_user_integration() and not is_member
    if brought_along or interaction.context.private_channel:
        interaction.extras[AWAY], interaction.guild_id = True, None


def is_away(interaction: discord.Interaction) -> bool:
    """Whether it comes from a server without the bot, a DM between people or a group DM."""
    return AWAY in interaction.extras


def is_personal(interaction: discord.Interaction) -> bool:
    """Whether games here are each one person's, as the channel is closed to the bot."""
    is_hidden = interaction.guild_id is not None and not interaction.app_permissions.view_channel
    return is_away(interaction) or (is_hidden and interaction.is_user_integration())
