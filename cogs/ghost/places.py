"""A channel has one shared game of Ghost, and beside it anybody may have a private one."""

from discord import Interaction

from cogs.core.replies import person_of, place_of
from cogs.core.tables import Tables
from cogs.ghost import newcomers
from cogs.ghost import table as ghost_table
from engines.ghost.game import Ghost, Options
from engines.ghost.state import State
from host.play.host import Host
from host.tables import seating
from host.tables.table import Place, Table


class GhostTables(Tables[Options, State]):
    def __init__(self, host: Host) -> None:
        super().__init__(host, Ghost.kind, is_timed=lambda options: bool(options.timer))

    async def place(self, interaction: Interaction) -> Place:
        """A command is for one's private game, unless one sits at the channel's."""
        usual, own = place_of(interaction), private_place(interaction)
        if usual == own or interaction.message or not await self.unfinished(own):
            return usual
        shared = await self.unfinished(usual)
        return usual if shared and shared.player(interaction.user.id) else own

    async def unfinished(self, place: Place) -> Table[Options, State] | None:
        return await self.host.store.unfinished(self.kind, place.slot)

    async def end_game(self, interaction: Interaction, table_id: str | None = None) -> None:
        table = await (self.load(table_id) if table_id else self.here(interaction))
        newcomers.check_has_a_say(table, person_of(interaction), self.host.now)
        await super().end_game(interaction, table.id)

    async def start(
        self, interaction: Interaction, options: Options, place: Place | None = None
    ) -> None:
        person = person_of(interaction)

        def prepare(table: Table) -> Table:
            table = seating.join(table, person, self.host.now)
            return ghost_table.start(table, person, self.host.rng) if options.solo else table

        await self.open(interaction, options, prepare, place)


def private_place(interaction: Interaction) -> Place:
    here = place_of(interaction)
    return Place.personal(here.channel_id, here.guild_id, interaction.user.id)
