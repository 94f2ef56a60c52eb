"""A limit on what one person has the bot doing at once, which only a script ever meets."""

import asyncio
from collections import Counter

MOST_IN_FLIGHT = 16  # a quick player on a slow day has five or six


class InFlight:
    def __init__(self) -> None:
        self._counts: Counter[int] = Counter()

    def admit(self, person_id: int) -> bool:
        """Count the running task against a person until it ends, unless they have too many."""
        if self._counts[person_id] >= MOST_IN_FLIGHT:
            return False
        task = asyncio.current_task()
        assert task
        self._counts[person_id] += 1
        task.add_done_callback(lambda _: self._release(person_id))
        return True

    def _release(self, person_id: int) -> None:
        self._counts[person_id] -= 1
        if not self._counts[person_id]:
            del self._counts[person_id]
