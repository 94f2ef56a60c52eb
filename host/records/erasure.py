"""Deleting a person's data.

Three things are *held* for a while, or deleting would be a way to cheat: that they know a running
game's secrets, today's private games, and that they have seen the answers of a daily that is still
open. `release_held` deletes those when they no longer matter.
"""

import contextlib
import datetime
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import sqlalchemy as sql
from sqlalchemy.ext.asyncio import AsyncEngine

from engines.game import AnyGame, Refusal
from host.database.connections import execute, fetch, fetch_column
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
from host.storage import snapshot
from host.storage.results import UNKNOWN
from host.storage.spoilers import AT
from host.storage.store import Conflict, Store
from host.tables import actions, credit, drafts
from host.tables.table import DAY, SHARED, Person, Table

NAMELESS = "A player"
LAST_ZONE = datetime.timezone(datetime.timedelta(hours=-12))  # where a date ends last
FIRST_ZONE = datetime.timezone(datetime.timedelta(hours=14))
SPOILERS_HELD = 3 * DAY  # by then a daily that is open anywhere has closed
ATTEMPTS = 10  # at a table that another process is changing too

Dealt = tuple[AnyGame, Any]  # a game, and the state that it begins from


async def erase_person(host: Host, person_id: int, open_dailies: Sequence[Dealt] = ()) -> int:
    """Returns how many things still hold their id. Cut short, it can safely be run again.

    `open_dailies` are those of the `open_dates`.
    """
    engine, held = host.store.engine, 0
    for table_id in await tables_naming_person(engine, person_id):
        held += await _erase_from(host, table_id, person_id)
    for table_id in await tables_naming_person(engine, UNKNOWN):
        await _edit(host, table_id, lambda table: replace(table, notice=""))
        await execute(engine, _drop(table_id, UNKNOWN))
    held += await _erase_spoilers(host, person_id, open_dailies)
    personal = (results, standings, dailies)
    scores = (rows.delete().where(rows.c.user_id == person_id) for rows in personal)
    await execute(engine, *scores, shelf.delete().where(shelved_by(person_id)))
    await flush_log(host.store)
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


def open_dates(now: float) -> list[datetime.date]:
    """Those that are today somewhere, the earliest first."""
    zones = (LAST_ZONE, datetime.UTC, FIRST_ZONE)
    return sorted({datetime.datetime.fromtimestamp(now, zone).date() for zone in zones})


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


async def read(store: Store, table_id: str) -> Table | None:
    """None if it is gone or unreadable. A failure of the database itself is neither."""
    try:
        return await store.load(table_id)
    except Refusal:
        return None


async def close(host: Host, table_id: str, notice: str) -> None:
    """End a game that is about to be deleted, so that no alarm or drawing outlives it."""
    if (table := await read(host.store, table_id)) and not table.finished:
        await _edit(host, table_id, lambda t: t if t.finished else actions.close(t, notice))
        await host.drawn(table)


async def unlink(host: Host, table_id: str, guild_id: int) -> None:
    """Take a server out of a daily that was finished there."""

    def unlinked(table: Table) -> Table:
        if table.daily and table.daily.finished_in and table.daily.finished_in[1] == guild_id:
            return replace(table, options=replace(table.options, finished_in=None))
        return table

    await _edit(host, table_id, unlinked)


