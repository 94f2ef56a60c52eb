"""Work that brings a table up to date, so that any number of calls for it need only one run."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from host.play.locks import Locks

Spawn = Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]]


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

    async def _run(self, table_id: str) -> None:
        async with self._running[table_id]:
            del self._waiting[table_id]
            await self._work(table_id)
