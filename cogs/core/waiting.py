"""AI work that a person has asked for, which may have to wait for a model."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import discord

from cogs.core.discord_errors import CONNECTION_ERRORS
from engines.models.progress import watched
from host.play.host import Host
from host.play.progress import relaying
from render.progress import downloading

Result = TypeVar("Result")


async def think_for(
    host: Host, interaction: discord.Interaction, work: Callable[[], Result]
) -> Result:
    """A download shows in a private message, which goes when the work is done."""
    message: discord.WebhookMessage | None = None

    async def show(done: int, total: int) -> None:
        nonlocal message
        line = downloading(done, total)
        with suppress(discord.HTTPException):  # it was dismissed, or is 15 minutes old
            if message:
                await message.edit(content=line)
            else:
                message = await interaction.followup.send(line, ephemeral=True, wait=True)

    try:
        async with relaying(show) as tell:
            return await host.think(interaction.user.id, watched(work, tell))
    finally:
        if message:
            with suppress(discord.HTTPException, *CONNECTION_ERRORS):
                await message.delete()
