"""Saving and loading tables."""

import contextlib
import logging
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

import sqlalchemy as sql
from sqlalchemy.ext.asyncio import AsyncEngine

from engines.game import AnyGame, Json, Refusal
from host.database.connections import execute, fetch, fetch_column
from host.database.faults import Fault
from host.database.schema import games, listings, players
from host.database.shards import UNSHARDED, Shards
from host.storage import snapshot
from host.storage.members import Members
from host.storage.results import save_players
from host.storage.shelf import Shelf
from host.tables.table import SHARED, Table

log = logging.getLogger(__name__)

BATCH = 100  # tables read at a time
LOAD = sql.select(games).where(games.c.id == sql.bindparam("table_id"))
UPDATE = games.update().where(games.c.id == sql.bindparam("table_id"))
# A draft leaves the revision as it is, so only the time tells that another saved one.
UNCHANGED = sql.and_(
    games.c.revision == sql.bindparam("old_revision"),
    games.c.updated_at == sql.bindparam("old_time"),
)
COMMIT = UPDATE.where(UNCHANGED)
CATCH_UP = UPDATE.values(pending=games.c.pending & ~UNCHANGED)
UNREADABLE = (
    "This game's saved data is damaged, so it cannot go on. It is kept for the bot's owner, and "
    "you can start a new game here."
)


class Conflict(Refusal):
    def __init__(self) -> None:
        super().__init__("Someone else was just ahead of you. Look at the game and try again.")


class Unreadable(Refusal):
    """A saved game that cannot be loaded. Its row stays, and its slot is free for the next."""


