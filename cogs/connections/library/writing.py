"""Writing or editing a puzzle in a form, which keeps what could not be saved."""

import asyncio
import secrets
from dataclasses import replace

from cachetools import TTLCache
from discord import ButtonStyle, Interaction, ui

from cogs.connections import fair_play
from cogs.connections.library import finding, stored
from cogs.connections.library.stored import BY, KIND, scope_of
from cogs.core.controls import Tap, button, form, rows_of, text_field, typed
from cogs.core.feature import opens_form
from cogs.core.permissions import check_not_away
from cogs.core.replies import acknowledge, quoting_input, whisper
from engines.connections.files.group_lines import LONGEST_LINE, group_line, parse_group_line
from engines.connections.puzzle import GROUPS, Puzzle, check_puzzle
from engines.game import Json, Refusal
from host.play.host import Host
from host.storage.shelf import Item
from render.connections.text import SQUARES
from render.text import escape

NEW = ""  # in place of the key of the puzzle that a form edits
DRAFTS, EDITS = "connections:drafts", "connections:edit:drafts"  # one of each for a person
MOST_AT_HAND, AT_HAND_SECONDS = 200, 15 * 60
PATIENCE = 1.5  # seconds, of the three that Discord gives a form to open
LONGEST_TITLE, UNTITLED = 50, "A puzzle"
EXAMPLE = "FISH: bass, pike, sole, ray"
LEVEL_NAMES = ("Easiest group", "Second group", "Third group", "Hardest group")


