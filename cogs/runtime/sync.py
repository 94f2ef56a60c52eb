"""Registering the slash commands, only when they have changed: Discord rations that."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord.ext import commands

log = logging.getLogger(__name__)

# Discord adds ids and versions, and leaves out what has its default value.
COMPARED = (
    *("name", "description", "type", "required", "autocomplete", "value", "nsfw"),
    *("min_value", "max_value", "min_length", "max_length", "channel_types"),
    "default_member_permissions",
)


async def sync_commands(bot: commands.Bot, guild_id: int | None) -> None:
    """To one server, where they appear at once, or else everywhere."""
    assert bot.application_id
    guild = discord.Object(guild_id) if guild_id else None
    try:
        if guild:
            bot.tree.copy_global_to(guild=guild)
            registered = await bot.http.get_guild_commands(bot.application_id, guild.id)
        else:
            registered = await bot.http.get_global_commands(bot.application_id)
        wanted = [command.to_dict(bot.tree) for command in bot.tree.get_commands(guild=guild)]
        if _by_name(wanted) != _by_name(registered):
            await bot.tree.sync(guild=guild)
            log.info("Registered the commands %s", f"in server {guild_id}" if guild else "globally")
    except (discord.Forbidden, discord.NotFound):
        if not guild:
            raise
        log.warning("The bot is not in DEV_GUILD_ID's server (%s): invite it there.", guild_id)


def _by_name(commands: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    return {command["name"]: _comparable(command) for command in commands}


def _comparable(item: Mapping[str, Any]) -> dict[str, Any]:
    values = {key: str(item.get(key)) for key in COMPARED}
    essence: dict[str, Any] = {k: v for k, v in values.items() if v not in ("None", "False", "[]")}
    for key in ("options", "choices"):
        essence[key] = [_comparable(child) for child in item.get(key) or ()]
    return essence
