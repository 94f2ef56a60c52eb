"""Where the commands are offered, and comparing those that Discord has with the bot's."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import discord
from discord.app_commands import AppCommandContext, AppInstallationType

Command = Mapping[str, Any]

COMPARED = (
    *("name", "description", "type", "required", "autocomplete", "value", "nsfw"),
    *("min_value", "max_value", "min_length", "max_length"),
)
IN_SERVERS, IN_BOT_DMS, IN_OTHER_DMS = 0, 1, 2
FOR_SERVERS, FOR_USERS = 0, 1


def offer_commands(tree: discord.app_commands.CommandTree[Any], for_users: bool) -> None:
    """A command may name only the kinds of install that its application allows.

    One that is for servers alone is not offered to accounts.
    """
    for command in tree.get_commands():
        anywhere = for_users and not command.guild_only
        command.allowed_installs = AppInstallationType(guild=True, user=anywhere)
        if anywhere:
            command.allowed_contexts = AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            )


async def registered(client: discord.Client, guild_id: int | None) -> Sequence[Command]:
    """The global ones, or those of one server, which it shows beside them."""
    assert client.application_id
    if guild_id is None:
        return await client.http.get_global_commands(client.application_id)
    return await client.http.get_guild_commands(client.application_id, guild_id)


def differing(
    tree: discord.app_commands.CommandTree[Any], found: Iterable[Command], guild_id: int | None
) -> list[str]:
    """The names of the commands that are new, changed or gone."""
    wanted = [command.to_dict(tree) for command in tree.get_commands()]
    ours, theirs = (
        {command["name"]: _essence(command, guild_id) for command in commands}
        for commands in (wanted, found)
    )
    return sorted(name for name in {*ours, *theirs} if ours.get(name) != theirs.get(name))


def _essence(command: Command, guild_id: int | None) -> dict[str, Any]:
    """Discord adds ids and versions, leaves some defaults out and fills others in."""
    essence = _comparable(command) | {"for": str(command.get("default_member_permissions"))}
    if guild_id is None:  # Discord ignores these in a server's own commands
        installs = set(command.get("integration_types") or [FOR_SERVERS])
        anywhere = [IN_SERVERS, IN_BOT_DMS, IN_OTHER_DMS]
        default = [IN_SERVERS] if command.get("dm_permission") is False else anywhere
        contexts = set(command.get("contexts") or default)
        if FOR_USERS not in installs:  # only a user can bring a command to other DMs
            contexts.discard(IN_OTHER_DMS)
        essence.update(installs=installs, contexts=contexts)
    return essence


def _comparable(item: Command) -> dict[str, Any]:
    essence = {key: None if item.get(key) is False else item.get(key) for key in COMPARED}
    essence["channel_types"] = set(item.get("channel_types") or ())
    for key in ("options", "choices"):
        essence[key] = [_comparable(child) for child in item.get(key) or ()]
    return essence
