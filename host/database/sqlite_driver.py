"""aiosqlite, with one trip to its thread for each statement.

As it comes, a query takes five: to make a cursor, execute, fetch, close and roll back. Each wakes
two threads, and together they cost more than the query.
"""

import contextlib
import sqlite3
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Self

import aiosqlite

ROWS_A_TRIP = 256

Work = Callable[[sqlite3.Connection], object]


class Connection(aiosqlite.Connection):
    def __init__(self, file: Path, timeout: float) -> None:
        connect = partial(sqlite3.connect, file, timeout=timeout, check_same_thread=False)
        super().__init__(connect, ROWS_A_TRIP)
        self._thread.daemon = True  # or one that was never closed would hang the process at exit
        self._at_once = False
        self._durable = True  # whether the next transaction is to outlast a power cut
        self._set_durable: bool | None = None

    @contextlib.contextmanager
    def committing_at_once(self, durable: bool) -> Iterator[None]:
        self._at_once, self._durable = True, durable
        try:
            yield
        finally:
            self._at_once, self._durable = False, True

    def cursor(self) -> Any:
        return Cursor(self)

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()

    async def run(self, work: Work) -> None:
        trip = partial(self._run, work, self._at_once, self._durable)
        await self._execute(trip)  # type: ignore[no-untyped-call]

    def _run(self, work: Work, at_once: bool, durable: bool) -> None:
        if durable != self._set_durable and not self.in_transaction:
            self._conn.execute(f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}")
            self._set_durable = durable
        work(self._conn)
        if at_once:
            self._conn.commit()


class Cursor:
    """What SQLAlchemy needs of one. The first rows come back with the statement."""

    arraysize = 1

    def __init__(self, connection: Connection) -> None:
        self.description: Any = None
        self.rowcount = -1
        self.lastrowid: int | None = None
        self._connection = connection
        self._rows: deque[Any] = deque()
        self._unread: sqlite3.Cursor | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, statement: str, values: Any = ()) -> None:
        await self._connection.run(lambda sqlite: self._take(sqlite.execute(statement, values)))

    async def executemany(self, statement: str, values: Any) -> None:
        await self._connection.run(lambda sqlite: self._take(sqlite.executemany(statement, values)))

    async def fetchone(self) -> Any:
        return next(iter(await self.fetchmany(1)), None)

    async def fetchmany(self, size: int | None = None) -> list[Any]:
        size = size or self.arraysize
        while self._unread and len(self._rows) < size:
            await self._connection.run(self._read)
        return [self._rows.popleft() for _ in range(min(size, len(self._rows)))]

    async def fetchall(self) -> list[Any]:
        if unread := self._unread:
            await self._connection.run(lambda _: self._rows.extend(unread))
        rows, self._rows, self._unread = list(self._rows), deque(), None
        return rows

    async def close(self) -> None:
        if unread := self._unread:
            self._unread = None
            await self._connection.run(lambda _: unread.close())

    def _take(self, cursor: sqlite3.Cursor) -> None:
        self._rows.clear()
        self._unread = cursor
        self._read(cursor.connection)
        self.description, self.rowcount = cursor.description, cursor.rowcount
        self.lastrowid = cursor.lastrowid

    def _read(self, _: sqlite3.Connection) -> None:
        assert self._unread
        rows = self._unread.fetchmany(ROWS_A_TRIP)
        self._rows.extend(rows)
        if len(rows) < ROWS_A_TRIP:
            self._unread = None
