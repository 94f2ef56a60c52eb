"""A server's own puzzles: finding them, and importing them from a file."""

import re
import secrets
from dataclasses import replace
from functools import partial
from itertools import islice

import discord
from discord import Interaction
from discord.app_commands import Choice

from cogs.core.controls import (
    MOST_CHOICES,
    Tap,
    button,
    rows_of,
    suggestion,
)
from cogs.core.permissions import manages_server
from cogs.core.replies import confirm, download, quoting_input, whisper
from engines.connections.files.reader import LARGEST_FILE, read_puzzles
from engines.connections.puzzle import Puzzle
from engines.files.text import guess_note
from engines.game import Refusal
from host.play.host import Host
from host.storage.shelf import Item, Shelf
from render.connections.text import SQUARES, tiles
from render.text import clip, escape, isolated, plural, shorten

KIND = "connections"
MOST_PUZZLES = 20_000  # a server
SKIPS_SHOWN = 10
SAMPLE_LINE = 150  # characters
IMPORT = "import"  # the field that says which import added a puzzle, for Undo


def scope_of(interaction: Interaction) -> str:
    return f"connections:puzzles:{interaction.guild_id or interaction.user.id}"


def item_of(puzzle: Puzzle, name: str, author: int | None = None) -> Item:
    return Item(puzzle.key, puzzle.dump(), name, puzzle.dump()["date"], author)


def title_of(item: Item) -> str:
    name = item.name if item.owner_id else f"Puzzle {item.name}"
    return f"{name} · {item.date}" if item.date else name


async def find(shelf: Shelf, interaction: Interaction, text: str) -> Item:
    scope, bare = scope_of(interaction), re.sub(r"(?i)^(puzzle )?#?(.* · )?", "", text.strip())
    found = await shelf.named(scope, text.strip(), 2) or await shelf.named(scope, bare, 2)
    if len(found) == 1:
        return found[0]
    shown = escape(shorten(text, 40))
    if found:
        raise Refusal(f"Several puzzles are called “{shown}”: pick one from the list as you type.")
    raise Refusal(
        f"There is no puzzle “{shown}” here. `/connections import` and `create` add some."
    )


async def suggest(shelf: Shelf, interaction: Interaction, text: str) -> list[Choice[str]]:
    items = await shelf.search(scope_of(interaction), text.strip(), MOST_CHOICES)
    return [suggestion(_label(item), item.key) for item in items]


def _label(item: Item) -> str:
    """Ids from different files clash, so some tiles follow, in an order that says nothing."""
    return isolated(f"{title_of(item)} ({', '.join(sorted(Puzzle.load(item.data).words)[:3])}…)")


async def add(shelf: Shelf, interaction: Interaction, items: list[Item]) -> int:
    if await shelf.count(scope_of(interaction)) + len(items) > MOST_PUZZLES:
        raise Refusal(f"A server keeps at most {MOST_PUZZLES:,} puzzles.")
    return await shelf.add(scope_of(interaction), items)


async def import_file(host: Host, interaction: Interaction, file: discord.Attachment) -> None:
    _check_may_import(interaction)
    person_id = interaction.user.id
    data = await download(file, LARGEST_FILE)
    with quoting_input():  # a large file takes seconds, so one at a time, like a person's AI work
        loaded = await host.think(person_id, partial(read_puzzles, data))
    mark = secrets.token_hex(6)

    def marked(puzzle: Puzzle) -> Item:
        item = item_of(puzzle, puzzle.id)
        return replace(item, data={**item.data, IMPORT: mark})

    items = await host.think(person_id, lambda: list(map(marked, loaded.puzzles)))
    added = await add(host.store.shelf, interaction, items)
    lines = [f"Added {plural(added, 'puzzle')}. Play one with `/connections start puzzle:`."]
    if known := len(items) - added:
        lines.append(f"{known} had the groups or the date of a puzzle that is already here.")
    lines += [line for puzzle in loaded.puzzles[:1] for line in _sample(puzzle)]
    lines += [guess_note(loaded.guessed)] if loaded.guessed else []
    if loaded.skipped:
        skips = (f"- {escape(clip(f'{s.where}: {s.reason}', 150))}" for s in loaded.skipped)
        lines += [f"Skipped {len(loaded.skipped)}:", *islice(skips, SKIPS_SHOWN)]
    undo = [button(Tap(KIND, mark, 0, "unimport"), "Undo")] if added else []
    await whisper(interaction, "\n".join(lines), view=rows_of(undo))


async def undo_import(shelf: Shelf, interaction: Interaction, mark: str) -> None:
    _check_may_import(interaction)
    removed = await shelf.remove_marked(scope_of(interaction), IMPORT, mark)
    said = f"Undone: removed {plural(removed, 'puzzle')}." if removed else "That is already undone."
    await confirm(interaction, said)


def _check_may_import(interaction: Interaction) -> None:
    if interaction.guild_id and not manages_server(interaction):
        raise Refusal("Importing puzzles takes the Manage Server permission.")


def _sample(puzzle: Puzzle) -> list[str]:
    """Behind spoilers, as whoever imports a puzzle may want to play it."""
    dated = f" · {puzzle.date}" if puzzle.date else ""
    lines = [f"I read the first, {escape(clip(puzzle.id, 40))}{dated}, as:"]
    for group in puzzle.groups:
        answer = f"{escape(shorten(group.name, 50))}: {tiles(group.words)}"
        lines.append(f"{SQUARES[group.level]} ||{shorten(answer, SAMPLE_LINE)}||")
    return lines
