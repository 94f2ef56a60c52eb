"""Things that are kept apart from any table, such as a server's settings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import sqlalchemy as sql
from sqlalchemy.ext.asyncio import AsyncEngine

from engines.game import Json
from engines.words.spelling import unaccented
from host.database.connections import begin_exclusive, execute, fetch, storable
from host.database.schema import shelf

COLUMNS = (shelf.c.key, shelf.c.data, shelf.c.name, shelf.c.date, shelf.c.owner_id)
LABEL = shelf.c["key", "name", "date", "owner_id"]


@dataclass(frozen=True)
class Item:
    key: str
    data: Json
    name: str = ""
    date: str | None = None  # ISO; a scope has one item for a date
    owner_id: int | None = None


class Shelf:
    """Items by scope and key. A scope says whose they are and what: `topic:<server>`."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine

    async def add(self, scope: str, items: Sequence[Item]) -> int:
        """Add those whose key and date are both new, all or none. Returns how many that was."""
        query = sql.select(shelf.c.key, shelf.c.date).where(shelf.c.scope == scope)
        async with self._engine.begin() as connection:
            await begin_exclusive(connection, scope)
            taken = {value for row in await connection.execute(query) for value in row if value}
            new = []
            for row in (_row(scope, item) for item in items):
                if row["key"] not in taken and row["date"] not in taken:
                    taken.update(filter(None, (row["key"], row["date"])))
                    new.append(row)
            if new:
                await connection.execute(shelf.insert(), new)
        return len(new)

    async def replace(self, scope: str, item: Item) -> None:
        old = shelf.delete().where(shelf.c.scope == scope, shelf.c.key == item.key)
        async with self._engine.begin() as connection:
            await begin_exclusive(connection, scope)
            await connection.execute(old)
            await connection.execute(shelf.insert(), _row(scope, item))

    async def update(self, scope: str, item: Item) -> bool:
        """Unlike `replace`, False and nothing added if there is no such item."""
        old = shelf.update().where(shelf.c.scope == scope, shelf.c.key == item.key)
        return bool(await execute(self._engine, old.values(_row(scope, item))))

    async def remove(self, scope: str, key: str) -> bool:
        """False if there was no such item."""
        return bool(await self._delete(scope, shelf.c.key == key))

    async def remove_named_before(self, scope: str, name: str) -> None:
        """For items that are named by their ISO dates."""
        await self._delete(scope, shelf.c.name < name)

    async def remove_marked(self, scope: str, field: str, mark: str) -> int:
        """Remove the items whose data has this mark in this field. Returns how many that was."""
        return await self._delete(scope, shelf.c.data[field].as_string() == mark)

    async def get(self, scope: str, key: str) -> Item | None:
        return next(iter(await self._select(scope, shelf.c.key == key, 1)), None)

    async def get_all(self, scope: str, keys: Sequence[str]) -> list[Item]:
        return await self._select(scope, shelf.c.key.in_(keys), len(keys))

    async def labels(self, scope: str, owner_id: int | None = None) -> list[Item]:
        """Every item, or every one of an owner's, without its data."""
        query = sql.select(*LABEL).where(shelf.c.scope == scope, _owned_by(owner_id))
        return [Item(data={}, **row) for row in await fetch(self._engine, query)]

    async def page(self, scope: str, start: int, most: int) -> list[Item]:
        """Without their data. Those with owners, then the newest, with 9 before 10."""
        unowned = shelf.c.owner_id.is_(None)
        date, name, key = self._by_code_point()
        digits = sql.case((unowned, sql.func.length(shelf.c.name)), else_=0)
        query = sql.select(*LABEL).where(shelf.c.scope == scope).offset(start).limit(most)
        query = query.order_by(unowned, date.desc().nulls_first(), digits, name, key)
        return [Item(data={}, **row) for row in await fetch(self._engine, query)]

    async def named(self, scope: str, text: str, most: int) -> list[Item]:
        """The items with exactly this key, date or name, in any case; failing that, with
        other accents or in another width."""
        if exact := await self._select(scope, _is_named(text), most):
            return exact
        bare = unaccented(text)
        alike = await self._accented(scope, lambda name: name == bare)
        return await self._select(scope, _is_named(bare) | alike, most)

    async def search(
        self, scope: str, text: str, most: int, owner_id: int | None = None
    ) -> list[Item]:
        """The items whose name or date contains the text, whatever its accents, case and width."""
        bare = unaccented(text)
        found = [column.icontains(bare, autoescape=True) for column in (shelf.c.name, shelf.c.date)]
        if bare:
            found.append(await self._accented(scope, lambda name: bare in name))
        return await self._select(scope, sql.or_(*found) & _owned_by(owner_id), most)

    async def count(self, scope: str) -> int:
        query = sql.select(sql.func.count()).where(shelf.c.scope == scope)
        async with self._engine.connect() as connection:
            return await connection.scalar(query) or 0

    async def _accented(self, scope: str, fits: Callable[[str], bool]) -> sql.ColumnElement[bool]:
        """Picks the names beyond ASCII that fit once `unaccented`, which SQL cannot work out."""
        beyond_ascii = shelf.c.name.regexp_match("[^ -~]")
        query = sql.select(shelf.c.key, shelf.c.name).where(shelf.c.scope == scope, beyond_ascii)
        rows = await fetch(self._engine, query)
        return shelf.c.key.in_([row["key"] for row in rows if fits(unaccented(row["name"]))])

    async def _select(self, scope: str, wanted: sql.ColumnElement[bool], most: int) -> list[Item]:
        query = sql.select(*COLUMNS).where(shelf.c.scope == scope, wanted)
        date, name, key = self._by_code_point()
        query = query.order_by(date.desc().nulls_first(), name, key).limit(most)
        return [Item(**row) for row in await fetch(self._engine, query)]

    def _by_code_point(self) -> list[sql.ColumnElement[str]]:
        collation = "BINARY" if self._engine.name == "sqlite" else "C"
        return [column.collate(collation) for column in shelf.c["date", "name", "key"]]

    async def _delete(self, scope: str, unwanted: sql.ColumnElement[bool]) -> int:
        return await execute(self._engine, shelf.delete().where(shelf.c.scope == scope, unwanted))


def _is_named(text: str) -> sql.ColumnElement[bool]:
    by_name = sql.func.lower(shelf.c.name) == sql.func.lower(text)
    return (shelf.c.key == text) | (shelf.c.date == text) | by_name


def _owned_by(owner_id: int | None) -> sql.ColumnElement[bool]:
    return sql.true() if owner_id is None else shelf.c.owner_id == owner_id


def _row(scope: str, item: Item) -> Json:
    return {**vars(item), "scope": scope, "key": storable(item.key)}
