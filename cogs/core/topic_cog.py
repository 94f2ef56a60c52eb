"""A cog that works with the host, and whose controls are routed to it by their ids.

A tap on a control whose action is `x` calls the method `tap_x`.
"""

from typing import ClassVar

import discord
from discord import Interaction
from discord.ext import commands

from cogs.core.controls import Tap
from cogs.core.replies import acknowledge
from engines.game import Refusal
from host.play.host import Host


class TopicCog(commands.Cog):
    opens_modal: ClassVar[frozenset[str]] = frozenset()  # such actions must not be deferred
    kind: str  # the first part of its controls' ids, and its command
    client: discord.Client
    host: Host

    def attach(self, client: discord.Client, host: Host) -> None:
        self.client, self.host = client, host

    @property
    def now(self) -> float:
        return self.host.clock.now()

    async def handle(self, interaction: Interaction, tap: Tap) -> None:
        handler = getattr(self, f"tap_{tap.action}", None)
        if handler is None:
            raise Refusal(f"That control no longer works. Try `/{self.kind}` again.")
        if tap.action not in self.opens_modal:
            await acknowledge(interaction)
        await handler(interaction, tap)