class Store:
    def __init__(
        self, engine: AsyncEngine, kinds: dict[str, AnyGame], shards: Shards = UNSHARDED
    ) -> None:
        self.shards = shards
        self.engine = engine
        self.kinds = kinds
        self.shelf = Shelf(engine)
        self.members = Members()
        # Messages that were posted while the database was failing, lest they be posted again.
        self._unsaved_posts: dict[str, Json] = {}
        self._reported: set[str] = set()

    async def close(self) -> None:
        self.members.close()
        await self.engine.dispose()

    async def load(self, table_id: str) -> Table:
        rows = await fetch(self.engine, LOAD, table_id=table_id)
        if not rows:
            raise Refusal("This game no longer exists.")
        return await self._table(rows[0])

    async def latest(self, kind: str, slot: str) -> Table | None:
        """The slot's newest table, finished or not. None if that cannot be read."""
        row = await self._newest(kind, slot)
        return await self._readable(row) if row else None

    async def unfinished(self, kind: str, slot: str) -> Table | None:
        """The slot's table in play. Unlike `latest`, it says so if that cannot be read."""
        row = await self._newest(kind, slot)
        return await self._table(row) if row and not row["finished"] else None

    async def add(self, table: Table, previous: Table | None) -> None:
        """Store the table that follows `previous` in its slot, unless another already has."""
        newest = await self._newest(table.game.kind, table.place.slot)
        if newest and newest["id"] != (previous and previous.id) and await self._readable(newest):
            raise Conflict
        insert = games.insert().values(new_row(table, newest["number"] + 1 if newest else 1))
        try:
            async with self.engine.begin() as connection:
                await connection.execute(insert)
                await save_players(connection, table)
        except sql.exc.IntegrityError as error:
            raise Conflict from error

    async def commit(self, before: Table, after: Table) -> None:
        """Save a change, and the results if it ends the game, unless another came first."""
        values = {**_version_of(before), **_columns(after)}
        async with self.engine.begin() as connection:
            if not (await connection.execute(COMMIT, values)).rowcount:
                raise Conflict
            if after.players != before.players or after.finished:
                await save_players(connection, after)

    async def save_posts(self, table: Table, posts: Json, caught_up: bool) -> None:
        """Record the publisher's messages. `caught_up`: this revision needs nothing further."""
        try:
            if caught_up:
                await execute(self.engine, CATCH_UP, posts=posts, **_version_of(table))
            else:
                await execute(self.engine, UPDATE, posts=posts, pending=True, table_id=table.id)
        except Fault:
            self._unsaved_posts[table.id] = posts
            raise
        self._unsaved_posts.pop(table.id, None)

    async def unfinished_of(
        self, kind: str, person_id: int, shared_too: bool = False
    ) -> list[Table]:
        """A person's private tables that are in play, the last played first."""
        theirs = (players.c.user_id == person_id, players.c.result.is_(None), games.c.kind == kind)
        query = sql.select(games).join(players).where(*theirs)
        query = query if shared_too else query.where(~games.c.slot.startswith(SHARED))
        rows = await fetch(self.engine, query.order_by(games.c.updated_at.desc(), games.c.slot))
        return [table for row in rows if (table := await self._readable(row))]

    async def listed_in(self, table_id: str) -> list[int]:
        """The servers in which a daily counts."""
        query = sql.select(listings.c.guild_id).where(listings.c.game_id == table_id)
        return await fetch_column(self.engine, query)

    async def pending(self) -> list[str]:
        """The tables of this process's shards that have something left undone, and can be read."""
        query = sql.select(games.c.id).where(games.c.pending, self.shards.own(games.c.guild_id))
        ids, readable = await fetch_column(self.engine, query), []
        for start in range(0, len(ids), BATCH):
            batch = sql.select(games).where(games.c.id.in_(ids[start : start + BATCH]))
            rows = await fetch(self.engine, batch)
            readable += [row["id"] for row in rows if await self._readable(row)]
        return readable

    async def deadlines(self) -> dict[str, float]:
        due = (games.c.due_at.is_not(None), self.shards.own(games.c.guild_id))
        rows = await fetch(self.engine, sql.select(games.c.id, games.c.due_at).where(*due))
        return {row["id"]: row["due_at"] for row in rows}

    async def _newest(self, kind: str, slot: str) -> sql.RowMapping | None:
        return next(iter(await fetch(self.engine, newest_in(kind, slot))), None)

    async def _readable(self, row: sql.RowMapping) -> Table | None:
        with contextlib.suppress(Unreadable):
            return await self._table(row)
        return None

    async def _table(self, row: sql.RowMapping) -> Table:
        try:
            table = snapshot.load(row, self.kinds)
            _ = table.to_act, table.posts.keys()  # damage that loading alone does not meet
        except Exception as error:
            await self._set_aside(row, error)
            raise Unreadable(str(error) if _is_newer(row, self.kinds) else UNREADABLE) from None
        if table.id in self._unsaved_posts:
            return replace(table, posts=self._unsaved_posts[table.id])
        return table

    async def _set_aside(self, row: sql.RowMapping, error: Exception) -> None:
        """Nothing more falls due for it. If it is repaired, the next tap takes it up again."""
        if row["id"] not in self._reported:
            self._reported.add(row["id"])
            log.warning(
                "The saved %s game %s cannot be read (%s). Its row in `games` is kept.",
                *(row["kind"], row["id"], type(error).__name__),
            )
        if row["pending"] or row["due_at"] is not None:
            await execute(self.engine, UPDATE, table_id=row["id"], pending=False, due_at=None)


def _is_newer(row: sql.RowMapping, kinds: Mapping[str, AnyGame]) -> bool:
    version = row["snapshot"].get("version") if isinstance(row["snapshot"], dict) else None
    newer = isinstance(version, int) and version > snapshot.SNAPSHOT_VERSION
    return newer or row["kind"] not in kinds


def newest_in(kind: str, slot: str) -> sql.Executable:
    here = sql.select(games).where(games.c.kind == kind, games.c.slot == slot)
    return here.order_by(games.c.number.desc()).limit(1)


def new_row(table: Table, number: int) -> dict[str, Any]:
    identity = {"id": table.id, "kind": table.game.kind, "number": number}
    return {**identity, **asdict(table.place), "posts": table.posts, **_columns(table)}


def _version_of(table: Table) -> dict[str, Any]:
    return {"table_id": table.id, "old_revision": table.revision, "old_time": table.updated_at}


def _columns(table: Table) -> dict[str, Any]:
    return {
        "revision": table.revision,
        "finished": table.finished,
        "pending": True,
        "due_at": table.due_at,
        "updated_at": table.updated_at,
        "snapshot": snapshot.dump(table),
        "drafts": table.drafts,
    }
