"""Adding puzzles from a file, checking how it was read, and taking it back."""

import secrets
from dataclasses import replace
from functools import partial
from itertools import islice

import discord
from discord import Interaction

from cogs.connections import fair_play
from cogs.connections.library import stored
from cogs.connections.library.stored import KIND, scope_of
from cogs.core.controls import Tap, button, rows_of
from cogs.core.replies import confirm, download, quoting_input, whisper
from engines.connections.casing import case_for, in_case
from engines.connections.files.reader import LARGEST_FILE, read_puzzles
from engines.connections.puzzle import Puzzle
from engines.files.text import guess_note
from engines.game import Refusal
from host.play.host import Host
from host.storage.shelf import Item
from render.connections.text import SQUARES, tiles
from render.text import clip, escape, plural, shorten

SKIPS_SHOWN = 10
SAMPLE_LINE = 150  # characters
IMPORT = "import"  # the field that says which import added a puzzle, for Undo


class Importing:
    def __init__(self, host: Host) -> None:
        self._host, self._shelf = host, host.store.shelf

    async def add_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        _check_may_import(interaction)
        think, mark = partial(self._host.think, interaction.user.id), secrets.token_hex(6)
        data = await download(file, LARGEST_FILE)
        with quoting_input():  # a large file takes seconds, so one at a time, like AI work
            loaded = await think(partial(read_puzzles, data))

        def marked(puzzle: Puzzle) -> Item:
            item = stored.item_of(puzzle, puzzle.id)
            return replace(item, data={**item.data, IMPORT: mark})

        items = await think(lambda: list(map(marked, loaded.puzzles)))
        added = await stored.add(self._shelf, interaction, items)
        lines = [f"Added {plural(added, 'puzzle')}. Play one with `/connections start puzzle:`."]
        if known := len(items) - added:
            lines.append(f"{known} had the groups or the date of a puzzle that is already here.")
        controls = [button(Tap(KIND, mark, 0, "unimport"), "Undo")] if added else []
        if items and await self._shelf.get(scope_of(interaction), items[0].key):
            controls.append(button(Tap(KIND, "", 0, "sample", items[0].key), "Check the first"))
            lines.append("**Check the first** shows its answers, so you would play it unranked.")
        lines += [guess_note(loaded.guessed)] if loaded.guessed else []
        if loaded.skipped:
            skips = (f"- {escape(clip(f'{s.where}: {s.reason}', 150))}" for s in loaded.skipped)
            lines += [f"Skipped {len(loaded.skipped)}:", *islice(skips, SKIPS_SHOWN)]
        await whisper(interaction, "\n".join(lines), view=rows_of(controls))

    async def tap_sample(self, interaction: Interaction, tap: Tap) -> None:
        _check_may_import(interaction)
        item = await stored.get(self._shelf, interaction, tap.arg)
        puzzle = Puzzle.load(item.data)
        await fair_play.note_seen(self._host, interaction.user.id, puzzle.words)
        lines = [f"I read {escape(stored.title_of(item))} as:"]
        for group in in_case(case_for(puzzle.words), puzzle.groups):
            answer = f"{escape(shorten(group.name, 50))}: {tiles(group.words)}"
            lines.append(f"{SQUARES[group.level]} ||{shorten(answer, SAMPLE_LINE)}||")
        await whisper(interaction, "\n".join(lines))

    async def tap_unimport(self, interaction: Interaction, tap: Tap) -> None:
        _check_may_import(interaction)
        removed = await self._shelf.remove_marked(scope_of(interaction), IMPORT, tap.table_id)
        said = f"Undone: removed {plural(removed, 'puzzle')}."
        await confirm(interaction, said if removed else "That is already undone.")


def _check_may_import(interaction: Interaction) -> None:
    if not stored.manages_puzzles(interaction):
        raise Refusal("Importing puzzles takes the Manage Server permission.")
