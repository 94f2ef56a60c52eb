"""The taps that belong to a table's layout: the menu, More, switching, and Board as text."""

import contextlib
from dataclasses import replace

from discord import Interaction

from cogs.codenames import rows, spymaster, wording
from cogs.codenames.faces import SpyTable
from cogs.codenames.play import SpyPlay
from cogs.core.controls import Tap, button, chosen, rows_of
from cogs.core.replies import confirm, person_of, whisper, whisper_lines
from engines.game import Refusal
from host.tables import actions, seating
from host.tables.table import Person
from render.codenames import status, text
from render.codenames.board import text_board
from render.text import escape

INPUTS = {"buttons": "buttons", "menu": "a menu", "reactions": "reactions"}


class Layouts:
    def __init__(self, play: SpyPlay) -> None:
        self._play, self._tables, self._faces = play, play.tables, play.cards.faces

    async def tap_choose(self, interaction: Interaction, tap: Tap) -> None:
        card = next(iter(chosen(interaction)), "")
        if not card.isdecimal():
            raise Refusal("There is no such card.")
        await self._play.tap_card(interaction, replace(tap, arg=str(int(card))))

    async def tap_marks(self, interaction: Interaction, tap: Tap) -> None:
        """All of them, when the table has no room for a button each."""
        table = await self._tables.load(tap.table_id)
        actions.check_turn(table, tap.turn)
        shown = table.public()
        reveals = rows.reveal_buttons(shown, self._faces(shown.view).shown, "reveal_listed")
        if not reveals:
            raise Refusal("No card is marked.")
        await whisper(interaction, "The marked cards:", view=rows_of(*rows.in_rows(reveals)))

    async def tap_reveal_listed(self, interaction: Interaction, tap: Tap) -> None:
        await self._play.tap_reveal(interaction, tap)
        await confirm(interaction, "That is counted. The table shows how things stand.")

    async def tap_more(self, interaction: Interaction, tap: Tap) -> None:
        table, person = await self._tables.load(tap.table_id), person_of(interaction)
        own = self.left_out(table, person) if table.running else []
        if not table.finished and (person.moderator or table.player(person.id)):
            others = {way: name for way, name in INPUTS.items() if way != table.options.input}
            if table.place.is_personal:
                del others["reactions"]
            own.append([button(Tap.on(table, "input", w), f"Use {n}") for w, n in others.items()])
        await self._play.controls.show_more(interaction, table, *own)

    def left_out(self, table: SpyTable, person: Person) -> rows.Rows:
        """The controls that a running table has no room for."""
        if not table.options.menu:
            return []
        return rows.left_out_of_the_menu(table.public(), self._faces(table.view()), person.id)

    async def tap_input(self, interaction: Interaction, tap: Tap) -> None:
        def switch(table: SpyTable, person: Person) -> SpyTable:
            seating.check_open(table)
            if not person.moderator:
                seating.require_player(table, person)
            options = replace(table.options, input=tap.arg)
            self._tables.check_permissions(interaction, options, table.place)
            return replace(table, options=options)

        if tap.arg not in INPUTS:
            raise Refusal("Cards are picked with buttons, a menu or reactions.")
        await self._tables.change(interaction, tap.table_id, switch)
        await confirm(interaction, f"Cards are picked with {INPUTS[tap.arg]} at this table.")

    async def tap_text(self, interaction: Interaction, tap: Tap) -> None:
        table = await self._tables.load(tap.table_id)
        if not table.dealt:
            raise Refusal("The game has not started yet.")
        await whisper_lines(interaction, self._as_text(table, person_of(interaction)).split("\n"))

    def _as_text(self, table: SpyTable, person: Person) -> str:
        shown, faces = table.public(), self._faces(table.view())
        view, key = faces.in_words, ""
        with contextlib.suppress(Refusal):
            own, team = spymaster.spymaster_view(table, person)
            key = f"**Your key**\n{status.key_lines(self._faces(own).in_words, team)}"
        sections = [
            wording.standing(shown, view),
            text_board(view, faces.columns, table.options.reactions),
            wording.joined(wording.marks(shown, view), *wording.notices(shown)),
            key,
            wording.joined("**So far**", *text.history(view)) if view.turns else "",
            wording.joined(wording.roster(shown), f"-# {escape(wording.footer(shown))}"),
        ]
        return "\n\n".join(filter(None, sections))
