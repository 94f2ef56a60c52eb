"""One alarm for the earliest stored deadline, held while the bot cannot be reached.

A table that is waiting costs a row and nothing else. While any turn is being timed, the process
notes now and then that it is alive, which is how the next one knows what a crash cost.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from typing import Any

import sqlalchemy as sql

from engines.game import Refusal
from host.database.connections import execute, fetch
from host.database.faults import Fault
from host.database.schema import games
from host.play.clock import Alarm, Clock
from host.storage.shelf import Item
from host.storage.store import Store, Unreadable
from host.tables.table import ABANDONED_SECONDS, Table

log = logging.getLogger(__name__)

STARTING = "starting"  # the outage that every process begins in
HEARTBEATS = "heartbeats"
BEATS_A_TURN = 12  # a crash adds at most the time between two beats to a turn
QUICKEST_BEAT_SECONDS = 5.0
STALL_SECONDS = 30.0  # a heartbeat this late means that the machine slept or hung
RETRY_SECONDS = 60.0
BATCH = 20  # tables at a time, so that thousands due at once cost no more memory than a few


class Deadlines:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        spawn: Callable[[Coroutine[Any, Any, None]], object],
        expire: Callable[[str, float], Awaitable[Table]],
        refund_downtime: Callable[[str, float], Awaitable[Table]],
    ) -> None:
        self._store, self._engine, self._clock, self._spawn = store, store.engine, clock, spawn
        self._expire, self._refund_downtime = expire, refund_downtime
        self._process = f"{store.shards.count}:{','.join(map(str, store.shards.ids))}"
        self._working = asyncio.Lock()
        self._outages: set[Hashable] = {STARTING}
        self._down_since: float | None = 0.0  # None once all lost time has been given back
        self._alarm: Alarm | None = None
        self._alarm_at = 0.0
        self._heartbeat: Alarm | None = None
        self._alive_at = 0.0
        self._saved_at = 0.0  # the last heartbeat that reached the database
        self._timed_until = 0.0
        self._beat_seconds = QUICKEST_BEAT_SECONDS
        self._closed = False

    async def resume(self) -> None:
        """After a stop or a failure of the database, learn when that began.

        Tables that were saved without a deadline are given one.
        """
        if last := await self._store.shelf.get(HEARTBEATS, self._process):
            self._down_since = last.data["at"]
        undated = games.update().where(self._own, ~games.c.finished, games.c.due_at.is_(None))
        # The earliest that it can be. One that has longer is put right when this comes.
        await execute(self._engine, undated.values(due_at=games.c.updated_at + ABANDONED_SECONDS))
        self._spawn(self._work(self._clock.now()))

    @property
    def down_since(self) -> float | None:
        """When the downtime began that timers have yet to be given back."""
        return self._down_since

    def hold(self, outage: Hashable) -> None:
        """Players cannot reach the bot, so nothing expires until `release`."""
        self._outages.add(outage)
        if self._down_since is None:
            self._down_since = self._clock.now()

    def release(self, *outages: Hashable) -> None:
        if self._outages & set(outages):
            self._outages -= set(outages)
            self._spawn(self._work(self._clock.now()))

    def watch(self, table: Table) -> None:
        """Take note of a table that has just been saved."""
        if table.turn_ends_at is not None:
            allowed = table.game.time_allowed(table.state, table.options) or 0.0
            seconds = max(QUICKEST_BEAT_SECONDS, allowed / BEATS_A_TURN)
            if seconds < self._beat_seconds or self._timed_until < self._clock.now():
                self._stop_beating()
                self._beat_seconds = seconds
            self._timed_until = max(self._timed_until, table.turn_ends_at)
        if self._down_since is None:
            self._wake_by(table.due_at)
            self._keep_beating()

    async def close(self) -> None:
        self._notice_a_stall()
        self._closed = True
        if self._alarm:
            self._alarm.cancel()
        if self._heartbeat:
            self._stop_beating()
            await self._beat()

    @property
    def _own(self) -> sql.ColumnElement[bool]:
        """The tables that this process serves."""
        return self._store.shards.own(games.c.guild_id) & games.c.kind.in_(self._store.kinds)

    async def _work(self, due_at: float) -> None:
        async with self._working:
            try:
                await self._recover()
                # An alarm may ring a moment early by the wall clock, and counts all the same.
                while self._is_up() and await self._expire_some(max(self._clock.now(), due_at)):
                    pass
                if self._is_up():
                    dated = sql.select(games.c.due_at).where(self._own, games.c.due_at.is_not(None))
                    for row in await fetch(self._engine, dated.order_by(games.c.due_at).limit(1)):
                        self._wake_by(row["due_at"])
                    self._keep_beating()
            except Exception as error:
                if not isinstance(error, Fault):  # which the store has logged
                    log.exception("Could not see to the deadlines")
                self._lose_the_database()

    def _lose_the_database(self) -> None:
        """No move can be saved either, so this is downtime too."""
        if self._down_since is None:
            self._down_since = self._saved_at
        self._wake_by(self._clock.now() + RETRY_SECONDS)

    def _is_up(self) -> bool:
        return self._down_since is None and not self._closed

    async def _recover(self) -> None:
        self._notice_a_stall()
        if self._outages or self._down_since is None:
            return
        soon = games.c.due_at < games.c.updated_at + (ABANDONED_SECONDS - 1)  # timers and offers
        for row in await fetch(self._engine, sql.select(games.c.id).where(self._own, soon)):
            try:
                self.watch(await self._refund_downtime(row["id"], self._down_since))
            except Fault:
                raise
            except Refusal as refusal:
                log.warning("Could not restore the timer of table %s: %s", row["id"], refusal)
        if not self._outages:
            self._down_since, self._alive_at = None, self._clock.now()

    async def _expire_some(self, now: float) -> bool:
        """The latest first, so that a backlog of abandoned games never holds up a live one."""
        due = sql.select(games.c.id, games.c.due_at).where(self._own, games.c.due_at <= now)
        rows = await fetch(self._engine, due.order_by(games.c.due_at.desc()).limit(BATCH))
        expiries = (self._expire_one(row["id"], row["due_at"], now) for row in rows)
        for failure in await asyncio.gather(*expiries, return_exceptions=True):
            if failure:
                raise failure
        return bool(rows)

    async def _expire_one(self, table_id: str, due_at: float, now: float) -> None:
        try:
            next_due = (await self._expire(table_id, now)).due_at
        except Fault:
            raise
        except Unreadable:
            next_due = None
        except Refusal:  # changed or deleted meanwhile
            next_due = now + RETRY_SECONDS
        except Exception:
            log.exception("Could not expire table %s", table_id)
            next_due = now + RETRY_SECONDS
        if next_due is not None and next_due <= now:
            next_due = now + RETRY_SECONDS
        untouched = games.update().where(games.c.id == table_id, games.c.due_at == due_at)
        await execute(self._engine, untouched.values(due_at=next_due))

    def _wake_by(self, due_at: float | None) -> None:
        if due_at is None or self._closed or (self._alarm and self._alarm_at <= due_at):
            return

        def ring() -> None:
            self._alarm = None
            self._spawn(self._work(due_at))

        if self._alarm:
            self._alarm.cancel()
        self._alarm_at = due_at
        self._alarm = self._clock.call_later(max(0.0, due_at - self._clock.now()), ring)

    def _keep_beating(self) -> None:
        def ring() -> None:
            self._stop_beating()
            self._keep_beating()
            self._spawn(self._beat())

        if self._is_up() and not self._heartbeat and self._clock.now() < self._timed_until:
            self._alive_at = self._clock.now()
            self._heartbeat = self._clock.call_later(self._beat_seconds, ring)

    def _stop_beating(self) -> None:
        self._notice_a_stall()
        if self._heartbeat:
            self._heartbeat.cancel()
        self._heartbeat = None

    def _notice_a_stall(self) -> None:
        late = self._clock.now() - self._alive_at - self._beat_seconds
        if self._heartbeat and late > STALL_SECONDS and self._is_up():
            self._down_since = self._alive_at
            self._spawn(self._work(self._clock.now()))

    async def _beat(self) -> None:
        if self._down_since is None:
            now = self._clock.now()
            try:
                await self._store.shelf.replace(HEARTBEATS, Item(self._process, {"at": now}))
                self._saved_at = now
            except Fault:
                self._lose_the_database()
