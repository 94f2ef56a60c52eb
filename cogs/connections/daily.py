"""The daily: one private table for each person and date."""

import asyncio
import contextlib
import datetime
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace

from discord import Interaction

from cogs.connections import pages
from cogs.connections.playing import PuzzleTable, PuzzleTableView
from cogs.core.pages import Page
from cogs.core.permissions import check_channel
from cogs.core.replies import person_of, place_of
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
from host.tables.table import Place, TableBase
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


def date_of(table: TableBase[Options]) -> datetime.date:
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

    def act(table: PuzzleTable) -> PuzzleTable:
        after, here = action(table), place_of(interaction)
        if table.finished or not after.finished or here.guild_id is None:
            return after
        # Saved with the last move, so that no crash can lose the result's post.
        options = replace(after.options, finished_in=(here.channel_id, here.guild_id))
        return replace(after, options=options)

    return await host.change(table.id, act)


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


async def streak(host: Host, table: PuzzleTableView) -> int:
    """The days running, up to this table's, whose dailies its owner solved."""
    [owner] = table.players
    won = await host.store.slots_won(KIND, owner.id)
    day, days = date_of(table), 0
    while slot_of(owner.id, day - days * DAY) in won:
        days += 1
    return days


async def pages_of(
    host: Host, table: PuzzleTableView, is_listed: Callable[[Place, datetime.date], Awaitable[bool]]
) -> list[Page]:
    """Its owner's page, and the grid for where they finished, unless the day's post is there."""
    if not (table.options.daily and table.players):
        return []
    own = replace(pages.page(table), private=True)
    if not table.finished:
        return [own]
    days = await streak(host, table)
    own = replace(own, content=f"{own.content}\n🔥 Streak: {plural(days, 'day')}")
    place = table.options.finished_in and Place.shared(*table.options.finished_in)
    if not place or await is_listed(place, date_of(table)):
        return [own]
    grid = text.share(table.options.title, table.view)
    flame = f" · 🔥 {plural(days, 'day')}" if days else ""
    result = f"{escape(table.players[0].name)} · {grid}{flame}"
    return [own, Page("result", result, once=True, place=place)]
