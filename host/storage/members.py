"""Who has left which server, so that its boards leave them out.

Discord tells of leavers only with a privileged intent, so the people on a board are asked about
one by one. The answers are kept in memory alone, and a leaver's results are not touched.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import Protocol, TypeVar

from cachetools import TTLCache

# Whether a person is in a server, by its id and theirs. None if there is no telling.
IsMember = Callable[[int, int], Awaitable[bool | None]]

PLACES_CHECKED = 25  # from the top of a board; no more are ever named
MOST_ASKED = 40  # for one board, as others move up into leavers' places
AT_ONCE = 5
PATIENCE_SECONDS = 2.0  # answers that take longer serve the next board
HERE_SECONDS = 300
GONE_SECONDS = 3600
QUIET_SECONDS = 60  # after a failure
REMEMBERED = 50_000


class Entry(Protocol):
    @property
    def user_id(self) -> int: ...


Listed = TypeVar("Listed", bound=Entry)


class Members:
    """Without `is_member`, nobody ever leaves."""

    def __init__(
        self, is_member: IsMember | None = None, now: Callable[[], float] = time.time
    ) -> None:
        self._is_member, self._now = is_member, now
        self._here = TTLCache[tuple[int, int], bool](REMEMBERED, HERE_SECONDS, now)
        self._quiet = TTLCache[int, bool](REMEMBERED, QUIET_SECONDS, now)
        self._gone: dict[int, dict[int, float]] = {}  # by server and person: when last asked
        self._asking: dict[int, tuple[asyncio.Task[None], float]] = {}  # and its deadline

    def note_seen(self, guild_id: int | None, user_id: int) -> None:
        """Somebody who uses the bot in a server is back in it."""
        self._gone.get(guild_id or 0, {}).pop(user_id, None)

    async def without_leavers(
        self, guild_id: int, read: Callable[[Collection[int]], Awaitable[list[Listed]]]
    ) -> list[Listed]:
        """`read` gives a board, best first, without the people whose ids it is handed."""
        loop, allowed = asyncio.get_running_loop(), MOST_ASKED
        deadline, gone = loop.time() + PATIENCE_SECONDS, self._gone_from(guild_id)
        board = await read(gone)
        while (doubtful := self._doubtful(guild_id, board)[:allowed]) and loop.time() < deadline:
            if guild_id not in self._asking:
                allowed -= len(doubtful)
                self._asking[guild_id] = loop.create_task(self._ask(guild_id, doubtful)), deadline
            asking, its_deadline = self._asking[guild_id]
            deadline = min(deadline, its_deadline)  # a post reads several boards, and waits once
            await asyncio.wait([asking], timeout=max(0, deadline - loop.time()))
            if gone != self._gone_from(guild_id):
                board = await read(gone := self._gone_from(guild_id))
        return board

    def close(self) -> None:
        for asking, _ in self._asking.values():
            asking.cancel()

    def _gone_from(self, guild_id: int) -> set[int]:
        return set(self._gone.get(guild_id, ()))

    def _doubtful(self, guild_id: int, board: Sequence[Entry]) -> list[int]:
        if self._is_member is None or guild_id in self._quiet:
            return []
        named = (entry.user_id for entry in board[:PLACES_CHECKED])
        long_ago = self._now() - GONE_SECONDS
        maybe_back = [one for one, at in self._gone.get(guild_id, {}).items() if at < long_ago]
        return [one for one in named if (guild_id, one) not in self._here] + maybe_back[:AT_ONCE]

    async def _ask(self, guild_id: int, people: Sequence[int]) -> None:
        try:
            while people and guild_id not in self._quiet:
                await asyncio.gather(*(self._ask_about(guild_id, one) for one in people[:AT_ONCE]))
                people = people[AT_ONCE:]
        finally:
            del self._asking[guild_id]

    async def _ask_about(self, guild_id: int, user_id: int) -> None:
        assert self._is_member
        is_here = await self._is_member(guild_id, user_id)
        if is_here is None:
            self._quiet[guild_id] = True
        elif is_here:
            self._here[guild_id, user_id] = True
            self.note_seen(guild_id, user_id)
        else:
            self._gone.setdefault(guild_id, {})[user_id] = self._now()
