"""Writing a puzzle in a form, which keeps what could not be saved."""

from typing import Any

from cachetools import TTLCache
from discord import ButtonStyle, Interaction, ui

from cogs.connections import library
from cogs.connections.library import KIND
from cogs.core.controls import Tap, button, form, rows_of, text_field, typed
from cogs.core.feature import opens_form
from cogs.core.permissions import check_not_away
from cogs.core.replies import acknowledge, whisper
from engines.connections.files.group_lines import parse_group_line
from engines.connections.puzzle import GROUPS, Puzzle, check_puzzle
from engines.game import Json, Refusal
from host.storage.shelf import Item, Shelf
from render.connections.text import SQUARES
from render.text import escape

DRAFTS = "connections:drafts"
MOST_AT_HAND, AT_HAND_SECONDS = 200, 15 * 60
EXAMPLE = "FISH: bass, pike, sole, ray"
LEVEL_NAMES = ("Easiest group", "Second group", "Third group", "Hardest group")


class Writing:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        # Drafts are on the shelf, and for a while here too: a form cannot wait for the database.
        self._at_hand: TTLCache[int, Json] = TTLCache(MOST_AT_HAND, AT_HAND_SECONDS)

    async def show_form(self, interaction: Interaction) -> None:
        check_not_away(interaction, "Writing a puzzle for others")
        if interaction.guild_id is None:
            raise Refusal("Write a puzzle in a server, where there are others to play it.")
        kept = self._at_hand.get(interaction.user.id, {})

        def field(name: str, label: str, **details: Any) -> ui.Label[ui.Modal]:
            return text_field(name, label, default=kept.get(name), **details)

        groups = (
            field(str(level), f"{SQUARES[level]} {name}", placeholder=EXAMPLE, max_length=500)
            for level, name in enumerate(LEVEL_NAMES)
        )
        title = field("title", "Title", hint="Everybody sees this.", required=False, max_length=50)
        written = Tap(KIND, "", 0, "written")
        await interaction.response.send_modal(form(written, "Write a puzzle", *groups, title))

    @opens_form
    async def tap_write(self, interaction: Interaction, tap: Tap) -> None:
        if interaction.user.id in self._at_hand:
            await self.show_form(interaction)
            return
        await acknowledge(interaction)
        draft = await self._shelf.get(DRAFTS, str(interaction.user.id))
        if not (draft and draft.data):
            raise Refusal("You have no draft. `/connections create` begins a new puzzle.")
        await self._offer_to_edit(interaction, draft.data, "I have fetched your draft.")

    async def tap_written(self, interaction: Interaction, tap: Tap) -> None:
        fields, author = typed(interaction), interaction.user
        await self._shelf.replace(DRAFTS, Item(str(author.id), fields))
        title = f"{fields.get('title', '').strip() or 'A puzzle'} by {author.display_name}"
        try:
            puzzle = Puzzle(tuple(parse_group_line(fields[str(n)], n) for n in range(GROUPS)))
            check_puzzle(puzzle)
            item = library.item_of(puzzle, title, author.id)
            if not await library.add(self._shelf, interaction, [item]):
                raise Refusal("It is already here.")
        except Refusal as refusal:
            said = f"That puzzle cannot be added. {escape(str(refusal))}"
            await self._offer_to_edit(interaction, fields, said)
            return
        self._at_hand.pop(author.id, None)
        await self._shelf.replace(DRAFTS, Item(str(author.id), {}))
        await whisper(interaction, "Your puzzle is saved.")
        play = button(Tap(KIND, "", 0, "stored", item.key), "Play", ButtonStyle.success)
        await interaction.followup.send(f"🧩 New: **{escape(title)}**", view=rows_of([play]))

    async def _offer_to_edit(self, interaction: Interaction, draft: Json, said: str) -> None:
        self._at_hand[interaction.user.id] = draft
        edit = button(Tap(KIND, "", 0, "write"), "Edit it", ButtonStyle.primary)
        await whisper(interaction, said, view=rows_of([edit]))
