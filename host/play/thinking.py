"""The AI's threads, shared out so that nobody's slow work holds up anybody else's."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from engines.game import Refusal

Result = TypeVar("Result")

QUICK_SECONDS = 1.0  # work that takes longer is most likely waiting for the model worker
QUICK_TURNS, TURN_THREADS = 4, 32
QUICK_REQUESTS, REQUEST_THREADS = 2, 16
TURNS_A_PERSON = 2  # at once, over all the tables that they host


class Lane:
    """A few jobs at a time. One that proves slow keeps its thread, but lets the next one by."""

    def __init__(self, name: str, quick: int, threads: int) -> None:
        self._quick = asyncio.Semaphore(quick)
        self._executor = ThreadPoolExecutor(threads, name)

    async def run(self, work: Callable[[], Result]) -> Result:
        async with self._quick:
            job = asyncio.get_running_loop().run_in_executor(self._executor, work)
            try:
                await asyncio.wait([job], timeout=QUICK_SECONDS)
            except asyncio.CancelledError:
                job.cancel()
                raise
        return await job

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


class Thinking:
    """Turns have a lane of their own, which people's requests cannot fill."""

    def __init__(self) -> None:
        self._turns = Lane("ai-turn", QUICK_TURNS, TURN_THREADS)
        self._requests = Lane("ai-request", QUICK_REQUESTS, REQUEST_THREADS)
        self._shares: WeakValueDictionary[int | None, asyncio.Semaphore] = WeakValueDictionary()
        self._asking: set[int] = set()
        self._preparing: set[int] = set()

    async def turn(self, host_id: int | None, work: Callable[[], Result]) -> Result:
        async with self._shares.setdefault(host_id, asyncio.Semaphore(TURNS_A_PERSON)):
            return await self._turns.run(work)

    async def request(self, person_id: int, work: Callable[[], Result]) -> Result:
        return await self._one_at_a_time(self._asking, person_id, work)

    async def prepare(self, person_id: int, work: Callable[[], Result]) -> Result:
        """Work that takes minutes, during which its owner must be able to play on."""
        return await self._one_at_a_time(self._preparing, person_id, work)

    async def _one_at_a_time(
        self, busy: set[int], person_id: int, work: Callable[[], Result]
    ) -> Result:
        if person_id in busy:
            raise Refusal("The AI is still thinking about your last request.")
        busy.add(person_id)
        try:
            return await self._requests.run(work)
        finally:
            busy.discard(person_id)

    def close(self) -> None:
        self._turns.close()
        self._requests.close()
