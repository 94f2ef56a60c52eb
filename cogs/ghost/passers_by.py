"""Whoever tries to play in a game that is not theirs is offered a seat, or a game of their own."""

import contextlib
import functools
from collections.abc import AsyncIterator

from discord import ButtonStyle, Interaction

from cogs.core.controls import Control, Tap, button, rows_of
from cogs.core.feature import TapHandler
from cogs.core.refusals import RefusalWithButton
from cogs.core.replies import confirm, person_of, place_of, whisper
from cogs.core.table_controls import TableControls
from cogs.ghost import newcomers, rows
from cogs.ghost.places import GhostTables, private_place
from cogs.ghost.table import GhostTable
from engines.game import Refusal
from engines.ghost.game import Options
from host.play.host import Occupied
from host.tables import seating

NOT_IN = "You are not in this game."
# Refused, these have a reason of their own to give. To any other, being an outsider is the reason.
MANAGING = ("join", "take_seat", "board", "end", "unseat", "pause", "resume")


class PassersBy:
    def __init__(self, tables: GhostTables, shared: TableControls) -> None:
        self._tables, self._host, self._shared = tables, tables.host, shared

    def with_offer(self, handler: TapHandler) -> TapHandler:
        @functools.wraps(handler)
        async def handle(interaction: Interaction, tap: Tap) -> None:
            try:
                await handler(interaction, tap)
            except Refusal as refusal:
                table = self._host.recent(tap.table_id)  # a form cannot wait for the database
                if table is None and tap.table_id and interaction.response.is_done():
                    table = await self._tables.load(tap.table_id)
                if table is None or not _is_passing(interaction, table):
                    raise
                reason = str(refusal) if tap.action in MANAGING else NOT_IN
                raise self._refusal(interaction, table, reason) from refusal

        return handle

    async def own_table(self, interaction: Interaction) -> GhostTable:
        """The game for a typed move."""
        table = await self._tables.here(interaction)
        if _is_passing(interaction, table):
            raise self._refusal(interaction, table, NOT_IN)
        return table

    @contextlib.asynccontextmanager
    async def if_occupied(self, interaction: Interaction, wanted: Options) -> AsyncIterator[None]:
        try:
            yield
        except Occupied as refusal:
            table = await self._tables.unfinished(place_of(interaction))
            if table is None or not _is_passing(interaction, table):
                raise
            raise self._refusal(interaction, table, str(refusal), wanted) from refusal

    async def tap_join(self, interaction: Interaction, tap: Tap) -> None:
        """A new seat comes with terms, which are told first."""
        table = await self._tables.load(tap.table_id)
        if table.options.solo and table.players and _is_passing(interaction, table):
            text, controls = self._offer(interaction, table, table.options)
            await whisper(interaction, text, view=rows_of(controls))
        else:
            await self._shared.tap_join(interaction, tap)

    async def tap_more(self, interaction: Interaction, tap: Tap) -> None:
        table, offer = await self._tables.load(tap.table_id), list[Control]()
        if _is_passing(interaction, table):
            _, offer = self._offer(interaction, table, table.options)
        extras = rows.under_more(table.public(), interaction.user.id)
        await self._shared.show_more(interaction, table, offer, extras)

    async def tap_take_seat(self, interaction: Interaction, tap: Tap) -> None:
        now = self._host.now
        table = await self._tables.change(interaction, tap.table_id, newcomers.take_seat, now)
        text = "You are in."
        if seating.require_player(table, person_of(interaction)).seat in table.state.waiting:
            text = "You are in, from the next round. If this one ends the game, press **Rematch**."
        await confirm(interaction, text)

    async def tap_turn_away(self, interaction: Interaction, tap: Tap) -> None:
        newcomer, now = int(tap.arg), self._host.now
        await self._tables.change(interaction, tap.table_id, newcomers.turn_away, newcomer, now)
        await confirm(interaction, "The game goes on without them.")

    async def tap_unseat(self, interaction: Interaction, tap: Tap) -> None:
        table = await self._tables.load(tap.table_id)
        newcomers.check_has_a_say(table, person_of(interaction), self._host.now)
        await self._shared.tap_unseat(interaction, tap)

    async def tap_leave(self, interaction: Interaction, tap: Tap) -> None:
        person = person_of(interaction)
        await self._host.change(tap.table_id, lambda t: newcomers.leave(t, person, self._host.now))
        await confirm(interaction, "You have left the game.")

    async def tap_own_game(self, interaction: Interaction, tap: Tap) -> None:
        """Or the one that they already have here."""
        level, variant, calls, lives, min_length = tap.arg.split()
        options = Options("solo", level, variant, calls, int(lives), int(min_length))
        place = private_place(interaction)
        if table := await self._tables.unfinished(place):
            await self._tables.show_board(interaction, table)
        else:
            await self._tables.start(interaction, options, place)
        await confirm(interaction, "Only you see your game. `/ghost board` shows it again.")

    def _refusal(
        self, interaction: Interaction, table: GhostTable, reason: str, own: Options | None = None
    ) -> Refusal:
        text, controls = self._offer(interaction, table, own or table.options)
        return RefusalWithButton(Refusal(f"{reason}\n{text}"), *controls)

    def _offer(
        self, interaction: Interaction, table: GhostTable, own: Options
    ) -> tuple[str, list[Control]]:
        rules = f"{own.level} {own.variant} {own.calls} {own.lives} {own.min_length}"
        own_game = button(Tap(self._tables.kind, "", 0, "own_game", rules), "Play my own game")
        private = "**Play my own game** is against the AI, and only you see it."
        try:
            seated = newcomers.take_seat(table, person_of(interaction), self._host.now)
        except Refusal:
            return private, [own_game]
        if seated.options == table.options:
            terms = "in place of somebody who left"
        else:
            when = "from the next round" if seated.state.waiting else "now"
            terms = f"{when}, with as many letters of GHOST as whoever is losing"
        seat = button(Tap.on(table, "take_seat"), "Take a seat", ButtonStyle.primary)
        return f"**Take a seat** to play {terms}.\n{private}", [seat, own_game]


def _is_passing(interaction: Interaction, table: GhostTable) -> bool:
    return table.running and not (table.place.is_personal or table.player(interaction.user.id))
