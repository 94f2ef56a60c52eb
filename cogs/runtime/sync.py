"""Registering the slash commands in one place, and only when they change: Discord rations that."""

import asyncio
import contextlib
import logging
from collections.abc import Iterator
from typing import TYPE_CHECKING

import discord

from cogs.runtime.outages import DISCORD_ERRORS, cause_of, waits, will_pass
from cogs.runtime.registered import differing, registered
from host.database.faults import Fault
from host.storage.shelf import Item

if TYPE_CHECKING:
    from cogs.runtime.client import Parlour

log = logging.getLogger(__name__)

START_SECONDS = 10  # then the bot starts anyway: past the day's ration, Discord's wait is hours
LONGEST_WAIT = 900
FEW_SERVERS = 25  # to look through for copies, at a request each
SCOPE, KEY = "commands", "last server"
SHOWN_TWICE = (
    "Other commands are registered globally, so DEV_GUILD_ID's server shows both sets. To try "
    "changes without that, use an application of its own."
)
USER_INSTALL_OFF = (
    "To let people add Parlour to their accounts and play anywhere, tick User Install at "
    "https://discord.com/developers/applications/{}/installation and restart it."
)


async def sync_commands(bot: "Parlour", dev_guild_id: int | None) -> None:
    """To that server, or else everywhere. A passing failure is tried again in the background."""
    attempt = bot.host.spawn(_keep_trying(bot, dev_guild_id, waits(LONGEST_WAIT)))
    await asyncio.wait([attempt], timeout=START_SECONDS)


async def _keep_trying(bot: "Parlour", dev_guild_id: int | None, pauses: Iterator[float]) -> None:
    try:
        await _sync(bot, dev_guild_id)
    except (*DISCORD_ERRORS, Fault) as error:
        if not (isinstance(error, Fault) or will_pass(error)):
            log.error("The commands cannot be registered: %s", cause_of(error))
            return
        wait = max(next(pauses), getattr(error, "retry_after", 0))
        failure = "The commands could not be registered (%s); trying again in %.0f s"
        log.warning(failure, cause_of(error), wait)
        bot.host.later(wait, lambda: _keep_trying(bot, dev_guild_id, pauses))


async def _sync(bot: "Parlour", dev_guild_id: int | None) -> None:
    # Global commands are never removed: other servers, and other processes, depend on them.
    found = await registered(bot, None)
    # Where those are up to date, a copy in one server would only show each of them twice.
    target = dev_guild_id if differing(bot.tree, found, None) else None
    if target and found:
        log.warning(SHOWN_TWICE)
    if target:
        try:
            found = await registered(bot, target)
        except (discord.Forbidden, discord.NotFound):
            log.warning("The bot is not in DEV_GUILD_ID's server (%s): invite it there.", target)
            return
    changed = differing(bot.tree, found, target)
    # The database may be new, or on another machine than the one that had DEV_GUILD_ID.
    suspects = await _few_servers(bot) if changed else []
    await _remove_copies(bot, target, {dev_guild_id, *suspects})
    if changed:
        guild = discord.Object(target) if target else None
        if guild:
            bot.tree.copy_global_to(guild=guild)
        await bot.tree.sync(guild=guild)
        log.info("Registered the commands %s", f"in server {target}" if target else "globally")


async def _few_servers(bot: "Parlour") -> list[int]:
    """All that the bot is in, of every shard, unless they are many."""
    servers = []
    with contextlib.suppress(discord.Forbidden, discord.NotFound):  # no reason not to register
        servers = [server.id async for server in bot.fetch_guilds(limit=FEW_SERVERS + 1)]
    return servers if len(servers) <= FEW_SERVERS else []


async def _remove_copies(bot: "Parlour", target: int | None, suspects: set[int | None]) -> None:
    """From the suspects and from the last start's target, but not from this one's."""
    shelf = bot.host.store.shelf
    last = item.data["id"] if (item := await shelf.get(SCOPE, KEY)) else None
    for guild_id in filter(None, {last, *suspects} - {target}):
        with contextlib.suppress(discord.Forbidden, discord.NotFound):  # they left with the bot
            if await registered(bot, guild_id):
                guild = discord.Object(guild_id)
                bot.tree.clear_commands(guild=guild)
                await bot.tree.sync(guild=guild)
                log.info("Removed the copy of the commands in server %s", guild_id)
    if target != last:
        await shelf.replace(SCOPE, Item(KEY, {"id": target}))
