"""Taking turns at a table: a lock for each, and one run of some work for any number of calls."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any
from weakref import WeakValueDictionary

Spawn = Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]]


class Locks:
    """A lock for each key, kept only while it is in use."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: str) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class Coalescing:
    """For each table, one run at a time and at most one waiting."""

    def __init__(self, spawn: Spawn, work: Callable[[str], Awaitable[None]]) -> None:
        self._spawn, self._work = spawn, work
        self._running = Locks()
        self._waiting: dict[str, asyncio.Task[None]] = {}

    def request(self, table_id: str) -> asyncio.Task[None]:
        """A run that has yet to begin. It is shared, so await it with `asyncio.wait`."""
        if table_id not in self._waiting:
            self._waiting[table_id] = self._spawn(self._run(table_id))
        return self._waiting[table_id]

    def is_running(self, table_id: str) -> bool:
        return self._running[table_id].locked()

    async def _run(self, table_id: str) -> None:
        async with self._running[table_id]:
            del self._waiting[table_id]
            await self._work(table_id)
