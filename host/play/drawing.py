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

TidyUp = Callable[[], Awaitable[None]]  # what is left to do, though the table is shown
# Draws a table's saved state; with True, as new messages at the foot of the channel.
Publish = Callable[[str, bool], Awaitable[TidyUp | None]]
# Shows what it can of a table at once, while an earlier drawing is still waiting for Discord.
Hurry = Callable[[str], Awaitable[None]]

RETRY_SECONDS = (2.0, 15.0, 60.0, 300.0, 900.0, 3600.0)  # and then only when it is woken
SLOW_SECONDS = 8.0  # longer than a busy channel's rate limit makes a drawing wait


class Outage(Exception):
    """Discord is failing, or cannot be reached."""


class NoPermission(Exception):
    """The bot is not allowed to draw there, until somebody changes that."""


class ChannelGone(Exception):
    """The channel has been deleted."""


@dataclass
class DrawFailure:
    guild_id: int | None = None
    no_permission: bool = False
    unshown: bool = False  # else only the tidying up failed
    retries: int = 0
    alarm: Alarm | None = None

    def cancel_retry(self) -> None:
        if self.alarm:
            self.alarm.cancel()
        self.alarm = None


class Drawing:
    def __init__(
        self,
        publish: Publish,
        commit: Commit,
        clock: Clock,
        deadlines: Deadlines,
        spawn: Spawn,
        hurry: Hurry | None,
    ) -> None:
        self._publish, self._commit, self._spawn = publish, commit, spawn
        self._clock, self._deadlines = clock, deadlines
        self._runs = Coalescing(spawn, self._attempt)
        self._hurries = Coalescing(spawn, hurry) if hurry else None
        self._reposts: set[str] = set()
        self._unshown_since: dict[str, float] = {}  # being drawn, or not drawn for a failure
        self._failures: dict[str, DrawFailure] = {}
        self._closed = False

    async def draw(self, table_id: str, repost: bool = False) -> None:
        """Make one attempt. `failure` tells whether it failed."""
        if repost:
            self._reposts.add(table_id)
        await asyncio.wait([self.begin(table_id)])

    def failure(self, table_id: str) -> DrawFailure | None:
        """Why the channel does not show the table's saved state, if it does not."""
        failure = self._failures.get(table_id)
        return failure if failure and failure.unshown else None

    def wake(self, table_id: str) -> None:
        """Try now, if the last attempt failed."""
        if table_id in self._failures:
            self.begin(table_id)

    def wake_all(self, worth_trying: Callable[[DrawFailure], bool]) -> None:
        for table_id, failure in self._failures.items():
            if worth_trying(failure):
                self.begin(table_id)

    def hold_if_overdue(self, table: Table) -> Table:
        """So that no turn runs out while Discord keeps a drawing waiting."""
        return self._hold(table) if self._is_overdue(table.id) else table

    def close(self) -> None:
        self._closed = True
        for failure in self._failures.values():
            failure.cancel_retry()

    def begin(self, table_id: str) -> asyncio.Task[None]:
        """Make one attempt in the background, with a fresh count of retries."""
        if failure := self._failures.get(table_id):
            failure.cancel_retry()
            failure.retries = 0
        if self._hurries and self._runs.is_running(table_id):
            self._hurries.request(table_id)
        return self._runs.request(table_id)

    async def _attempt(self, table_id: str) -> None:
        repost, failed_before = table_id in self._reposts, table_id in self._unshown_since
        self._reposts.discard(table_id)
        self._unshown_since.setdefault(table_id, self._clock.now())
        try:
            tidy_up = await self._publish(table_id, repost)
            if failed_before or self._is_overdue(table_id):
                table = await self._commit(table_id, lambda t: timing.release(self._hold(t)))
                if table.turn_ends_at is not None:
                    self._runs.request(table_id)  # with its new countdown
        except ChannelGone:
            await self._close_table(table_id)
            return
        except Exception as error:
            await self._note_failure(table_id, error, unshown=True)
            return
        self._unshown_since.pop(table_id, None)
        if tidy_up:
            if failure := self._failures.get(table_id):
                failure.unshown = False
            self._spawn(self._tidy_up(table_id, tidy_up))
        else:
            self._forget(table_id)

    async def _tidy_up(self, table_id: str, tidy_up: TidyUp) -> None:
        try:
            await tidy_up()
        except Exception as error:
            await self._note_failure(table_id, error, unshown=False)
        else:
            self._runs.request(table_id)  # finds nothing to draw, and so marks the table at rest

    async def _close_table(self, table_id: str) -> None:
        self._drop(table_id)
        with contextlib.suppress(Refusal, Fault):
            await self._commit(table_id, actions.close_unshown)
            self._runs.request(table_id)

    async def _note_failure(self, table_id: str, error: Exception, unshown: bool) -> None:
        is_news = table_id not in self._failures
        failure = self._failures.setdefault(table_id, DrawFailure())
        if unshown or not failure.unshown:
            failure.no_permission, failure.unshown = isinstance(error, NoPermission), unshown
        try:
            if not isinstance(error, Fault):
                table = await self._commit(table_id, self._hold if unshown else lambda same: same)
                failure.guild_id = table.place.guild_id
        except (Conflict, Fault):
            pass  # the next attempt holds it
        except Refusal:  # the table has been deleted, or cannot be read
            self._drop(table_id)
            return
        if not isinstance(error, Outage | NoPermission | ChannelGone | Refusal | Fault):
            log.error("Could not draw table %s", table_id, exc_info=error)
        elif is_news and not isinstance(error, Fault):  # which the store has logged
            log.warning("Could not draw table %s: %r", table_id, error)

        def ring() -> None:
            failure.alarm = None
            failure.retries += 1
            self._runs.request(table_id)

        if not (failure.alarm or self._closed) and failure.retries < len(RETRY_SECONDS):
            failure.alarm = self._clock.call_later(RETRY_SECONDS[failure.retries], ring)

    def _drop(self, table_id: str) -> None:
        self._unshown_since.pop(table_id, None)
        self._forget(table_id)

    def _forget(self, table_id: str) -> None:
        if failure := self._failures.pop(table_id, None):
            failure.cancel_retry()

    def _is_overdue(self, table_id: str) -> bool:
        now = self._clock.now()
        return now - self._unshown_since.get(table_id, now) > SLOW_SECONDS

    def _hold(self, table: Table) -> Table:
        since = self._unshown_since.get(table.id, self._clock.now())
        down_since = self._deadlines.down_since
        return timing.hold(table, since if down_since is None else min(since, down_since))