async def flush_log(store: Store) -> None:
    """SQLite's write-ahead log keeps old pages until it is emptied."""
    if store.engine.dialect.name != "sqlite":
        return
    async with store.engine.connect() as connection:
        busy_timeout = (await connection.exec_driver_sql("PRAGMA busy_timeout")).scalar_one()
        # Waiting for a backup would hold up every move, and the daily sweep tries again.
        await connection.exec_driver_sql("PRAGMA busy_timeout=0")
        try:
            await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            await connection.exec_driver_sql(f"PRAGMA busy_timeout={busy_timeout}")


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
        await _edit(host, table_id, lambda t: replace(_unnamed(t, person_id), credit=t.credit))
        listed = (listings.c.game_id == table_id, ~listings.c.removed)
        await execute(host.store.engine, listings.delete().where(*listed))
        if not table.finished:  # their seat is how a command finds it again
            await execute(host.store.engine, _hold(table_id, person_id))
            return True
        held = True
    else:
        table = await _edit(host, table_id, partial(_without, person_id=person_id, now=now))
        held = table is not None and person_id in (*table.seen, table.game.author(table.options))
    seat = (players.c.game_id == table_id) & (players.c.user_id == person_id)
    trace = _hold(table_id, person_id) if held else _drop(table_id, person_id)
    await execute(host.store.engine, players.delete().where(seat), trace)
    return held


def _could_be_dealt_again(table: Table, now: float) -> bool:
    """A private table's slot ends in its date."""
    today = open_dates(now)[0].isoformat()
    return not table.place.slot.startswith(SHARED) and table.place.slot.rpartition(":")[2] >= today


def _unnamed(table: Table, person_id: int) -> Table:
    """Still seated, but with no name and no claim to a result."""
    return replace(
        credit.forget(table, person_id),
        players=tuple(replace(p, name=NAMELESS) if p.id == person_id else p for p in table.players),
        notice="",  # it may name them by any name that they have had
    )


def _without(table: Table, person_id: int, now: float) -> Table:
    table = _unnamed(table, person_id)
    # With no trace of anybody, it would pass for a game that awaits its players, and be in the way.
    if table.running and {*table.sides, *(player.id for player in table.players)} == {person_id}:
        table = actions.close_quietly(table, "Everybody left.")
    if table.player(person_id) and not table.finished:
        table = actions.leave(table, Person(person_id, NAMELESS), now)
    options = table.options
    if table.game.author(options) == person_id:
        options = table.game.without_author(options, keep_id=table.running)
    table = drafts.forget(table, person_id)
    votes = table.drafts.get(actions.REPLACE, {})
    of_others = {voter: target for voter, target in votes.items() if target != str(person_id)}
    others = {**table.drafts, actions.REPLACE: of_others}
    seated = tuple(player for player in table.players if player.id != person_id)
    heir = seated[0].id if seated else None
    return replace(
        table,
        options=options,
        players=seated,
        host_id=heir if table.host_id == person_id else table.host_id,
        seen={one: known for one, known in table.seen.items() if one != person_id or table.running},
        sides={one: team for one, team in table.sides.items() if one != person_id},
        drafts={topic: choices for topic, choices in others.items() if choices},
    )


async def _edit(host: Host, table_id: str, action: Callable[[Table], Table]) -> Table | None:
    for _ in range(ATTEMPTS):
        if (table := await read(host.store, table_id)) is None:
            return None
        with contextlib.suppress(Conflict):
            if table.finished:
                return await _rewrite(host.store.engine, table, action(table))
            return await host.change(table_id, action)
    raise Conflict


async def _rewrite(engine: AsyncEngine, before: Table, after: Table) -> Table:
    """Not through the host, which would draw a game of long ago again."""
    if after != before:
        unchanged = (games.c.id == before.id) & (games.c.revision == before.revision)
        values = {"snapshot": snapshot.dump(after), "drafts": after.drafts}
        update = games.update().where(unchanged).values(revision=before.revision + 1, **values)
        if not await execute(engine, update):
            raise Conflict
    return after


def _trace(table_id: str, person_id: int) -> sql.ColumnElement[bool]:
    return (traces.c.game_id == table_id) & (traces.c.user_id == person_id)


def _hold(table_id: str, person_id: int, held: bool = True) -> sql.Executable:
    return traces.update().where(_trace(table_id, person_id)).values(held=held)


def _drop(table_id: str, person_id: int) -> sql.Executable:
    return traces.delete().where(_trace(table_id, person_id))
