"""A limit on what one person has the bot doing at once, which only a script ever meets."""

import asyncio
from collections import Counter
from typing import Any

MOST_IN_FLIGHT = 16  # a quick player on a slow day has five or six


class InFlight:
    def __init__(self) -> None:
        self._counts: Counter[int] = Counter()
        self._tasks: set[asyncio.Task[Any]] = set()

    def admit(self, person_id: int) -> bool:
        """Count the running task against a person until it ends, unless they have too many."""
        if self._counts[person_id] >= MOST_IN_FLIGHT:
            return False
        task = asyncio.current_task()
        assert task
        self._counts[person_id] += 1
        self._tasks.add(task)
        task.add_done_callback(lambda _: self._release(person_id, task))
        return True

    async def finish(self, seconds: float) -> None:
        """Let what people have asked for be answered, and cancel what takes too long."""
        if tasks := self._tasks - {asyncio.current_task()}:
            _, unfinished = await asyncio.wait(tasks, timeout=seconds)
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*unfinished, return_exceptions=True)

    def _release(self, person_id: int, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        self._counts[person_id] -= 1
        if not self._counts[person_id]:
            del self._counts[person_id]
