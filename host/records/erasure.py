"""Deleting a person's data.

Three things are *held* for a while, or deleting would be a way to cheat: that they know a running
game's secrets, today's private games, and that they have seen the answers of a daily that is still
open. `release_held` deletes those when they no longer matter.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import sqlalchemy as sql
from sqlalchemy.ext.asyncio import AsyncEngine

from engines.days import todays
from engines.game import AnyGame
from host.database.connections import execute, fetch, fetch_column, flush_log
from host.database.schema import (
    dailies,
    games,
    listings,
    players,
    results,
    shelf,
    spoilers,
    standings,
    traces,
)
from host.play.host import Host
from host.records.editing import close, edit, read
from host.storage.results import UNKNOWN
from host.storage.spoilers import AT
from host.tables.forgetting import unnamed, without
from host.tables.table import DAY, SHARED, Table

SPOILERS_HELD = 3 * DAY  # by then a daily that is open anywhere has closed

Dealt = tuple[AnyGame, Any]  # a game, and the state that it begins from


async def erase_person(host: Host, person_id: int, open_dailies: Sequence[Dealt] = ()) -> int:
    """Returns how many things still hold their id. Cut short, it can safely be run again.

    `open_dailies` are those that are today's somewhere.
    """
    engine, held = host.store.engine, 0
    for table_id in await tables_naming_person(engine, person_id):
        held += await _erase_from(host, table_id, person_id)
    for table_id in await tables_naming_person(engine, UNKNOWN):
        await edit(host, table_id, lambda table: replace(table, notice=""))
        await execute(engine, _drop(table_id, UNKNOWN))
    held += await _erase_spoilers(host, person_id, open_dailies)
    personal = (results, standings, dailies)
    scores = (rows.delete().where(rows.c.user_id == person_id) for rows in personal)
    await execute(engine, *scores, shelf.delete().where(shelved_by(person_id)))
    await flush_log(engine)
    return held


async def release_held(host: Host) -> None:
    """Finish the deletions that had to wait, at the tables that this process serves."""
    engine, ours = host.store.engine, host.store.shards.own(games.c.guild_id)
    await execute(engine, spoilers.delete().where(spoilers.c.held_until <= host.now))
    waiting = sql.select(traces).join(games).where(traces.c.held, ours)
    for trace in await fetch(engine, waiting):
        table_id, person_id = trace["game_id"], trace["user_id"]
        table = await read(host.store, table_id)
        if table and person_id in table.played:  # they came back to it, and it is theirs again
            await execute(engine, _hold(table_id, person_id, held=False))
        elif table is None or table.finished or is_own(table):
            await _erase_from(host, table_id, person_id)


def shelved_by(person_id: int) -> sql.ColumnElement[bool]:
    """What a person wrote, what is kept under their id, and what they keep in their DM."""
    return (
        (shelf.c.owner_id == person_id)
        | (shelf.c.key == str(person_id)) & shelf.c.scope.endswith(":drafts")
        | shelf.c.scope.endswith(f":{person_id}")
    )


def is_own(table: Table) -> bool:
    """Whether the whole table is one person's: a private game, or one in their DM."""
    return table.place.guild_id is None or not table.place.slot.startswith(SHARED)


async def tables_naming_person(engine: AsyncEngine, person_id: int) -> list[str]:
    query = sql.select(traces.c.game_id).where(traces.c.user_id == person_id)
    return await fetch_column(engine, query)


async def _erase_spoilers(host: Host, person_id: int, open_dailies: Sequence[Dealt]) -> int:
    """Returns how many have to be held."""
    engine, theirs = host.store.engine, spoilers.c.user_id == person_id
    telling = [
        seen
        for seen in await fetch_column(engine, sql.select(spoilers.c.answers).where(theirs))
        if any(game.knows(state, [seen.partition(AT)[0]]) for game, state in open_dailies)
    ]
    await execute(engine, spoilers.delete().where(theirs, spoilers.c.answers.not_in(telling)))
    hold = spoilers.update().where(theirs).values(held_until=host.now + SPOILERS_HELD)
    return await execute(engine, hold)


async def _erase_from(host: Host, table_id: str, person_id: int) -> bool:
    """Whether the table has to hold their id."""
    now, table = host.now, await read(host.store, table_id)
    if table is None or (is_own(table) and not _could_be_dealt_again(table, now)):
        await close(host, table_id, "Its player deleted their data.")
        await execute(host.store.engine, games.delete().where(games.c.id == table_id))
        return False
    if is_own(table):
        # Its credit stays, or a hint would be forgotten.
        await edit(host, table_id, lambda t: replace(unnamed(t, person_id), credit=t.credit))
        listed = (listings.c.game_id == table_id, ~listings.c.removed)
        await execute(host.store.engine, listings.delete().where(*listed))
        if not table.finished:  # their seat is how a command finds it again
            await execute(host.store.engine, _hold(table_id, person_id))
            return True
        held = True
    else:
        table = await edit(host, table_id, partial(without, person_id=person_id, now=now))
        held = table is not None and person_id in (*table.seen, table.game.author(table.options))
    seat = (players.c.game_id == table_id) & (players.c.user_id == person_id)
    trace = _hold(table_id, person_id) if held else _drop(table_id, person_id)
    await execute(host.store.engine, players.delete().where(seat), trace)
    return held


def _could_be_dealt_again(table: Table, now: float) -> bool:
    """A private table's slot ends in its date."""
    today = todays(now)[0].isoformat()
    return not table.place.slot.startswith(SHARED) and table.place.slot.rpartition(":")[2] >= today


def _trace(table_id: str, person_id: int) -> sql.ColumnElement[bool]:
    return (traces.c.game_id == table_id) & (traces.c.user_id == person_id)


def _hold(table_id: str, person_id: int, held: bool = True) -> sql.Executable:
    return traces.update().where(_trace(table_id, person_id)).values(held=held)


def _drop(table_id: str, person_id: int) -> sql.Executable:
    return traces.delete().where(_trace(table_id, person_id))
