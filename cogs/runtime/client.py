"""The bot: it owns the host, and hands each tap to its feature."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

import discord
from discord.ext import commands

from cogs.community.help import GUIDE, Help
from cogs.core.controls import Tap
from cogs.core.feature import Feature, Playable
from cogs.core.installs import allows_user_installs, install_url, note_if_away
from cogs.core.pages import Page
from cogs.core.permissions import invite_url
from cogs.core.publishing.publisher import Publisher
from cogs.core.publishing.rate_limits import RateLimits
from cogs.core.replies import TOO_FAST, report
from cogs.core.taps import answer_tap
from cogs.runtime.gateway import Gateway
from cogs.runtime.members import is_member
from cogs.runtime.registered import offer_commands
from cogs.runtime.sync import USER_INSTALL_OFF, sync_commands
from engines.game import Refusal
from host.database.connections import create_engine
from host.database.faults import Fault
from host.database.opening import prepare_database
from host.database.shards import UNSHARDED
from host.play.clock import Clock
from host.play.host import Host
from host.play.recovery import Recovery
from host.settings.owner import Settings
from host.storage.members import Members
from host.storage.store import Store
from host.tables.table import TableView

log = logging.getLogger(__name__)


class Commands(discord.app_commands.CommandTree["Parlour"]):
    async def interaction_check(self, interaction: discord.Interaction["Parlour"]) -> bool:
        """Turn away one person's flood of commands, or of requests for suggestions."""
        note_if_away(interaction)
        if self.client.host.in_flight.admit(interaction.user.id):
            return True
        if interaction.type is not discord.InteractionType.autocomplete:
            await report(interaction, Refusal(TOO_FAST))
        return False


class Parlour(commands.Bot):
    def __new__(cls, settings: Settings, *_: Any, **__: Any) -> "Parlour":
        return super().__new__(cls if settings.shards == UNSHARDED else ShardedParlour)

    def __init__(
        self, settings: Settings, rng: Random, clock: Clock, on_close: Callable[[], None]
    ) -> None:
        shards, sharding = settings.shards, dict[str, Any]()
        if shards != UNSHARDED:
            sharding = {"shard_count": shards.count, "shard_ids": list(shards.ids)}
        limits = RateLimits()
        super().__init__(
            command_prefix=commands.when_mentioned,  # unused, but any other asks for an intent
            help_command=None,
            tree_cls=Commands,
            intents=discord.Intents(guilds=True, reactions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=limits.trace,
            **sharding,
        )
        self.settings = settings
        self.features: dict[str, Feature] = {}
        self.games: dict[str, Playable] = {}
        store = Store(create_engine(settings.database), {}, shards)  # which connects on first use
        store.members = Members(partial(is_member, self), clock.now)
        self.publisher = Publisher(
            self, store, self._pages_of, clock.now, limits, self._download_at
        )
        self.personal = self.publisher.personal
        self.host = Host(store, self.publisher.publish, clock, rng, self.publisher.hurry)
        self._recovery = Recovery(self.host)
        self._help = Help(self.games)
        self._cogs: list[commands.Cog] = [Gateway(self, self.host)]
        self._on_close = on_close
        self.tree.error(report)

    def install(self, *cogs: commands.Cog) -> None:
        """Add games and other features, before the bot starts."""
        self._cogs += cogs
        for cog in cogs:
            if isinstance(cog, Feature):
                self.features[cog.kind] = cog
                if cog.playable:
                    self.games[cog.kind] = cog.playable
                    self.host.store.kinds[cog.kind] = cog.playable.game

    async def add_commands(self, for_users: bool = True) -> None:
        """Fill the command tree, which needs neither the database nor Discord."""
        for cog in (*self._cogs, self._help):
            await self.add_cog(cog)
        offer_commands(self.tree, for_users)

    async def setup_hook(self) -> None:
        await prepare_database(self.settings.database, backups=self.settings.backups)
        for_users = allows_user_installs(self.application)
        await self.add_commands(for_users)
        assert self.application_id
        log.info("Invite Parlour to a server: %s", invite_url(self.application_id))
        if for_users:
            log.info("Add Parlour to an account: %s", install_url(self.application_id))
        else:
            log.info(USER_INSTALL_OFF.format(self.application_id))
        if self.settings.shards.owns(self.settings.dev_guild_id):  # true of exactly one process
            await sync_commands(self, self.settings.dev_guild_id)
        with contextlib.suppress(Fault):  # which is logged, and tried again
            await self.host.resume()

    async def close(self) -> None:
        await self._recovery.close()
        await self.host.close()
        await self.publisher.screens.close()
        await asyncio.to_thread(self._on_close)
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Route every button, menu and modal by its id.

        A DynamicItem would not do: modals have none, and discord.py drops a tap in silence if
        its button has meanwhile left the message.
        """
        note_if_away(interaction)
        self.host.store.members.note_seen(interaction.guild_id, interaction.user.id)
        custom_id = interaction.data.get("custom_id") if interaction.data else None
        if custom_id is None:
            self.publisher.screens.note_command(interaction)
            return
        try:
            if not self.host.in_flight.admit(interaction.user.id):
                raise Refusal(TOO_FAST)
            tap = Tap.parse(str(custom_id))
            if tap is None or tap.kind not in self.features:
                raise Refusal("That control no longer works. `/help` lists the games.")
            if tap.action == GUIDE:
                await self._help.turn_to(interaction, self.games[tap.kind])
            else:
                feature, screens = self.features[tap.kind], self.publisher.screens
                await answer_tap(feature, screens, interaction, tap)
        except Exception as error:
            await report(interaction, error)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        if guild.id == self.settings.dev_guild_id:
            await sync_commands(self, guild.id)

    async def on_ready(self) -> None:
        log.info("Ready as %s", self.user)

    def _download_at(self, table_id: str) -> tuple[int, int] | None:
        return self.host.download_at(table_id)

    async def _pages_of(self, table: TableView) -> Sequence[Page]:
        return await self.games[table.game.kind].all_pages(table)


class ShardedParlour(Parlour, discord.AutoShardedClient):
    """The same bot, with a gateway connection for each of its shards."""

    async def on_shard_ready(self, shard_id: int) -> None:
        log.info("Shard %s of %s is connected", shard_id, self.shard_count)
