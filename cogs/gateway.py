"""Telling the host when players cannot reach the bot, so that its deadlines wait."""

from discord.ext import commands

from cogs.topic_cog import TopicCog
from host.deadlines import STARTING

GATEWAY = "gateway"


class GatewayListener(TopicCog):
    """Every game's cog is one; the host does not mind being told the same thing again."""

    @commands.Cog.listener("on_ready")
    async def gateway_ready(self) -> None:
        self.host.deadlines.release(STARTING, GATEWAY)

    @commands.Cog.listener("on_disconnect")
    async def gateway_lost(self) -> None:
        self.host.deadlines.hold(GATEWAY)

    @commands.Cog.listener("on_resumed")
    async def gateway_back(self) -> None:
        self.host.deadlines.release(GATEWAY)

    @commands.Cog.listener("on_shard_disconnect")
    async def shard_lost(self, shard_id: int) -> None:
        self.host.deadlines.hold(shard_id)

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def shard_back(self, shard_id: int) -> None:
        self.host.deadlines.release(shard_id, GATEWAY)