class Writing:
    def __init__(self, host: Host) -> None:
        self._host, self._shelf = host, host.store.shelf
        # Drafts are on the shelf, and for a while here too: a form cannot wait for the database.
        self._at_hand: TTLCache[tuple[int, str], Json] = TTLCache(MOST_AT_HAND, AT_HAND_SECONDS)

    async def create(self, interaction: Interaction) -> None:
        check_not_away(interaction, "Writing a puzzle for others")
        if interaction.guild_id is None:
            raise Refusal("Write a puzzle in a server, where there are others to play it.")
        draft = self._at_hand.get((interaction.user.id, NEW), {})
        await interaction.response.send_modal(_form(NEW, {"title": "", **draft}))

    async def edit(self, interaction: Interaction, title: str) -> None:
        """If the database is too slow for the form to open at once, a button opens it."""
        filling = asyncio.create_task(self._fill_in(interaction, title))
        await asyncio.wait([filling], timeout=PATIENCE)
        if filling.done():
            await interaction.response.send_modal(_form(*filling.result()))
        else:
            _, (key, fields) = await asyncio.gather(acknowledge(interaction), filling)
            await self._offer_to_edit(interaction, key, fields, "I have fetched the puzzle.")

    @opens_form
    async def tap_write(self, interaction: Interaction, tap: Tap) -> None:
        key, person_id = tap.arg, interaction.user.id
        if fields := self._at_hand.get((person_id, key)):
            await interaction.response.send_modal(_form(key, fields))
            return
        await acknowledge(interaction)
        draft = await self._shelf.get(EDITS if key else DRAFTS, str(person_id))
        if not (draft and draft.data and draft.name == key):
            again = "`/connections edit` opens it" if key else "`/connections create` begins one"
            raise Refusal(f"You have no draft of that puzzle. {again} anew.")
        await self._offer_to_edit(interaction, key, draft.data, "I have fetched your draft.")

    async def tap_written(self, interaction: Interaction, tap: Tap) -> None:
        key, fields, person_id = tap.arg, typed(interaction), interaction.user.id
        drafts = EDITS if key else DRAFTS
        await self._shelf.replace(drafts, Item(str(person_id), fields, key))
        try:
            with quoting_input():
                puzzle = Puzzle(tuple(parse_group_line(fields[str(n)], n) for n in range(GROUPS)))
                check_puzzle(puzzle)
            # Also if it is refused: being told that it is already here confirms its answers.
            await fair_play.note_seen(self._host, person_id, puzzle.words)
            title = fields.get("title", "").strip() or UNTITLED
            saving = self._change if key else self._add
            item = await saving(interaction, Item(key, puzzle.dump(), title))
        except Refusal as refusal:
            said = f"That puzzle cannot be {'saved' if key else 'added'}. {refusal}"
            await self._offer_to_edit(interaction, key, fields, said)
            return
        self._at_hand.pop((person_id, key), None)
        await self._shelf.remove(drafts, str(person_id))
        shown = f"**{escape(stored.title_of(item))}**"
        if key:
            await whisper(interaction, f"Saved {shown}. A game of it in play goes on as it was.")
            return
        await whisper(interaction, "Your puzzle is saved.")
        play = button(Tap(KIND, "", 0, "stored", item.key), "Play", ButtonStyle.success)
        await interaction.followup.send(f"🧩 New: {shown}", view=rows_of([play]))

    async def _fill_in(self, interaction: Interaction, title: str) -> tuple[str, Json]:
        item = await finding.find(self._shelf, interaction, title)
        stored.check_may_change(interaction, item)
        puzzle = Puzzle.load(item.data)
        fields = {str(group.level): group_line(group) for group in puzzle.groups}
        if not all(fields.values()):
            raise Refusal(
                "One of its groups is too long or too oddly punctuated for a line of a form. "
                "Change it in its file, `/connections remove` it, and import it again."
            )
        await fair_play.note_seen(self._host, interaction.user.id, puzzle.words)
        return item.key, fields | ({"title": stored.without_credit(item)} if item.owner_id else {})

    async def _add(self, interaction: Interaction, written: Item) -> Item:
        author, puzzle = interaction.user, Puzzle.load(written.data)
        item = stored.item_of(puzzle, f"{written.name}{BY}{author.display_name}", author.id)
        holder = await self._shelf.get(scope_of(interaction), item.key)
        if holder and not _has_groups_of(holder, puzzle):
            item = replace(item, key=secrets.token_hex(8))
        if not await stored.add(self._shelf, interaction, [item]):
            raise Refusal("It is already here.")
        return item

    async def _change(self, interaction: Interaction, written: Item) -> Item:
        """It keeps its key, so that its Play button still works, and its author, id and date."""
        item, scope = await stored.get(self._shelf, interaction, written.key), scope_of(interaction)
        stored.check_may_change(interaction, item)
        puzzle = Puzzle.load(written.data)
        twin = await self._shelf.get(scope, puzzle.key)
        if twin and twin.key != item.key and _has_groups_of(twin, puzzle):
            raise Refusal(f"{escape(stored.title_of(twin))} already has those groups.")
        if item.owner_id:
            credit = item.name.removeprefix(stored.without_credit(item))
            item = replace(item, name=written.name + credit)
        item = replace(item, data={**item.data, "groups": written.data["groups"]})
        if not await self._shelf.update(scope, item):
            raise Refusal("It has just been removed.")
        return item

    async def _offer_to_edit(
        self, interaction: Interaction, key: str, draft: Json, said: str
    ) -> None:
        self._at_hand[interaction.user.id, key] = draft
        edit = button(Tap(KIND, "", 0, "write", key), "Edit it", ButtonStyle.primary)
        await whisper(interaction, said, view=rows_of([edit]))


def _has_groups_of(item: Item, puzzle: Puzzle) -> bool:
    """Its key alone does not say, as that is of the groups that it had before any edit."""
    return Puzzle.load(item.data).key == puzzle.key


def _form(key: str, kept: Json) -> ui.Modal:
    """It has a title only if `kept` does: an imported puzzle goes by its id."""
    fields = [
        text_field(
            str(level),
            f"{SQUARES[level]} {name}",
            default=kept.get(str(level)),
            placeholder=EXAMPLE,
            max_length=LONGEST_LINE,
        )
        for level, name in enumerate(LEVEL_NAMES)
    ]
    if (title := kept.get("title")) is not None:
        room = {"default": title or None, "max_length": max(LONGEST_TITLE, len(title))}
        fields.append(text_field("title", "Title", "Everybody sees this.", required=False, **room))
    heading = "Edit a puzzle" if key else "Write a puzzle"
    return form(Tap(KIND, "", 0, "written", key), heading, *fields)
