"""Saving and loading tables."""

from collections.abc import Mapping
from typing import Any

import sqlalchemy as sql
from sqlalchemy.ext.asyncio import AsyncEngine

from engines.game import AnyGame, Json, Refusal
from host import snapshot
from host.results import save_players
from host.schema import games, players
from host.shards import UNSHARDED, Shards
from host.shelf import Shelf
from host.table import Table

BY_ID = sql.select(games).where(games.c.id == sql.bindparam("table_id"))
UPDATE = games.update().where(games.c.id == sql.bindparam("table_id"))
UPDATE_IF_UNCHANGED = UPDATE.where(games.c.revision == sql.bindparam("expected"))


class Conflict(Refusal):
    def __init__(self) -> None:
        super().__init__("Someone else was just ahead of you. Look at the game and try again.")


class Store:
    def __init__(
        self, engine: AsyncEngine, kinds: Mapping[str, AnyGame], shards: Shards = UNSHARDED
    ) -> None:
        self.shards = shards
        self.engine = engine
        self.kinds = kinds
        self.shelf = Shelf(engine)

    async def close(self) -> None:
        await self.engine.dispose()

    async def load(self, table_id: str) -> Table:
        table = await self._one(BY_ID, table_id=table_id)
        if table is None:
            raise Refusal("This game no longer exists.")
        return table

    async def latest(self, kind: str, slot: str) -> Table | None:
        """The slot's newest table, finished or not."""
        in_slot = sql.select(games).where(games.c.kind == kind, games.c.slot == slot)
        return await self._one(in_slot.order_by(games.c.number.desc()).limit(1))

    async def add(self, table: Table, previous: Table | None) -> None:
        """Store the table that follows `previous` in its slot, unless another already has."""
        number: Any = 1
        if previous:
            number = (
                sql.select(games.c.number + 1).where(games.c.id == previous.id).scalar_subquery()
            )
        insert = games.insert().values(
            id=table.id,
            kind=table.game.kind,
            slot=table.place.slot,
            number=number,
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
        async with self.engine.begin() as connection:
            values = {"table_id": before.id, "expected": before.revision, **_columns(after)}
            if not (await connection.execute(UPDATE_IF_UNCHANGED, values)).rowcount:
                raise Conflict
            if after.players != before.players or after.finished:
                await save_players(connection, after)

    async def save_posts(self, table: Table, posts: Json, caught_up: bool) -> None:
        """Record the publisher's messages. `caught_up`: this revision needs nothing further."""
        async with self.engine.begin() as connection:
            await connection.execute(UPDATE, {"table_id": table.id, "posts": posts})
            if caught_up:
                values = {"table_id": table.id, "expected": table.revision, "pending": False}
                await connection.execute(UPDATE_IF_UNCHANGED, values)

    async def slots_won(self, kind: str, person_id: int) -> set[str]:
        won = (games.c.kind == kind, players.c.user_id == person_id, players.c.result == "won")
        async with self.engine.connect() as connection:
            return set(await connection.scalars(sql.select(games.c.slot).join(players).where(*won)))

    async def pending(self) -> list[str]:
        async with self.engine.connect() as connection:
            return list(await connection.scalars(sql.select(games.c.id).where(games.c.pending)))

    async def deadlines(self) -> dict[str, float]:
        query = sql.select(games.c.id, games.c.due_at).where(games.c.due_at.is_not(None))
        async with self.engine.connect() as connection:
            return {row.id: row.due_at for row in await connection.execute(query)}

    async def _one(self, query: sql.Executable, **values: Any) -> Table | None:
        async with self.engine.connect() as connection:
            row = (await connection.execute(query, values)).mappings().first()
        return None if row is None else snapshot.load(row, self.kinds)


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
