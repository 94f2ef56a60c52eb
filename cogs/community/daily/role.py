"""The role that the daily post mentions, and the button by which members take it or give it up."""

import discord
from discord import Interaction

from cogs.core.controls import Control, Tap, button
from cogs.core.dailies.taps import HUB
from engines.game import Refusal
from host.settings.server import ServerSettings

ON, OFF = "on", "off"
REASON = "They pressed the daily reminder's button"  # for the audit log
GONE = "The reminder's role has been deleted. A manager can choose another in `/settings`."
NOT_ALLOWED = "Discord would not let me change that role. `/settings` tells a manager what I need."


def role_in(guild: discord.Guild | None, settings: ServerSettings) -> discord.Role | None:
    return guild.get_role(settings.daily_role) if guild and settings.daily_role else None


def check_may_choose(manager: discord.Member, role: discord.Role) -> None:
    """Else the button would let a manager hand out a role that Discord keeps from them."""
    if role.is_default():
        raise Refusal("The post never mentions everybody. Choose a role that members can take.")
    if role.managed:
        raise Refusal(f"{role.mention} is managed by Discord or an app. Choose a plain role.")
    if not manager.guild_permissions.manage_roles:
        raise Refusal("Choosing the role takes **Manage Roles**, as I would be handing it out.")
    if manager.id != manager.guild.owner_id and role >= manager.top_role:
        raise Refusal(f"You cannot assign {role.mention}, as it is not below your highest role.")


def why_not_handed_out(role: discord.Role) -> str | None:
    """A channel's denials count too, or a muted member could unmute themselves."""
    guild = role.guild
    if role.is_default() or role.managed:
        return "Discord lets nobody assign it"
    if role.permissions.value & ~guild.default_role.permissions.value:
        return "it has permissions of its own"
    if any(not channel.overwrites_for(role).is_empty() for channel in guild.channels):
        return "a channel has permissions set for it"
    if not guild.me.guild_permissions.manage_roles:
        return "I lack **Manage Roles**"
    if role >= guild.me.top_role:
        return "it is not below my highest role, in Server Settings → Roles"
    return None


def role_line(guild: discord.Guild, settings: ServerSettings) -> str:
    """For `/settings`, with all that stands in the way."""
    if settings.daily_role is None:
        return "none"
    if (role := role_in(guild, settings)) is None:
        return "⚠️ It has been deleted: choose another `daily_role`."
    lines, channel = [role.mention], guild.get_channel(settings.daily_channel or 0)
    if channel is None:
        lines.append("⚠️ It is mentioned once there is a `daily_channel`.")
    elif not (role.mentionable or channel.permissions_for(guild.me).mention_everyone):
        lines.append(
            "⚠️ My mention will notify nobody. In the role's settings, turn on "
            "**Allow anyone to mention this role**, or let me **Mention All Roles** in the channel."
        )
    if why_not := why_not_handed_out(role):
        lines.append(f"⚠️ Members get no button to take it: {why_not}. The post still mentions it.")
    return "\n".join(lines)


def role_row(
    guild: discord.Guild | None, settings: ServerSettings, has_it: bool | None = None
) -> list[Control]:
    """The button, where it would work. The post cannot know who `has_it`."""
    role = role_in(guild, settings)
    if role is None or settings.daily_channel is None or why_not_handed_out(role):
        return []
    wanted, label = {
        None: ("", "Reminder on/off"),
        False: (ON, "Remind me"),
        True: (OFF, "Stop reminding me"),
    }[has_it]
    return [button(Tap(HUB, "", 0, "remind", wanted), label, emoji="🔕" if has_it else "🔔")]


def has_role(interaction: Interaction, settings: ServerSettings) -> bool:
    member = interaction.user
    return isinstance(member, discord.Member) and bool(member.get_role(settings.daily_role or 0))


async def set_role(interaction: Interaction, settings: ServerSettings, wanted: bool) -> None:
    member, role = interaction.user, role_in(interaction.guild, settings)
    if settings.daily_role is None or not isinstance(member, discord.Member):
        raise Refusal("This server no longer has a reminder.")
    if role is None:
        raise Refusal(GONE)
    if why_not := why_not_handed_out(role):
        raise Refusal(f"I cannot give or take {role.mention}: {why_not}. Please tell a manager.")
    try:
        await (member.add_roles if wanted else member.remove_roles)(role, reason=REASON)
    except discord.Forbidden as error:
        raise Refusal(NOT_ALLOWED) from error
