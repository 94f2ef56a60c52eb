"""Saving and loading tables."""

import contextlib
import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import sqlalchemy as sql
from sqlalchemy.ext.asyncio import AsyncEngine

from engines.game import AnyGame, Json, Refusal
from host.database.connections import run_alone
from host.database.faults import Fault
from host.database.schema import games, players
from host.database.shards import UNSHARDED, Shards
from host.storage import snapshot
from host.storage.just_saved import JustSaved
from host.storage.results import save_players
from host.storage.shelf import Shelf
from host.tables.table import Table

log = logging.getLogger(__name__)

BATCH = 100  # tables read at a time
BY_ID = sql.select(games).where(games.c.id == sql.bindparam("table_id"))
NEWEST = (
    sql.select(games)
    .where(games.c.kind == sql.bindparam("kind"), games.c.slot == sql.bindparam("slot"))
    .order_by(games.c.number.desc())
    .limit(1)
)
UPDATE = games.update().where(games.c.id == sql.bindparam("table_id"))
# A draft leaves the revision as it is, so only the time tells that another process saved one.
UNCHANGED = sql.and_(
    games.c.revision == sql.bindparam("expected"), games.c.updated_at == sql.bindparam("as_of")
)
UPDATE_IF_UNCHANGED = UPDATE.where(UNCHANGED)
UPDATE_AND_REST = UPDATE.values(pending=games.c.pending & ~UNCHANGED)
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
        self, engine: AsyncEngine, kinds: Mapping[str, AnyGame], shards: Shards = UNSHARDED
    ) -> None:
        self.shards = shards
        self.engine = engine
        self.kinds = kinds
        self.shelf = Shelf(engine)
        # Messages that were posted while the database was failing, lest they be posted again.
        self._unsaved_posts: dict[str, Json] = {}
        self._reported: set[str] = set()
        self._just_saved = JustSaved()

    async def close(self) -> None:
        await self.engine.dispose()

    async def load(self, table_id: str) -> Table:
        reading = self._just_saved.begin_reading(table_id)
        row = await self._first(BY_ID, table_id=table_id)
        if row is None:
            raise Refusal("This game no longer exists.")
        reading.table = await self._table(row)
        return reading.table

    async def load_to_draw(self, table_id: str) -> Table:
        """It may miss a change of the last moment, which then leaves the table pending."""
        return self._just_saved.take(table_id) or await self.load(table_id)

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
        insert = games.insert().values(
            id=table.id,
            kind=table.game.kind,
            slot=table.place.slot,
            number=newest["number"] + 1 if newest else 1,
            guild_id=table.place.guild_id,
            channel_id=table.place.channel_id,
            posts={},
            **_columns(table),
        )
        try:
            async with self.engine.begin() as connection:
                await connection.execute(insert)
                await save_players(connection, table)
        except sql.exc.IntegrityError as error:
            raise Conflict from error

    async def commit(self, before: Table, after: Table) -> None:
        """Save a change, and the results if it ends the game, unless another came first."""
        values = {**_unchanged(before), **_columns(after)}
        if after.players == before.players and not after.finished:
            saved = (await run_alone(self.engine, UPDATE_IF_UNCHANGED, values)).rowcount
        else:
            async with self.engine.begin() as connection:
                if saved := (await connection.execute(UPDATE_IF_UNCHANGED, values)).rowcount:
                    await save_players(connection, after)
        if not saved:
            raise Conflict
        self._just_saved.committed(before, after)

    async def save_posts(self, table: Table, posts: Json, caught_up: bool) -> None:
        """Record the publisher's messages. `caught_up`: this revision needs nothing further.

        If a power cut undoes this, the table is still pending, and is only drawn again.
        """
        which = _unchanged(table) if caught_up else {"table_id": table.id}
        update = UPDATE_AND_REST if caught_up else UPDATE
        try:
            await run_alone(self.engine, update, {**which, "posts": posts}, durable=False)
        except Fault:
            self._unsaved_posts[table.id] = posts
            raise
        finally:
            self._just_saved.forget(table.id)
        self._unsaved_posts.pop(table.id, None)

    async def slots_won(self, kind: str, person_id: int) -> set[str]:
        won = (games.c.kind == kind, players.c.user_id == person_id, players.c.result == "won")
        async with self.engine.connect() as connection:
            return set(await connection.scalars(sql.select(games.c.slot).join(players).where(*won)))

    async def pending(self) -> list[str]:
        """The tables of this process's shards that have something left undone, and can be read."""
        query = sql.select(games.c.id).where(games.c.pending, self.shards.own(games.c.guild_id))
        async with self.engine.connect() as connection:
            ids = list(await connection.scalars(query))
        readable = []
        for start in range(0, len(ids), BATCH):
            batch = sql.select(games).where(games.c.id.in_(ids[start : start + BATCH]))
            async with self.engine.connect() as connection:
                rows = (await connection.execute(batch)).mappings().all()
            readable += [row["id"] for row in rows if await self._readable(row)]
        return readable

    async def deadlines(self) -> dict[str, float]:
        query = sql.select(games.c.id, games.c.due_at).where(
            games.c.due_at.is_not(None), self.shards.own(games.c.guild_id)
        )
        async with self.engine.connect() as connection:
            return {row.id: row.due_at for row in await connection.execute(query)}

    async def _first(self, query: sql.Executable, **values: Any) -> sql.RowMapping | None:
        return (await run_alone(self.engine, query, values)).mappings().first()

    async def _newest(self, kind: str, slot: str) -> sql.RowMapping | None:
        return await self._first(NEWEST, kind=kind, slot=slot)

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
            async with self.engine.begin() as connection:
                values = {"table_id": row["id"], "pending": False, "due_at": None}
                await connection.execute(UPDATE, values)


def _is_newer(row: sql.RowMapping, kinds: Mapping[str, AnyGame]) -> bool:
    version = row["snapshot"].get("version") if isinstance(row["snapshot"], dict) else None
    newer = isinstance(version, int) and version > snapshot.SNAPSHOT_VERSION
    return newer or row["kind"] not in kinds


def _unchanged(table: Table) -> dict[str, Any]:
    return {"table_id": table.id, "expected": table.revision, "as_of": table.updated_at}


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
