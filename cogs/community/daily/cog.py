"""The server's daily post."""

import discord
from discord.ext import commands

from cogs.community.daily.posting import DailyPosts
from cogs.core.dailies import RESULTS_CHANGED, AnyDailies
from cogs.core.feature import Feature


class DailyCog(Feature):
    kind = "daily"

    def __init__(self, client: discord.Client, daily: AnyDailies) -> None:
        super().__init__(daily.host)
        self._posts = DailyPosts(client, daily)

    async def cog_unload(self) -> None:
        self._posts.close()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.host.spawn(self._posts.resume())

    @commands.Cog.listener("on_server_settings")
    @commands.Cog.listener(f"on_{RESULTS_CHANGED}")
    async def review_posts(self, guild_id: int) -> None:
        self._posts.review(guild_id)
