"""What every game's cog shares: the lobby, coming and going, and ending a game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from discord import Interaction

from cogs.core import table_pages
from cogs.core.controls import Tap, chosen
from cogs.core.gateway import GatewayListener
from cogs.core.pages import Page
from cogs.core.permissions import check_channel, check_permissions, obstacle
from cogs.core.replies import acknowledge, confirm, person_of, place_of, whisper
from cogs.core.timers import check_timer
from engines.game import AnyGame, Json, Refusal
from host.play.host import Action
from host.settings.server import ServerSettings, load_server_settings
from host.tables import actions, seating, timing
from host.tables.table import Person, Table
from render.text import plural

BARRED = (
    "I could not post here. Ask a moderator to check my permissions, or, if this is a private "
    "thread, add me to it."
)
DELAYED = "Discord would not take my messages just now. The game is saved, and will appear soon."


@dataclass(frozen=True)
class Guide:
    """A game's screen in `/help`."""

    title: str
    text: str


class GameCog(GatewayListener):
    guide: ClassVar[Guide]

    def __init__(self, game: AnyGame) -> None:
        self.game, self.kind = game, game.kind

    def pages(self, table: Table) -> Sequence[Page]:
        """The table's messages, top to bottom, from its public view alone."""
        raise NotImplementedError

    def uses_reactions(self, options: Json) -> bool:
        return False

    def offers_seats(self, table: Table) -> bool:
        """Whether someone who joins in mid-game is shown the other free seats."""
        return True

    def seat(self, table: Table, person: Person) -> Table:
        """Seat someone who has pressed Join."""
        return seating.join(table, person, self.now)

    def deal(self, table: Table, person: Person) -> Table:
        """Close the lobby and start the game."""
        return actions.start(table, person, self.host.rng)

    async def handle(self, interaction: Interaction, tap: Tap) -> None:
        try:
            await super().handle(interaction, tap)
        except Refusal:
            if not obstacle(interaction):  # it may have been for a board that is out of date
                self.host.drawing.wake(tap.table_id)
            raise

    async def here(self, interaction: Interaction) -> Table:
        """Acknowledge a command, and find its channel's game."""
        await acknowledge(interaction)
        return await self.host.find(self.game.kind, place_of(interaction))

    async def defaults(self, interaction: Interaction) -> ServerSettings:
        """Acknowledge a command, and find what its server has chosen with `/settings`."""
        await acknowledge(interaction)
        return await load_server_settings(self.host.store.shelf, interaction.guild_id)

    async def open(self, interaction: Interaction, options: Json, prepare: Action) -> Table:
        check_channel(interaction, await self.defaults(interaction))
        check_timer(options.get("timer") or 0)
        check_permissions(interaction, self.uses_reactions(options))
        table = await self.host.open(self.game.kind, place_of(interaction), options, prepare)
        await self.host.drawn(table)
        if self._is_barred(table.id):
            await self.host.change(table.id, actions.close_unshown)
            raise Refusal(BARRED)
        self._check_shown(table.id)
        return table

    async def change(self, interaction: Interaction, table_id: str, action: Action) -> Table:
        """Change a table, unless nobody would be able to see the result."""
        check_permissions(interaction)
        if self._is_barred(table_id):
            await self.host.drawing.draw(table_id)
            if self._is_barred(table_id):
                raise Refusal(BARRED)
        return await self.host.change(table_id, action)

    async def move(
        self, interaction: Interaction, table_id: str, move: object, turn: int | None
    ) -> Table:
        person = person_of(interaction)
        return await self.change(
            interaction, table_id, lambda t: actions.play(t, person, move, turn)
        )

    async def reopen_lobby(self, interaction: Interaction, previous: Table) -> None:
        person = person_of(interaction)
        latest = await self.host.store.latest(self.game.kind, previous.place.slot)
        if latest and latest.players and latest.seats == previous.seats:
            previous = latest  # an older game's button must not bring back its older line-up
        if previous.players and previous.finished:
            seating.require_player(previous, person)

        def seat_everyone(table: Table) -> Table:
            if not previous.players:
                return seating.join(table, person, self.now)
            return seating.rotated(
                replace(table, players=previous.players, host_id=previous.host_id)
            )

        await self.open(interaction, previous.options, seat_everyone)

    async def show_board(self, interaction: Interaction, table: Table) -> None:
        check_permissions(interaction, self.uses_reactions(table.options))
        await self.host.drawing.draw(table.id, repost=True)
        if table.ai_to_act:
            self.host.follow_up(table)
        self._check_shown(table.id)
        await confirm(interaction, "The game is at the foot of the channel.")

    async def end_game(self, interaction: Interaction, table_id: str) -> None:
        person = person_of(interaction)
        table = await self.host.change(table_id, lambda table: actions.end(table, person, self.now))
        if table.finished:
            await confirm(interaction, "The game is ended.")
        else:
            await self._confirm_vote(interaction, actions.votes_missing_to_end(table))

    async def tap_join(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)

        def join(table: Table) -> Table:
            seating.check_open(table)
            return table if table.player(person.id) else self.seat(table, person)

        table = await self.change(interaction, tap.table_id, join)
        text = f"You are in, as a **{table_pages.seat_title(table, person.id)}**."
        if table.running and self.offers_seats(table) and seating.open_seats(table, person.id):
            await whisper(interaction, text, view=table_pages.seat_picker(table, person.id))
        else:
            await whisper(interaction, text)

    async def tap_sit(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)
        table = await self.change(
            interaction, tap.table_id, lambda table: seating.sit(table, person, tap.arg, self.now)
        )
        await confirm(interaction, f"Your seat: **{table_pages.seat_title(table, person.id)}**.")

    async def tap_decline(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)
        await self.change(
            interaction, tap.table_id, lambda table: seating.decline_offer(table, person, tap.arg)
        )

    async def tap_leave(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)
        await self.host.change(tap.table_id, lambda table: actions.leave(table, person, self.now))

    async def tap_shuffle(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)
        await self.change(
            interaction, tap.table_id, lambda table: actions.shuffle(table, person, self.host.rng)
        )

    async def tap_start(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)

        def start(table: Table) -> Table:
            check_permissions(interaction, self.uses_reactions(table.options))
            return self.deal(table, person)

        await self.host.change(tap.table_id, start)

    async def tap_board(self, interaction: Interaction, tap: Tap) -> None:
        await self.show_board(interaction, await self.host.store.load(tap.table_id))

    async def tap_more(self, interaction: Interaction, tap: Tap) -> None:
        table, person = await self.host.store.load(tap.table_id), person_of(interaction)
        seating.check_open(table)
        if not person.moderator and not actions.is_anybodys(table, self.now):
            seating.require_player(table, person)
        await whisper(interaction, "Manage this game:", view=table_pages.manage(table, person))

    async def tap_pause(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)
        await self.host.change(tap.table_id, lambda table: timing.pause(table, person, self.now))
        await confirm(interaction, "The game is paused.")

    async def tap_resume(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)
        await self.change(interaction, tap.table_id, lambda t: timing.resume(t, person, self.now))
        await confirm(interaction, "The game goes on.")

    async def tap_end(self, interaction: Interaction, tap: Tap) -> None:
        await self.end_game(interaction, tap.table_id)

    async def tap_unseat(self, interaction: Interaction, tap: Tap) -> None:
        person, target = person_of(interaction), int(tap.arg or chosen(interaction)[0])
        table = await self.change(
            interaction, tap.table_id, lambda table: actions.unseat(table, person, target, self.now)
        )
        if table.player(target):
            await self._confirm_vote(interaction, actions.votes_missing_to_unseat(table, target))
        else:
            await confirm(interaction, "Their seat is free.")

    def _is_barred(self, table_id: str) -> bool:
        setback = self.host.drawing.setback(table_id)
        return setback is not None and setback.barred

    def _check_shown(self, table_id: str) -> None:
        if setback := self.host.drawing.setback(table_id):
            raise Refusal(BARRED if setback.barred else DELAYED)

    @staticmethod
    async def _confirm_vote(interaction: Interaction, missing: int) -> None:
        await confirm(
            interaction, f"Your vote is counted. It takes {plural(missing, 'more vote')}."
        )
