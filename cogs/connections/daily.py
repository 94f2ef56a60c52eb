"""The daily: one private table for each person and date."""

import asyncio
import contextlib
import datetime
from collections.abc import Iterable, Sequence

from discord import Interaction

from cogs.connections import pages
from cogs.connections.playing import PuzzleTable
from cogs.core.controls import Tap
from cogs.core.permissions import check_channel
from cogs.core.replies import person_of, place_of, whisper
from engines.connections.game import Options
from engines.connections.puzzle import Puzzle
from engines.connections.schedule import daily_number, daily_puzzle
from engines.connections.state import PLAYERS
from engines.game import Refusal
from engines.words.text import tokens
from host.play.host import Action, Host, Occupied
from host.settings.server import load_server_settings
from host.storage.shelf import Item
from host.tables import actions, seating
from host.tables.table import Place
from render.connections import text
from render.text import escape, plural

KIND = "connections"
DAILIES = "connections:dailies"
DAY = datetime.timedelta(days=1)
TELLING_OVERLAP = 8  # of a daily's tiles; solving a board with this many would give it away
# From today in UTC: the dates that are today or yesterday in some time zone.
OPEN_SOMEWHERE = range(-2, 2)


def today(host: Host) -> datetime.date:
    """In UTC."""
    return datetime.datetime.fromtimestamp(host.now, datetime.UTC).date()


async def today_here(host: Host, interaction: Interaction) -> datetime.date:
    settings = await load_server_settings(host.store.shelf, interaction.guild_id)
    return settings.date_at(host.now)


def date_of(table: PuzzleTable) -> datetime.date:
    return datetime.date.fromisoformat(table.options.today)


def slot_of(person_id: int, day: object = "") -> str:
    return f"daily:{person_id}:{day}"


async def puzzle_for(host: Host, day: datetime.date) -> Puzzle:
    """Stored when first dealt, so that an update to the bank never changes a day's puzzle."""
    shelf, key = host.store.shelf, day.isoformat()
    while (item := await shelf.get(DAILIES, key)) is None:
        await shelf.add(DAILIES, [Item(key, (await asyncio.to_thread(daily_puzzle, day)).dump())])
    return Puzzle.load(item.data)


def gives_away(words: Iterable[str], puzzle: Puzzle) -> bool:
    """By letters alone, as a pasted list may come with quotes or full stops."""
    mine, its = ({"".join(tokens(word)) for word in board} for board in (words, puzzle.words))
    return len(mine & its) >= TELLING_OVERLAP


async def check_not_a_daily(host: Host, words: Sequence[str]) -> None:
    for offset in OPEN_SOMEWHERE:
        if gives_away(words, await puzzle_for(host, today(host) + offset * DAY)):
            raise Refusal("Those are a current daily's words, and the solver keeps out of that.")


async def unfinished(host: Host, interaction: Interaction) -> list[PuzzleTable]:
    """The dailies that a person is in the middle of. Further east, they may be on tomorrow's."""
    day, person_id = await today_here(host, interaction), interaction.user.id
    days = (day, day - DAY, day + DAY)
    tables = [await host.store.latest(KIND, slot_of(person_id, day)) for day in days]
    return [table for table in tables if table and not table.finished]


async def change(
    host: Host, interaction: Interaction, table: PuzzleTable, action: Action
) -> PuzzleTable:
    # Else a gap in a streak could be filled in long afterwards.
    if date_of(table) < await today_here(host, interaction) - DAY:
        raise Refusal("That daily has closed. `/connections daily` opens today's.")
    try:
        return await host.change(table.id, action)
    except Refusal:
        if is_behind(interaction, table):
            await show(host, interaction, table)
        raise


async def open_or_resume(host: Host, interaction: Interaction) -> PuzzleTable:
    settings = await load_server_settings(host.store.shelf, interaction.guild_id)
    person, here = person_of(interaction), place_of(interaction)
    day = settings.date_at(host.now)
    place = Place(slot_of(person.id, day), here.channel_id, here.guild_id)
    title, puzzle = f"Parlour #{daily_number(day)}", await puzzle_for(host, day)
    options = Options(day.isoformat(), title, daily=True)

    def prepare(table: PuzzleTable) -> PuzzleTable:
        return actions.deal(seating.sit(table, person, PLAYERS, host.now), host.rng, puzzle)

    while (table := await host.store.latest(KIND, place.slot)) is None:
        if here.channel_id != settings.daily_channel:
            check_channel(interaction, settings)
        with contextlib.suppress(Occupied):  # opened on another device in the same instant
            await host.open(KIND, place, options, prepare)
    return table


async def streak(host: Host, table: PuzzleTable) -> int:
    """The days running, up to this table's, whose dailies its owner solved."""
    [owner] = table.players
    won = await host.store.slots_won(KIND, owner.id)
    day, days = date_of(table), 0
    while slot_of(owner.id, day - days * DAY) in won:
        days += 1
    return days


async def show(
    host: Host, interaction: Interaction, table: PuzzleTable, redraw: bool = True
) -> None:
    """Draw a daily for its owner: in place for a tap on it, else as a new private message."""
    board, tiles = pages.board_page(table.public()), pages.tiles_page(table.public())
    content = tiles.content
    if table.finished:
        content = f"{content}\n🔥 Streak: {plural(await streak(host, table), 'day')}"
    if not (interaction.message and interaction.message.embeds and _is_daily(interaction, table)):
        files = await board.files()
        await whisper(interaction, content, embed=board.embed, view=tiles.view, files=files)
    elif redraw:
        await interaction.edit_original_response(
            content=content, embed=board.embed, view=tiles.view, attachments=await board.files()
        )
    else:
        await interaction.edit_original_response(content=content, view=tiles.view)


def is_behind(interaction: Interaction, table: PuzzleTable) -> bool:
    """Whether a tap was on a picture that is out of date: a second device's, or a failed edit's."""
    message = interaction.message
    if not (message and message.embeds and interaction.data and table.player(interaction.user.id)):
        return False
    tap = Tap.parse(str(interaction.data.get("custom_id")))
    embed = pages.board_page(table.public()).embed
    assert tap and embed
    shown, saved = ((e.description or "").split() for e in (message.embeds[0], embed))
    return tap.turn != table.turn or shown != saved


def _is_daily(interaction: Interaction, table: PuzzleTable) -> bool:
    """Whether the tap was on this table's own message, and not on `/help`."""
    return bool(interaction.data and table.id in str(interaction.data.get("custom_id")))


async def announce(host: Host, interaction: Interaction, table: PuzzleTable) -> None:
    """Post the grid, which gives nothing away, where its owner finished."""
    if interaction.guild_id is not None:
        grid = text.share(table.options.title, table.view())
        days = await streak(host, table)
        flame = f" · 🔥 {plural(days, 'day')}" if days else ""
        await interaction.followup.send(f"{escape(table.players[0].name)} · {grid}{flame}")
