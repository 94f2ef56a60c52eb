"""Telling the host what the gateway reports: outages, lost places, and permissions regained."""

import discord
from discord.ext import commands

from host.play import lost_places
from host.play.deadlines import STARTING
from host.play.host import Host
from host.records import retention

GATEWAY = "gateway"


class Gateway(commands.Cog):
    def __init__(self, client: discord.Client, host: Host) -> None:
        self.client, self.host = client, host

    @commands.Cog.listener("on_ready")
    async def gateway_ready(self) -> None:
        self.host.deadlines.release(STARTING, GATEWAY)
        self.host.drawing.wake_all(lambda _: True)  # a new session, so events may have been missed

    @commands.Cog.listener("on_disconnect")
    async def gateway_lost(self) -> None:
        self.host.deadlines.hold(GATEWAY)

    @commands.Cog.listener("on_resumed")
    async def gateway_back(self) -> None:
        self.host.deadlines.release(GATEWAY)
        self.host.drawing.wake_all(lambda failure: not failure.no_permission)

    @commands.Cog.listener("on_shard_disconnect")
    async def shard_lost(self, shard_id: int) -> None:
        self.host.deadlines.hold(shard_id)

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def shard_back(self, shard_id: int) -> None:
        self.host.deadlines.release(shard_id, GATEWAY)
        self.host.drawing.wake_all(lambda failure: not failure.no_permission)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def server_back(self, guild: discord.Guild) -> None:
        self._wake_server(guild.id)
        if self.client.is_ready():  # those that come at start-up are compared all at once
            await retention.note_present(self.host.store, [guild.id])

    @commands.Cog.listener("on_guild_channel_update")
    async def channel_changed(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if before.overwrites != after.overwrites:
            self._wake_server(after.guild.id)

    @commands.Cog.listener("on_guild_role_update")
    async def role_changed(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            self._wake_server(after.guild.id)

    @commands.Cog.listener("on_member_update")
    async def own_roles_changed(self, _: discord.Member, after: discord.Member) -> None:
        """Without the members intent, Discord reports only the bot's own changes."""
        self._wake_server(after.guild.id)

    @commands.Cog.listener("on_raw_thread_update")
    async def thread_changed(self, event: discord.RawThreadUpdateEvent) -> None:
        if not event.data["thread_metadata"].get("locked"):
            self._wake_server(event.guild_id)

    @commands.Cog.listener("on_guild_remove")
    async def server_lost(self, guild: discord.Guild) -> None:
        """An outage is another event, and leaves its server among the client's."""
        await lost_places.pause_server(self.host, guild.id)
        await retention.note_removed(self.host.store, [guild.id], self.host.now)

    @commands.Cog.listener("on_guild_channel_delete")
    async def channel_lost(self, channel: discord.abc.GuildChannel) -> None:
        await lost_places.close_channel(self.host, channel.id)

    @commands.Cog.listener("on_raw_thread_delete")
    async def thread_lost(self, event: discord.RawThreadDeleteEvent) -> None:
        await lost_places.close_channel(self.host, event.thread_id)

    def _wake_server(self, guild_id: int) -> None:
        self.host.drawing.wake_all(lambda failure: failure.guild_id == guild_id)
