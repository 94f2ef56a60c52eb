"""Guessing by reaction, at a table of words or of pictures."""

import contextlib

import discord
from discord.ext import commands

from cogs.codenames import guessing
from cogs.codenames.faces import SpyTable
from cogs.codenames.pages import LETTERS
from cogs.core.publishing.posts import Posts
from engines.codenames.game import Codenames
from engines.game import Refusal
from host.database.faults import Fault
from host.play.host import Host
from host.tables.table import Person, Place


class Reactions(commands.Cog):
    def __init__(self, client: discord.Client, host: Host) -> None:
        self._client, self._host = client, host

    @commands.Cog.listener("on_raw_reaction_add")
    @commands.Cog.listener("on_raw_reaction_remove")
    async def on_letter(self, event: discord.RawReactionActionEvent) -> None:
        """The bot cannot clear people's letters, so an old one is removed and then added again."""
        is_own = self._client.user and event.user_id == self._client.user.id
        if event.emoji.name in LETTERS and not is_own and self._host.in_flight.admit(event.user_id):
            # A reaction has no private way to be answered.
            with contextlib.suppress(Refusal, Fault, discord.HTTPException):
                await self._tap_letter(event)

    async def _tap_letter(self, event: discord.RawReactionActionEvent) -> None:
        table = await self._table_shown(event)
        if table and (player := table.player(event.user_id)):
            added = event.event_type == "REACTION_ADD"
            action = guessing.add_letter if added else guessing.remove_letter
            # A letter is for the turn that was on show, even if the game has since moved on.
            choice, turn = str(LETTERS.index(event.emoji.name)), Posts.of(table).turn
            person = Person(player.id, player.name)
            self._host.drawing.wake(table.id)
            await self._host.change(table.id, lambda table: action(table, person, choice, turn))

    async def _table_shown(self, event: discord.RawReactionActionEvent) -> SpyTable | None:
        store, place = self._host.store, Place.shared(event.channel_id, event.guild_id)
        for kind in [kind for kind, game in store.kinds.items() if isinstance(game, Codenames)]:
            table: SpyTable | None = await store.latest(kind, place.slot)
            takes_letters = table and table.running and table.options.reactions
            if table and takes_letters and Posts.of(table).shows(event.message_id):
                return table
        return None
