"""The controls that every game's table has: the lobby, coming and going, votes and pausing."""

from collections.abc import Callable
from random import Random

from discord import Interaction

from cogs.core import table_pages
from cogs.core.controls import Tap, chosen
from cogs.core.replies import confirm, person_of, whisper
from cogs.core.tables import Tables, confirm_vote
from host.tables import actions, seating, timing
from host.tables.table import Person, Table, TableView


class TableControls:
    """`offers_seats` says whether someone who joins in mid-game is shown the other free seats."""

    def __init__(
        self,
        tables: Tables,
        join: Callable[[Table, Person, float], Table] = seating.join,
        start: Callable[[Table, Person, Random], Table] = actions.start,
        offers_seats: Callable[[TableView], bool] = lambda _: True,
    ) -> None:
        self._tables, self._host = tables, tables.host
        self._join, self._start, self._offers_seats = join, start, offers_seats

    async def tap_join(self, interaction: Interaction, tap: Tap) -> None:
        def join(table: Table, person: Person) -> Table:
            seating.check_open(table)
            return table if table.player(person.id) else self._join(table, person, self._host.now)

        table = (await self._tables.change(interaction, tap.table_id, join)).public()
        me = interaction.user.id
        text = f"You are in, as a **{table_pages.seat_title(table, me)}**."
        if table.running and self._offers_seats(table) and seating.open_seats(table, me):
            await whisper(interaction, text, view=table_pages.seat_picker(table, me))
        else:
            await whisper(interaction, text)

    async def tap_sit(self, interaction: Interaction, tap: Tap) -> None:
        seat, now = tap.arg, self._host.now
        table = await self._tables.change(interaction, tap.table_id, seating.sit, seat, now)
        await confirm(interaction, f"Your seat: **{table.seats[seat].title}**.")

    async def tap_decline(self, interaction: Interaction, tap: Tap) -> None:
        await self._tables.change(interaction, tap.table_id, seating.decline_offer, tap.arg)

    async def tap_leave(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)
        await self._host.change(tap.table_id, lambda t: actions.leave(t, person, self._host.now))

    async def tap_shuffle(self, interaction: Interaction, tap: Tap) -> None:
        await self._tables.change(interaction, tap.table_id, actions.shuffle, self._host.rng)

    async def tap_start(self, interaction: Interaction, tap: Tap) -> None:
        def start(table: Table) -> Table:
            self._tables.check_permissions(interaction, table.options)
            return self._start(table, person_of(interaction), self._host.rng)

        await self._host.change(tap.table_id, start)

    async def tap_board(self, interaction: Interaction, tap: Tap) -> None:
        await self._tables.show_board(interaction, await self._tables.load(tap.table_id))

    async def tap_more(self, interaction: Interaction, tap: Tap) -> None:
        table, person = await self._tables.load(tap.table_id), person_of(interaction)
        seating.check_open(table)
        if not person.moderator and not actions.anyone_may_end(table, self._host.now):
            seating.require_player(table, person)
        controls = table_pages.manage(table.public(), person)
        await whisper(interaction, "Manage this game:", view=controls)

    async def tap_pause(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)
        await self._host.change(tap.table_id, lambda t: timing.pause(t, person, self._host.now))
        await confirm(interaction, "The game is paused.")

    async def tap_resume(self, interaction: Interaction, tap: Tap) -> None:
        await self._tables.change(interaction, tap.table_id, timing.resume, self._host.now)
        await confirm(interaction, "The game goes on.")

    async def tap_end(self, interaction: Interaction, tap: Tap) -> None:
        await self._tables.end_game(interaction, tap.table_id)

    async def tap_unseat(self, interaction: Interaction, tap: Tap) -> None:
        target, now = int(tap.arg or chosen(interaction)[0]), self._host.now
        table = await self._tables.change(interaction, tap.table_id, actions.unseat, target, now)
        if table.player(target):
            await confirm_vote(interaction, actions.votes_missing_to_unseat(table, target))
        else:
            await confirm(interaction, "Their seat is free.")
