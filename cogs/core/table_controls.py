"""The controls that every game's table has: the lobby, coming and going, votes and pausing."""

from collections.abc import Callable
from random import Random

from discord import ButtonStyle, Interaction

from cogs.core import table_pages
from cogs.core.controls import Control, Tap, button, chosen, from_private_menu, rows_of
from cogs.core.replies import confirm, person_of, whisper
from cogs.core.tables import Tables
from cogs.core.votes import confirm_vote
from host.tables import actions, drafts, seating, timing
from host.tables.table import Person, Table, TableView

SURE = "sure"


class TableControls:
    """`offers_seats` says whether someone who joins in mid-game is shown the other free seats.

    `extras` is a row of the game's own controls, which anybody finds under More.
    """

    def __init__(
        self,
        tables: Tables,
        join: Callable[[Table, Person, float], Table] = seating.join,
        start: Callable[[Table, Person, Random], Table] = actions.start,
        offers_seats: Callable[[TableView], bool] = lambda _: True,
        extras: Callable[[TableView], list[Control]] = lambda _: [],
    ) -> None:
        self._tables, self._host = tables, tables.host
        self._join, self._start, self._offers_seats = join, start, offers_seats
        self._extras = extras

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
        await confirm(interaction, "You have left the game.")

    async def tap_shuffle(self, interaction: Interaction, tap: Tap) -> None:
        await self._tables.change(interaction, tap.table_id, actions.shuffle, self._host.rng)

    async def tap_start(self, interaction: Interaction, tap: Tap) -> None:
        def start(table: Table) -> Table:
            self._tables.check_permissions(interaction, table.options, table.place)
            return self._start(table, person_of(interaction), self._host.rng)

        await self._host.change(tap.table_id, start)

    async def tap_board(self, interaction: Interaction, tap: Tap) -> None:
        await self._tables.show_board(interaction, await self._tables.load(tap.table_id))

    async def tap_more(self, interaction: Interaction, tap: Tap) -> None:
        table = await self._tables.load(tap.table_id)
        await self.show_more(interaction, table, self._extras(table.public()))

    async def show_more(self, interaction: Interaction, table: Table, *rows: list[Control]) -> None:
        """Up to three rows of the game's own, above what this person may do to the table."""
        managing = table_pages.manage(table, person_of(interaction), self._host.now)
        if any(managing):
            await whisper(interaction, "Manage this game:", view=rows_of(*rows, *managing))
            return
        text = "This game is over." if table.finished else "You are not in this game."
        if any(rows):
            await whisper(interaction, f"{text} You can still use these:", view=rows_of(*rows))
        else:
            await whisper(interaction, f"{text} There is nothing here for you to manage.")

    async def tap_pause(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)
        await self._host.change(tap.table_id, lambda t: timing.pause(t, person, self._host.now))
        await confirm(interaction, "The game is paused.")

    async def tap_resume(self, interaction: Interaction, tap: Tap) -> None:
        await self._tables.change(interaction, tap.table_id, timing.resume, self._host.now)
        await confirm(interaction, "The game goes on.")

    async def tap_end(self, interaction: Interaction, tap: Tap) -> None:
        table, person = await self._tables.load(tap.table_id), person_of(interaction)
        in_private = from_private_menu(interaction)
        # The last Vote to end answers a question that the whole table has been asked.
        votes = not in_private and _completes_the_vote(table, person)
        ends = actions.end(table, person, self._host.now).finished
        if tap.arg == SURE or votes or not (ends and _under_way(table)):
            await self._tables.end_game(interaction, tap.table_id)
            return
        question = "End this game? It cannot be taken up again."
        end = button(Tap.on(table, "end", SURE), "Yes, end it", ButtonStyle.danger)
        answers = rows_of([button(Tap.on(table, "keep_playing"), "Keep playing"), end])
        if in_private:
            await interaction.edit_original_response(content=question, view=answers)
        else:
            await whisper(interaction, question, view=answers)

    async def tap_keep_playing(self, interaction: Interaction, tap: Tap) -> None:
        await confirm(interaction, "You did not end the game.")

    async def tap_unseat(self, interaction: Interaction, tap: Tap) -> None:
        target, now = int(tap.arg or chosen(interaction)[0]), self._host.now
        table = await self._tables.change(interaction, tap.table_id, actions.unseat, target, now)
        if table.player(target):
            missing = actions.votes_missing_to_unseat(table, target)
            await confirm_vote(interaction, table, actions.REPLACE, missing)
        else:
            await confirm(interaction, "Their seat is free.")

    async def tap_withdraw(self, interaction: Interaction, tap: Tap) -> None:
        await self._tables.change(interaction, tap.table_id, actions.withdraw_vote, tap.arg)
        await confirm(interaction, "Your vote is taken back.")


def _under_way(table: Table) -> bool:
    """Whether there is play to lose. An AI's opening move comes with the deal."""
    return table.running and (bool(table.played) or table.turn > 1)


def _completes_the_vote(table: Table, person: Person) -> bool:
    voted = drafts.choose(table, actions.END, person.id, actions.END)
    return actions.END in table.drafts and actions.votes_missing_to_end(voted) <= 0
