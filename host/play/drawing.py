"""Having tables drawn: once for a burst of changes, and again after a failure.

A turn's timer is held for as long as its table cannot be shown.
"""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from engines.game import Refusal
from host.database.faults import Fault
from host.play.ai_turns import Commit
from host.play.clock import Alarm, Clock
from host.play.deadlines import Deadlines
from host.play.locks import Coalescing, Spawn
from host.storage.store import Conflict
from host.tables import actions, timing
from host.tables.table import Table

log = logging.getLogger(__name__)

Trimmings = Callable[[], Awaitable[None]]  # what is left to do, though the table is shown
# Draws a table's saved state; with True, as new messages at the foot of the channel.
Publish = Callable[[str, bool], Awaitable[Trimmings | None]]

RETRY_SECONDS = (2.0, 15.0, 60.0, 300.0, 900.0, 3600.0)  # and then only when it is woken
SLOW_SECONDS = 8.0  # longer than a busy channel's rate limit makes a drawing wait


class Outage(Exception):
    """Discord is failing, or cannot be reached."""


class Barred(Exception):
    """The bot is not allowed to draw there, until somebody changes that."""


class Gone(Exception):
    """The channel has been deleted."""


@dataclass
class Setback:
    guild_id: int | None = None
    barred: bool = False
    unshown: bool = False  # else only its trimmings failed
    retries: int = 0
    alarm: Alarm | None = None

    def call_off(self) -> None:
        if self.alarm:
            self.alarm.cancel()
        self.alarm = None


class Drawing:
    def __init__(
        self, publish: Publish, commit: Commit, clock: Clock, deadlines: Deadlines, spawn: Spawn
    ) -> None:
        self._publish, self._commit, self._spawn = publish, commit, spawn
        self._clock, self._deadlines = clock, deadlines
        self._runs = Coalescing(spawn, self._attempt)
        self._reposts: set[str] = set()
        self._unshown_since: dict[str, float] = {}  # being drawn, or not drawn for a failure
        self._setbacks: dict[str, Setback] = {}
        self._closed = False

    async def draw(self, table_id: str, repost: bool = False) -> None:
        """Make one attempt. `setback` tells whether it failed."""
        if repost:
            self._reposts.add(table_id)
        await asyncio.wait([self.begin(table_id)])

    def setback(self, table_id: str) -> Setback | None:
        """Why the channel does not show the table's saved state, if it does not."""
        setback = self._setbacks.get(table_id)
        return setback if setback and setback.unshown else None

    def wake(self, table_id: str) -> None:
        """Try now, if the last attempt failed."""
        if table_id in self._setbacks:
            self.begin(table_id)

    def wake_all(self, worth_trying: Callable[[Setback], bool]) -> None:
        for table_id, setback in self._setbacks.items():
            if worth_trying(setback):
                self.begin(table_id)

    def hold_if_overdue(self, table: Table) -> Table:
        """So that no turn runs out while Discord keeps a drawing waiting."""
        return self._hold(table) if self._is_overdue(table.id) else table

    def close(self) -> None:
        self._closed = True
        for setback in self._setbacks.values():
            setback.call_off()

    def begin(self, table_id: str) -> asyncio.Task[None]:
        """Make one attempt in the background, with a fresh count of retries."""
        if setback := self._setbacks.get(table_id):
            setback.call_off()
            setback.retries = 0
        return self._runs.request(table_id)

    async def _attempt(self, table_id: str) -> None:
        repost, failed_before = table_id in self._reposts, table_id in self._unshown_since
        self._reposts.discard(table_id)
        self._unshown_since.setdefault(table_id, self._clock.now())
        try:
            trimmings = await self._publish(table_id, repost)
            if failed_before or self._is_overdue(table_id):
                table = await self._commit(table_id, lambda t: timing.release(self._hold(t)))
                if table.turn_ends_at is not None:
                    self._runs.request(table_id)  # with its new countdown
        except Gone:
            await self._close_table(table_id)
            return
        except Exception as error:
            await self._set_back(table_id, error, unshown=True)
            return
        self._unshown_since.pop(table_id, None)
        if trimmings:
            if setback := self._setbacks.get(table_id):
                setback.unshown = False
            self._spawn(self._trim(table_id, trimmings))
        else:
            self._forget(table_id)

    async def _trim(self, table_id: str, trimmings: Trimmings) -> None:
        try:
            await trimmings()
        except Exception as error:
            await self._set_back(table_id, error, unshown=False)
        else:
            self._runs.request(table_id)  # finds nothing to draw, and so marks the table at rest

    async def _close_table(self, table_id: str) -> None:
        self._drop(table_id)
        with contextlib.suppress(Refusal, Fault):
            await self._commit(table_id, actions.close_unshown)
            self._runs.request(table_id)

    async def _set_back(self, table_id: str, error: Exception, unshown: bool) -> None:
        is_news = table_id not in self._setbacks
        setback = self._setbacks.setdefault(table_id, Setback())
        if unshown or not setback.unshown:
            setback.barred, setback.unshown = isinstance(error, Barred), unshown
        try:
            if not isinstance(error, Fault):
                table = await self._commit(table_id, self._hold if unshown else lambda same: same)
                setback.guild_id = table.place.guild_id
        except (Conflict, Fault):
            pass  # the next attempt holds it
        except Refusal:  # the table has been deleted, or cannot be read
            self._drop(table_id)
            return
        if not isinstance(error, Outage | Barred | Gone | Refusal | Fault):
            log.error("Could not draw table %s", table_id, exc_info=error)
        elif is_news and not isinstance(error, Fault):  # which the store has logged
            log.warning("Could not draw table %s: %r", table_id, error)

        def ring() -> None:
            setback.alarm = None
            setback.retries += 1
            self._runs.request(table_id)

        if not (setback.alarm or self._closed) and setback.retries < len(RETRY_SECONDS):
            setback.alarm = self._clock.call_later(RETRY_SECONDS[setback.retries], ring)

    def _drop(self, table_id: str) -> None:
        self._unshown_since.pop(table_id, None)
        self._forget(table_id)

    def _forget(self, table_id: str) -> None:
        if setback := self._setbacks.pop(table_id, None):
            setback.call_off()

    def _is_overdue(self, table_id: str) -> bool:
        now = self._clock.now()
        return now - self._unshown_since.get(table_id, now) > SLOW_SECONDS

    def _hold(self, table: Table) -> Table:
        since, down_since = (
            self._unshown_since.get(table.id, self._clock.now()),
            self._deadlines.down_since,
        )
        return timing.hold(table, since if down_since is None else min(since, down_since))
