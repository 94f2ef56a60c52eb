"""A game's tables as its commands and controls reach them: finding, opening and changing one."""

from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, Generic, ParamSpec

from discord import Interaction

from cogs.core.defaults import GameDefaults
from cogs.core.installs import is_personal
from cogs.core.permissions import check_channel, check_permissions, needs_the_bot, why_not_drawable
from cogs.core.publishing.personal import personal_tables
from cogs.core.replies import DMS_CLOSED, acknowledge, confirm, person_of, place_of
from cogs.core.votes import confirm_vote
from engines.game import Refusal
from host.play.host import Action, Host
from host.settings.server import ServerSettings, load_server_settings
from host.tables import actions, seating
from host.tables.table import Options, Person, Place, Table, View

Details = ParamSpec("Details")

NO_PERMISSION = (
    "I could not post here. Ask a moderator to check my permissions, or, if this is a private "
    "thread, add me to it."
)
DELAYED = "Discord would not take my messages just now. The game is saved, and will appear soon."


class Tables(Generic[Options, View]):
    def __init__(
        self,
        host: Host,
        kind: str,
        uses_reactions: Callable[[Options], bool] = lambda _: False,
        is_timed: Callable[[Options], bool] = lambda _: False,
    ) -> None:
        self.host, self.kind = host, kind
        self._uses_reactions, self._is_timed = uses_reactions, is_timed

    async def load(self, table_id: str) -> Table[Options, View]:
        return await self.host.store.load(table_id)

    async def place(self, interaction: Interaction) -> Place:
        """Where the game is that a person means."""
        return place_of(interaction)

    async def latest(self, interaction: Interaction) -> Table[Options, View] | None:
        """The channel's newest game, finished or not."""
        return await self.host.store.latest(self.kind, (await self.place(interaction)).slot)

    async def here(self, interaction: Interaction) -> Table[Options, View]:
        """Acknowledge a command, and find its channel's game."""
        await acknowledge(interaction)
        return await self.host.find(self.kind, await self.place(interaction))

    async def defaults(self, interaction: Interaction) -> GameDefaults:
        """Acknowledge a command, and find what its server has chosen with `/settings`."""
        usual = GameDefaults.load((await self._settings(interaction)).game_defaults)
        if is_personal(interaction):
            return replace(usual, timer=0, input=usual.input.replace("reactions", "buttons"))
        return usual

    def check_permissions(self, interaction: Interaction, options: Options, place: Place) -> None:
        if not place.is_personal:
            check_permissions(interaction, self._uses_reactions(options))
        elif self._uses_reactions(options):
            raise Refusal(needs_the_bot(interaction, "Playing by reactions"))
        elif self._is_timed(options):  # a turn could run out with no way left to show it
            raise Refusal(needs_the_bot(interaction, "A timer"))

    async def open(
        self, interaction: Interaction, options: Options, prepare: Action, at: Place | None = None
    ) -> None:
        def prepare_here(table: Table) -> Table:
            table = prepare(table)
            if place.is_personal and not (table.dealt and table.players):
                raise Refusal(needs_the_bot(interaction, "Playing with others"))
            return table

        check_channel(interaction, await self._settings(interaction))
        place = at or place_of(interaction)
        self.check_permissions(interaction, options, place)
        table = await self.host.open(self.kind, place, options, prepare_here)
        if place.is_personal:
            personal_tables(interaction).note(table.id, interaction)
        await self.host.drawn(table)
        if self._lacks_permission(table.id):
            await self.host.change(table.id, actions.close_unshown)
            raise _may_not_post(interaction)
        self._check_shown(interaction, table.id)

    async def change(
        self,
        interaction: Interaction,
        table_id: str,
        action: Callable[Concatenate[Table, Person, Details], Table],
        *details: Details.args,
        **named: Details.kwargs,
    ) -> Table[Options, View]:
        """Save `action(table, person, *details)`, unless nobody would be able to see the result."""
        lacking = why_not_drawable(interaction)
        if (
            lacking
            and not (self.host.recent(table_id) or await self.load(table_id)).place.is_personal
        ):
            raise Refusal(lacking)
        if self._lacks_permission(table_id):
            await self.host.drawing.draw(table_id)
            if self._lacks_permission(table_id):
                raise _may_not_post(interaction)
        person = person_of(interaction)
        return await self._save(
            interaction, table_id, lambda t: action(t, person, *details, **named)
        )

    async def move(
        self, interaction: Interaction, table_id: str, move: object, turn: int | None
    ) -> Table[Options, View]:
        return await self.change(interaction, table_id, actions.play, move, turn)

    async def reopen_lobby(self, interaction: Interaction, previous: Table) -> None:
        person, latest = person_of(interaction), await self.latest(interaction)
        if latest and latest.players and latest.seats == previous.seats:
            previous = latest  # an older game's button must not bring back its older line-up
        if previous.players and previous.finished:
            seating.require_player(previous, person)

        def seat_everyone(table: Table) -> Table:
            if not previous.players:
                return seating.join(table, person, self.host.now)
            return seating.rotated(
                replace(table, players=previous.players, host_id=previous.host_id)
            )

        await self.open(interaction, previous.options, seat_everyone)

    async def show_board(self, interaction: Interaction, table: Table | None = None) -> None:
        """Of a table, or else of the channel's."""
        table = table or await self.here(interaction)
        self.check_permissions(interaction, table.options, table.place)
        if table.place.is_personal:
            personal_tables(interaction).note(table.id, interaction, anew=True)
        await self.host.drawing.draw(table.id, repost=True)
        if table.ai_to_act:
            self.host.follow_up(table)
        self._check_shown(interaction, table.id)
        await confirm(interaction, "The game is at the foot of the channel.")

    async def end_game(self, interaction: Interaction, table_id: str | None = None) -> None:
        """End a table or else the channel's, or vote to."""
        table_id, person = table_id or (await self.here(interaction)).id, person_of(interaction)
        table = await self._save(
            interaction, table_id, lambda t: actions.end(t, person, self.host.now)
        )
        if table.finished:
            await confirm(interaction, "The game is ended.")
        else:
            await confirm_vote(interaction, table, actions.END, actions.votes_missing_to_end(table))

    async def _save(self, interaction: Interaction, table_id: str, action: Action) -> Table:
        """A command shows a personal table anew: its messages may be dismissed, or far above."""
        table = await self.host.change(table_id, action)
        if table.place.is_personal and interaction.message is None:
            personal_tables(interaction).note(table_id, interaction, anew=True)
            await self.host.drawn(table)  # or it and the command's answer would race for the wait
        elif table.place.is_personal:  # a tap in a private menu may be all there is to draw through
            personal_tables(interaction).note(table_id, interaction)
        return table

    async def _settings(self, interaction: Interaction) -> ServerSettings:
        await acknowledge(interaction)
        return await load_server_settings(self.host.store.shelf, interaction.guild_id)

    def _lacks_permission(self, table_id: str) -> bool:
        failure = self.host.drawing.failure(table_id)
        return failure is not None and failure.no_permission

    def _check_shown(self, interaction: Interaction, table_id: str) -> None:
        if failure := self.host.drawing.failure(table_id):
            raise _may_not_post(interaction) if failure.no_permission else Refusal(DELAYED)


def _may_not_post(interaction: Interaction) -> Refusal:
    return Refusal(NO_PERMISSION if interaction.guild_id else DMS_CLOSED)
